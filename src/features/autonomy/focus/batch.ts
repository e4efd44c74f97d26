// focus/batch-DATE.json: the items of one cycle, and what became of each.
import { PanError } from '../../../error';
import type { EditableTree, Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { asList, asNumber, asRecord, asText, asTexts, type Data, isList, isRecord } from '../../../text/data';
import type { StartingPoint } from '../../lifecycle/quick/evidence';
import { CATEGORIES } from './categories';
import { EFFORTS, type Item, itemOf, oneOf, PRIORITIES, type Tier, tierOf } from './items';
import { readStored, writeStored } from './stored';

export interface BatchItem extends Item {
  readonly tier: Tier;
  readonly track?: string | null;
  /** Why it failed or was dismissed. */
  readonly reason?: string | undefined;
  /** The commits that did it, as a range. */
  readonly commits?: string | undefined;
}

export interface Start extends StartingPoint {
  /** The commit at which the item in hand began. */
  readonly checkpoint: string | undefined;
  readonly tests: number | undefined;
}

export interface Batch {
  readonly path: string;
  readonly date: string;
  readonly mode: string;
  readonly budget: number;
  readonly allocated: number;
  readonly remaining: number;
  readonly run_id: string | undefined;
  readonly cycle: number | undefined;
  /** For a batch outside any run: the run that had ended before it. A later run puts the batch aside. */
  readonly after_run: string | undefined;
  readonly start?: Start | undefined;
  /** Why tests were removed, if that was meant. */
  readonly drops_tests?: string | undefined;
  readonly batch: readonly BatchItem[];
}

const NAME = /^batch-(\d{4}-\d\d-\d\d)(?:-(\d+))?\.json$/i;

export const isOpen = ({ status }: Item): boolean => !['completed', 'failed', 'dismissed'].includes(status);

export function readItem(data: Data): BatchItem {
  const written = asRecord(data);
  const effort = oneOf(EFFORTS, written.effort) ?? 'M';
  const item = itemOf({
    id: asText(written.id) ?? '',
    title: asText(written.title) ?? '',
    source: asText(written.source) ?? 'todo',
    priority: oneOf(PRIORITIES, written.priority) ?? 'P5',
    effort,
    status: asText(written.status) ?? 'pending',
    file: asText(written.file) ?? null,
    category: oneOf(CATEGORIES, written.category) ?? null,
    files: asTexts(written.files),
  });
  return {
    ...written,
    ...item,
    realityScore: asNumber(written.realityScore) ?? item.realityScore,
    tier: oneOf(['MICRO', 'STANDARD', 'FULL'], written.tier) ?? tierOf(item),
    reason: asText(written.reason),
    commits: asText(written.commits),
  };
}

function readBatch(tree: Tree, path: string): Batch {
  const data = readStored(tree, path, 'batch_invalid', ({ batch }) => isList(batch)) ?? {};
  const { start } = data;
  return {
    ...data,
    path,
    date: asText(data.date) ?? '',
    mode: asText(data.mode) ?? 'balanced',
    budget: asNumber(data.budget) ?? 0,
    allocated: asNumber(data.allocated) ?? 0,
    remaining: asNumber(data.remaining) ?? 0,
    run_id: asText(data.run_id),
    cycle: asNumber(data.cycle),
    after_run: asText(data.after_run),
    drops_tests: asText(data.drops_tests),
    start: isRecord(start)
      ? {
          base: asText(start.base),
          checkpoint: asText(start.checkpoint),
          dirty: asTexts(start.dirty),
          failing: asTexts(start.failing),
          fault: asText(start.fault),
          tests: asNumber(start.tests),
        }
      : undefined,
    batch: asList(data.batch).map(readItem),
  };
}

/** Oldest first. */
function batchPaths(tree: Tree): string[] {
  const order = (name: string): string =>
    name.replace(NAME, (_, date: string, count?: string) => date + (count ?? '1').padStart(6));
  return tree.files
    .list(tree.path('focus'))
    .flatMap(({ name }) => (NAME.test(name) ? name : []))
    .sort((a, b) => (order(a) < order(b) ? -1 : 1))
    .map((name) => tree.path('focus', name));
}

export const allBatches = (tree: Tree): Batch[] => batchPaths(tree).map((path) => readBatch(tree, path));

export function latestBatch(tree: Tree): Batch | undefined {
  const path = batchPaths(tree).at(-1);
  return path ? readBatch(tree, path) : undefined;
}

export function requireBatch(tree: Tree): Batch {
  const batch = latestBatch(tree);
  if (batch) return batch;
  throw new PanError('no_batch', 'No batch has been planned.', { remedy: 'Run "pan-tools focus plan".' });
}

export function requireItem({ batch, path }: Batch, id: string): BatchItem {
  const item = batch.find((each) => each.id.toLowerCase() === id.toLowerCase());
  if (item) return item;
  throw new PanError('item_not_found', `${path} has no item ${id}.`, {
    remedy: `Name one of: ${batch.map((each) => each.id).join(', ')}.`,
  });
}

/** Today's batch is replaced if nobody has begun it. One that was begun is a record, and stays. */
export function newBatchPath(tree: Tree, isSpent: (batch: Batch) => boolean): string {
  const last = latestBatch(tree);
  const [, date, count = '1'] = NAME.exec(last?.path.split('/').at(-1) ?? '') ?? [];
  if (!last || !date || date < today()) return tree.path('focus', `batch-${today()}.json`);
  return last.start || isSpent(last)
    ? tree.path('focus', `batch-${date}-${Number(count) + 1}.json`)
    : last.path;
}

export function writeBatch(tree: EditableTree, { path, ...data }: Batch): void {
  writeStored(tree, path, data);
}
