// Mends what the checks found, and keeps a copy of every file that it changes.
import { PanError, unlessDamaged } from '../../../error';
import { parseConfig } from '../../../planning/config';
import { newConfigText } from '../../../planning/config-new';
import { openPhases } from '../../../planning/phases';
import { editState, withNewOrOldField } from '../../../planning/state/edit';
import { movePosition } from '../../../planning/state/position';
import { requireState } from '../../../planning/state/state';
import type { EditableTree, Tree } from '../../../planning/tree';
import type { Environment } from '../../../platform/environment';
import { groupBy } from '../../../text/groups';
import { appendBlock, findSection, textOf } from '../../../text/markdown';
import type { OutsideContext } from '../../../verb/context';
import { writeNewState } from '../../lifecycle/state/new-state';
import { applySteps } from '../apply-steps';
import { BACKUP_FOLDER, freshFolder, pathInTree } from '../tree-files';
import { type Check, CHECKS } from './checks';
import { type Finding, isRepairable, type Issue, type RepairName } from './finding';

export interface Performed {
  readonly code: string;
  readonly action: RepairName | 'edit';
  readonly success: boolean;
  readonly path: string | null;
  readonly detail: string;
  /** The copy of the file as it was. Null for a file that is new, and in a preview. */
  readonly backup: string | null;
}

interface Mended extends Pick<Performed, 'action' | 'detail'> {
  readonly path: string;
  readonly before: string | undefined;
}

// A value at the end of a line, with a key or an item on the next.
const MISSING_COMMA = /(["\d\]}]|true|false|null)(?=[ \t]*\r?\n\s*")/g;

/** Each says what it did. */
const REPAIRS: Readonly<Record<RepairName, (tree: EditableTree, env: Environment) => string>> = {
  'create-config'(tree, env) {
    tree.files.write(tree.path('config.json'), newConfigText(env));
    return 'Wrote the default settings.';
  },
  'mend-config'(tree, env) {
    const path = tree.path('config.json');
    const mended = tree.files.text(path)?.replace(MISSING_COMMA, '$1,') ?? '';
    const parses = unlessDamaged(() => parseConfig(path, mended)) !== undefined;
    tree.files.write(path, parses ? mended : newConfigText(env));
    return parses
      ? 'Added the missing commas. Every setting is kept.'
      : 'Wrote the default settings. Yours are in the copy: set again those that you need.';
  },
  'create-state'(tree) {
    writeNewState(tree);
    return 'Wrote the state from the roadmap.';
  },
  'rebuild-state'(tree) {
    const old = requireState(tree);
    const log = findSection(old, 'Session Log');
    writeNewState(tree);
    if (log)
      editState(tree, (state) => [appendBlock(state, state, `## ${log.title}\n\n${textOf(old, log)}`)]);
    return `Wrote the state from the roadmap${log ? ', and kept its session log' : ''}.`;
  },
  'move-position'(tree) {
    const [next] = openPhases(tree);
    if (!next) return 'No phase is open.';
    editState(tree, withNewOrOldField('Current Phase', next.number, 'Current Position'));
    movePosition(tree, next.id, 'Moved the position to the first open phase');
    return `Moved the position to phase ${next.number}, the first that is open.`;
  },
};

function mend(tree: EditableTree, { find }: Check, env: Environment): Mended[] {
  const byFile = groupBy(find(tree).filter(isRepairable), ({ path = '' }) => path);
  return [...byFile].map(([path, findings]: [string, Finding[]]): Mended => {
    const before = tree.files.text(path);
    const repair = findings[0]?.repair;
    if (repair) return { path, before, action: repair, detail: REPAIRS[repair](tree, env) };
    tree.edit(
      { path, source: before ?? '' },
      findings.flatMap(({ edits = [] }) => edits),
    );
    const more = findings.length > 1 ? ` And ${findings.length - 1} more.` : '';
    return { path, before, action: 'edit', detail: `Mended: ${findings[0]?.problem}${more}` };
  });
}

/** The copies are kept out of git, where they would be committed with the plan. */
function keepCopies(tree: EditableTree, mended: readonly Mended[]): Map<string, string> {
  const folder = freshFolder(tree, BACKUP_FOLDER);
  const copies = new Map<string, string>();
  for (const { path, before } of mended) {
    if (before === undefined || copies.has(path)) continue;
    const copy = `${folder}/${pathInTree(tree, path)}.bak`;
    tree.files.write(copy, before);
    copies.set(path, copy);
  }
  if (copies.size > 0) tree.files.write(`${folder}/.gitignore`, '*\n');
  return copies;
}

export interface Patient {
  readonly tree: Tree;
  readonly issues: readonly Issue[];
}

/** One transaction for all the trees. `examine` is given each as the repairs leave it, with what was done. */
export function repairTrees<T>(
  context: OutsideContext,
  patients: readonly Patient[],
  examine: (tree: Tree, performed: readonly Performed[]) => T,
): T[] {
  // Every check is asked again, since mending one file may let the next check read it.
  const steps = patients
    .filter(({ issues }) => issues.some(isRepairable))
    .flatMap(({ tree }) =>
      CHECKS.map((check) => ({
        tree,
        check,
        run: (editable: EditableTree): Mended[] =>
          unlessDamaged(() => check.find(editable))?.some(isRepairable)
            ? mend(editable, check, context.env)
            : [],
      })),
    );
  if (steps.length === 0) return patients.map(({ tree }) => examine(tree, []));
  return applySteps(context, steps, (done, open) =>
    patients.map(({ tree }) => {
      const own = done.filter(({ step }) => step.tree === tree);
      const mended = own.flatMap(({ outcome }) => (outcome instanceof PanError ? [] : outcome));
      // In a preview, the copies would bury the repairs under whole files.
      const copies = keepCopies(open(tree), context.dryRun ? [] : mended);
      const performed = own.flatMap(({ step: { check }, outcome }): Performed[] =>
        outcome instanceof PanError
          ? [
              {
                code: check.code,
                action: 'edit',
                success: false,
                path: null,
                detail: outcome.message,
                backup: null,
              },
            ]
          : outcome.map(({ action, path, detail }) => ({
              code: check.code,
              action,
              success: true,
              path,
              detail,
              backup: copies.get(path) ?? null,
            })),
      );
      return examine(open(tree), performed);
    }),
  );
}
