// Closes an item of a batch: the evidence for it, and the bookkeeping where it came from.
import { PanError } from '../../../error';
import { readConfig, setting } from '../../../planning/config';
import { requireDocument } from '../../../planning/document';
import { appendFindingRows } from '../../../planning/findings-file';
import { leadingPhaseId } from '../../../planning/phase-id';
import { findPhase, type Phase } from '../../../planning/phases';
import { completionEdits, findRequirement, readRequirements } from '../../../planning/requirements';
import { completeTodo, pendingTodos } from '../../../planning/todos';
import type { EditableTree, Tree } from '../../../planning/tree';
import { timestamp, today } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { headCommit } from '../../../platform/git';
import { runShell } from '../../../platform/processes/shell';
import { setBox } from '../../../text/list-items';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { runSettings, testPlace } from '../../evidence/testing/run-suites';
import { gatherQuickEvidence } from '../../lifecycle/quick/evidence';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { redact } from '../../repo/redaction';
import { remember } from '../distill/memory';
import { type BatchItem, isOpen, requireBatch, requireItem, type Start, writeBatch } from './batch';
import { IN_CODE, openPrompts, promptsPath } from './sources';

export interface Fate {
  readonly status: 'completed' | 'failed' | 'dismissed';
  readonly reason?: string;
  readonly dropsTests?: string | undefined;
}

const LINES_OF_OUTPUT = 30;
const keyOf = ({ id }: BatchItem): string => id.slice(id.indexOf('-') + 1);

export function phaseOf(tree: Tree, item: BatchItem): Phase | undefined {
  const id = item.source === 'phase' ? leadingPhaseId(keyOf(item)) : undefined;
  return id && findPhase(tree, id);
}

export function openItems(tree: Tree, ids: readonly string[]): { items: BatchItem[]; start: Start } {
  const batch = requireBatch(tree);
  const items = ids.map((id) => requireItem(batch, id));
  const settled = items.find((item) => !isOpen(item));
  const remedy = 'Run "pan-tools focus next" for what is due.';
  if (settled) throw new PanError('item_settled', `${settled.id} is ${settled.status} already.`, { remedy });
  if (!batch.start)
    throw new PanError('batch_not_started', `${batch.path} has not been started.`, { remedy });
  return { items, start: batch.start };
}

/** The end of what one of the project's own commands printed, if it failed. */
export async function failureOf(
  { tree }: ReadContext,
  place: Place,
  command: string,
): Promise<string | undefined> {
  const timeoutMs = runSettings(readConfig(tree)).timeoutSeconds * 1000;
  const { exit, ending, output } = await runShell(testPlace(place), command, { timeoutMs });
  if (exit === 0) return undefined;
  const last = redact(output.trimEnd().split('\n').slice(-LINES_OF_OUTPUT).join('\n'), place.env);
  return `"${command}" ${ending === 'timed_out' ? 'took too long' : 'failed'}.\n${last}`.trimEnd();
}

/** Throws unless the items are shown to be done. Gives what could not be checked. */
export async function proveDone(
  context: ReadContext,
  ids: readonly string[],
  mayDropTests: boolean,
): Promise<readonly string[]> {
  const { tree, project } = context;
  const { items, start } = openItems(tree, ids);
  const refuseIf = (problems: readonly string[], output?: string): void => {
    if (problems.length === 0) return;
    throw new PanError('item_not_done', `${ids.join(', ')} cannot be called done.`, {
      remedy: 'Mend each problem, commit, and run this again. To give up, use "pan-tools focus skip".',
      data: { problems, output },
    });
  };
  const stillThere = new Set(
    [...new Set(items.map(({ source }) => source))]
      .flatMap((source) => IN_CODE[source]?.(context) ?? [])
      .map(({ id }) => id),
  );
  refuseIf(
    items.flatMap((item) => {
      if (stillThere.has(item.id)) return `It is still there: ${item.title}`;
      return item.source === 'phase' && !phaseOf(tree, item)?.complete
        ? `${item.title} has not passed its gate.`
        : [];
    }),
  );
  if (items.every(({ source }) => source === 'phase')) return [];
  const whenNothing = 'Nothing is committed for it. If nothing needs to change, skip it with --for-good.';
  const evidence = await gatherQuickEvidence(
    context,
    { ...start, base: start.checkpoint },
    mayDropTests,
    whenNothing,
  );
  refuseIf(evidence.problems, evidence.excerpt);
  const build = items.some(({ tier }) => tier === 'FULL') && setting(tree, 'build');
  refuseIf([(build && (await failureOf(context, project, build))) || []].flat());
  return evidence.notChecked;
}

type Closing = (tree: EditableTree, item: BatchItem, fate: Fate) => void;

const CLOSINGS: Readonly<Record<string, Closing>> = {
  todo(tree, item) {
    const todo = pendingTodos(tree).find(({ path, file }) => path === item.file || file === keyOf(item));
    if (todo) completeTodo(tree, todo, today());
  },
  bloat(tree, { id, title }, { status, reason = '' }) {
    remember(tree, [{ id, fate: status === 'completed' ? 'resolved' : 'kept', note: `${title} ${reason}` }]);
  },
  // The rest are the user's to drop, so only finished work changes them.
  finding(tree, item, { status }) {
    const row = {
      kind: 'disposition',
      id: keyOf(item),
      disposition: 'fixed',
      reason: 'Mended in a focus batch',
    } as const;
    if (status === 'completed') appendFindingRows(tree, [row], timestamp());
  },
  requirement(tree, item, { status }) {
    const document = readRequirements(tree);
    const requirement = findRequirement(document, keyOf(item));
    if (document && requirement && status === 'completed') tree.edit(document, completionEdits(requirement));
  },
  prompt(tree, item, { status }) {
    const box = openPrompts(tree).find(({ id }) => id === item.id)?.box;
    if (box && status === 'completed') tree.edit(requireDocument(tree, promptsPath(tree)), setBox(box, true));
  },
};

export function commitFocus(context: OutsideContext, what: string): { commit_hash: string | null } {
  if (!setting(context.tree, 'focus.auto_commit')) return { commit_hash: null };
  const folders = [context.tree.path('focus'), context.tree.path('todos')].filter((path) =>
    context.tree.files.kind(path),
  );
  return { commit_hash: commitBookkeeping(context, `docs(focus): ${what}`, folders).commit_hash };
}

/** Gives how many items of the batch are still open. */
export function settle(context: OutsideContext, ids: readonly string[], fate: Fate): number {
  const head = headCommit(context.project);
  return context.transact((tree) => {
    const [batch, { items, start }] = [requireBatch(tree), openItems(tree, ids)];
    if (fate.status !== 'failed') for (const item of items) CLOSINGS[item.source]?.(tree, item, fate);
    const commits =
      start.checkpoint && start.checkpoint !== head
        ? `${start.checkpoint.slice(0, 12)}..${head?.slice(0, 12)}`
        : undefined;
    const after = batch.batch.map((item) =>
      items.some(({ id }) => id === item.id)
        ? { ...item, status: fate.status, reason: fate.reason, commits }
        : item,
    );
    writeBatch(tree, {
      ...batch,
      batch: after,
      start: { ...start, checkpoint: head },
      drops_tests: fate.dropsTests ?? batch.drops_tests,
    });
    return after.filter(isOpen).length;
  });
}
