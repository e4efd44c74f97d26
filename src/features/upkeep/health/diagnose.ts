import { basename, dirname, join } from 'node:path';
import { orDamage, PanError, unlessDamaged } from '../../../error';
import { setting } from '../../../planning/config';
import { foreignTree, foreignTreeError } from '../../../planning/foreign-tree';
import { noTree, type Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { exists, fileFacts, readBytes, tolerating } from '../../../platform/files';
import { runGit } from '../../../platform/git';
import { CHECKS } from './checks';
import { asDamage, findDamage } from './damage';
import type { Issue } from './finding';

export interface Diagnosis {
  readonly issues: readonly Issue[];
  /** The codes whose checks need a file that cannot be read. */
  readonly notChecked: readonly string[];
}

/** It never throws for the state that the files are in. */
export function diagnose(tree: Tree, { everyFile }: { everyFile: boolean }): Diagnosis {
  const refusal = unlessDamaged(() => whyNotOurs(tree));
  if (refusal) return { issues: [refusal], notChecked: [] };
  const damage = new Map(findDamage(tree, everyFile).map((found) => [found.problem, found]));
  const issues: Issue[] = [];
  const notChecked: string[] = [];
  for (const { code, level, find } of CHECKS) {
    const found = orDamage(() => find(tree));
    if (!(found instanceof PanError)) {
      for (const finding of found) issues.push({ ...finding, code, level });
      continue;
    }
    notChecked.push(code);
    // A config that does not parse has its own check.
    if (found.code !== 'config_invalid' && !damage.has(found.message))
      damage.set(found.message, asDamage(found));
  }
  const errors = [...damage.values()].map((found): Issue => ({ ...found, level: 'error' }));
  return { issues: [...errors, ...issues], notChecked };
}

function whyNotOurs(tree: Tree): Issue | undefined {
  const stop = (code: string, { message, details }: PanError): Issue => ({
    code,
    level: 'error',
    problem: message,
    remedy: details.remedy,
  });
  if (!tree.exists) return stop('E001', noTree(tree.root));
  const other = foreignTree(tree);
  return other && !other.coexists ? stop('E006', foreignTreeError(tree, other)) : undefined;
}

/** Whoever has turned `commit_docs` off keeps the plan out of git on purpose. */
export function ignoredByGit(tree: Tree, project: Place): Issue[] {
  if (!tree.exists || unlessDamaged(() => setting(tree, 'commit_docs')) !== true) return [];
  const path = tree.root.treeDir;
  if (!mayBeIgnored(project.dir, `${path}/`)) return [];
  if (runGit(project, ['check-ignore', '--quiet', '--', `${path}/`]).status !== 0) return [];
  return [
    {
      code: 'I005',
      level: 'info',
      path,
      problem: 'Git ignores the planning tree, so the plan is in no commit and no clone.',
      remedy: 'Take it out of .gitignore, or run "pan-tools config-set commit_docs false" if that is meant.',
    },
  ];
}

/** Starting git would take longer than all other checks. It is spared with no repository, or one whose index lists the folder. */
function mayBeIgnored(dir: string, folder: string): boolean {
  // Codex's sandbox leaves empty folders of that name.
  if (!exists(join(dir, '.git', 'HEAD')) && fileFacts(join(dir, '.git'))?.kind !== 'file')
    return dirname(dir) !== dir && mayBeIgnored(dirname(dir), `${basename(dir)}/${folder}`);
  const index = tolerating(['EACCES'], () => readBytes(join(dir, '.git', 'index')));
  const at = index?.indexOf(folder) ?? -1;
  return at < 1 || index?.[at - 1] === '/'.charCodeAt(0);
}
