import { orDamage, PanError } from '../../../error';
import { foreignTree, foreignTreeError, stateAuthor } from '../../../planning/foreign-tree';
import { hasSpine } from '../../../planning/tracks';
import type { Tree } from '../../../planning/tree';
import { counted } from '../../../text/wording';
import { planRenames } from '../adopt/renaming';
import { isPhaseless } from '../health/document-checks';
import { oversizedContext } from './cached-context';
import { staleReports, staleTraces, temporaryOrphans } from './debris';
import type { HygieneFinding, ScanOptions } from './finding';
import { memoryFindings } from './memory';

/** In the order in which they are cleaned: renaming comes last, since the others' findings hold paths. */
const CHECKS: Readonly<Record<string, (tree: Tree, options: ScanOptions) => HygieneFinding[]>> = {
  'tmp-orphans': temporaryOrphans,
  'stale-traces': staleTraces,
  'stale-reports': staleReports,
  'cache-context': oversizedContext,
  memory: memoryFindings,
  'planning-fragment': fragment,
  'legacy-filenames': legacyNames,
};

/** Another tool's tree gets one finding and no other check, so that nothing in it is ever cleaned. */
export function scanTree(tree: Tree, options: ScanOptions): HygieneFinding[] {
  if (!tree.exists) return [];
  const path = tree.root.treeDir;
  const other = foreignTree(tree);
  if (other && !other.coexists) {
    const { message, details } = foreignTreeError(tree, other);
    return [
      { check: 'foreign-planning-tree', severity: 'warn', path, detail: message, remedy: details.remedy },
    ];
  }
  const findings = Object.entries(CHECKS).flatMap(([check, find]): HygieneFinding[] => {
    const found = orDamage(() => find(tree, options));
    if (!(found instanceof PanError)) return found;
    return [
      {
        check,
        severity: 'warn',
        path,
        detail: `Not checked: ${found.message}`,
        remedy: found.details.remedy,
      },
    ];
  });
  if (!other) return findings;
  const detail = `${other.tool} keeps files here too: ${other.markers.join(', ')}.`;
  const remedy = 'Nothing needs doing: PAN leaves them alone.';
  return [{ check: 'shared-planning-tree', severity: 'info', path, detail, remedy }, ...findings];
}

function fragment(tree: Tree): HygieneFinding[] {
  if (hasSpine(tree) || isPhaseless(tree)) return [];
  return [
    {
      check: 'planning-fragment',
      severity: 'info',
      path: tree.root.treeDir,
      detail: 'This folder holds no plan. A tool that ran in the wrong place may have made it.',
      remedy: 'Look through it and remove it, or start a project with /pan:new-project.',
    },
  ];
}

/** GSD cannot read lower-case names, so a tree that it signed is renamed only by `adopt`. */
function legacyNames(tree: Tree): HygieneFinding[] {
  const renames = planRenames(tree);
  if (!renames[0]) return [];
  const isGsds = stateAuthor(tree) === 'gsd';
  return [
    {
      check: 'legacy-filenames',
      severity: 'info',
      path: tree.root.treeDir,
      detail: `${counted(renames.length, 'file has an upper-case name', 'files have upper-case names')}, such as ${renames[0].from}. PAN reads either case.`,
      fix: isGsds ? undefined : 'rename-lowercase',
      remedy: isGsds
        ? 'GSD wrote this tree, and needs those names. If you have left it, run "pan-tools adopt".'
        : 'Rename them to lower case, and update the references to them.',
    },
  ];
}
