// Which entries of a memory still count, and why the others do not.
import type { Memory, MemoryEntry, Removal } from '../../../planning/memory';
import type { Tree } from '../../../planning/tree';
import { DAY_MS, nowMs } from '../../../platform/clock';
import { citationProblem } from '../citations';
import { isDirective } from '../directives';

export const MAX_ENTRIES = 500;
export const EXPIRY_DAYS = 90;

/** Signs count: "< 5" is not "> 5". */
export const wordingOf = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

export function directivesIn({ entries }: Memory): Removal[] {
  return entries
    .filter(({ text }) => isDirective(text))
    .map((entry) => ({ entry, reason: 'directive', detail: 'it reads as an order to a model' }));
}

/** An entry without a date never expires. */
export function lapsedIn(tree: Tree, memory: Memory, days = EXPIRY_DAYS): Removal[] {
  return without(memory.entries, directivesIn(memory)).flatMap((entry): Removal[] => {
    const problem = entry.cites.map((cite) => citationProblem(tree.root.projectDir, cite)).find(Boolean);
    if (problem) return [{ entry, reason: 'stale', detail: problem }];
    const last = entry.used ?? entry.date ?? '';
    const isExpired = nowMs() - Date.parse(last) >= (days + 1) * DAY_MS;
    return isExpired ? [{ entry, reason: 'expired', detail: `not used since ${last}` }] : [];
  });
}

export function without(entries: readonly MemoryEntry[], removals: readonly Removal[]): MemoryEntry[] {
  const gone = new Set(removals.map(({ entry }) => entry));
  return entries.filter((entry) => !gone.has(entry));
}

export function sortEntries(tree: Tree, memory: Memory): { sound: MemoryEntry[]; withheld: Removal[] } {
  const withheld = [...directivesIn(memory), ...lapsedIn(tree, memory)];
  return { sound: without(memory.entries, withheld), withheld };
}

/** The oldest of those beyond `max`. */
export function overCap(entries: readonly MemoryEntry[], max: number): Removal[] {
  return entries
    .slice(0, Math.max(entries.length - max, 0))
    .map((entry) => ({ entry, reason: 'over_cap', detail: `only the latest ${max} stay` }));
}

/** Of entries that say the same on the same grounds, the latest stays. */
function duplicatesAmong(entries: readonly MemoryEntry[]): Removal[] {
  const keyOf = ({ text, cites }: MemoryEntry): string => [wordingOf(text), ...cites].join('\n');
  const latest = new Map(entries.map((entry) => [keyOf(entry), entry]));
  return entries
    .filter((entry) => latest.get(keyOf(entry)) !== entry)
    .map((entry) => ({ entry, reason: 'duplicate', detail: 'a later entry says the same' }));
}

/** What can go without anyone's judgement. */
export function clutterIn(memory: Memory): Removal[] {
  const directives = directivesIn(memory);
  const unwanted = [...directives, ...duplicatesAmong(without(memory.entries, directives))];
  return [...unwanted, ...overCap(without(memory.entries, unwanted), MAX_ENTRIES)];
}

export interface Withheld extends Omit<Removal, 'entry'> {
  readonly file: string;
  readonly line: number;
}

/** Without its text, which for a directive must not travel. */
export function describeRemoval({ document }: Memory, { entry, reason, detail }: Removal): Withheld {
  return { file: document.path, line: entry.range.from + 1, reason, detail };
}

export const withheldLine = ({ file, line, detail }: Withheld): string => `${file}:${line}: ${detail}`;
