// The pieces of a three-way merge that know nothing of any format.
import { diffLines, linesWithEndings } from './diff';
import { BYTE_ORDER_MARK, lineEndingOf, normalized, withLineEnding } from './lines';

export type Side = 'ours' | 'theirs';
export type Versions<T> = Readonly<Record<Side | 'base', T>>;

export const SIDES = ['ours', 'theirs'] as const;

export function mapVersions<T, U>(
  { base, ours, theirs }: Versions<T>,
  change: (version: T, name: Side | 'base') => U,
): Versions<U> {
  return { base: change(base, 'base'), ours: change(ours, 'ours'), theirs: change(theirs, 'theirs') };
}

/** The side whose value stands, or undefined if both changed it, and differently. */
export function prevailing<T>({ base, ours, theirs }: Versions<T>): Side | undefined {
  if (ours === theirs || theirs === base) return 'ours';
  return ours === base ? 'theirs' : undefined;
}

/** Keys that occur again get a count, so that each stands for one thing. */
export function madeUnique(keys: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return keys.map((key) => {
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return count === 0 ? key : `${key}\0${count}`;
  });
}

/** Joins what each side has at one place, after the shared key `anchor`. */
export type RunJoiner = (ours: readonly string[], theirs: readonly string[], anchor?: string) => string[];

/** Every key of either side, in an order that suits both. If both reordered, `preferred` decides. */
export function mergeOrder(keys: Versions<readonly string[]>, preferred: Side, join: RunJoiner): string[] {
  const has = mapVersions(keys, (list) => new Set(list));
  const isShared = (key: string): boolean => has.ours.has(key) && has.theirs.has(key);
  const orders = mapVersions(keys, (list) =>
    list.filter((key) => isShared(key) && has.base.has(key)).join('\n'),
  );
  const runs = mapVersions(keys, (list) => {
    let run: string[] = [];
    const byAnchor = new Map<string | undefined, string[]>([[undefined, run]]);
    for (const key of list) {
      if (isShared(key)) byAnchor.set(key, (run = []));
      else run.push(key);
    }
    return byAnchor;
  });
  const after = (anchor?: string): string[] =>
    join(runs.ours.get(anchor) ?? [], runs.theirs.get(anchor) ?? [], anchor);
  const anchors = keys[prevailing(orders) ?? preferred].filter(isShared);
  return [...after(), ...anchors.flatMap((anchor) => [anchor, ...after(anchor)])];
}

/** Keeps each list's own order, and gives the same result in whatever order several lists are joined. */
export function interleaved<T>(
  first: readonly T[],
  second: readonly T[],
  compare: (a: T, b: T) => number,
): T[] {
  const joined: T[] = [];
  let next = 0;
  for (const item of first) {
    for (let other = second[next]; other !== undefined && compare(other, item) < 0; other = second[++next])
      joined.push(other);
    joined.push(item);
  }
  return joined.concat(second.slice(next));
}

export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** With LF endings, a final one, and no byte-order mark. */
export function inPlainForm(text: string): string {
  const plain = normalized(text);
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}

/** `plain`, saved as `model` is. Lines that the two share keep their bytes. */
export function inFormOf(model: string, plain: string): string {
  const mark = model.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const ending = lineEndingOf(model);
  const isOpenEnded = /[^\r\n]$/.test(model.slice(mark.length).slice(-1));
  const old = (model.slice(mark.length) + (isOpenEnded ? ending : '')).match(/[^\r\n]*(?:\r\n|\n|\r)/g) ?? [];
  const lines = linesWithEndings(plain);
  let [text, position] = [mark, 0];
  for (const { from, to, newFrom, newTo } of diffLines(old.map(normalized), lines)) {
    text += old.slice(position, from).join('') + withLineEnding(lines.slice(newFrom, newTo).join(''), ending);
    position = to;
  }
  text += old.slice(position).join('');
  return isOpenEnded ? text.replace(/\r?\n$/, '') : text;
}

/** One text with git's markers wherever the two differ. Taking either side throughout gives that text. */
export function withConflictMarkers(ours: string, theirs: string): { text: string; conflicts: number } {
  const [left, right] = [linesWithEndings(ours), linesWithEndings(theirs)];
  const differences = diffLines(left, right);
  let [text, position] = ['', 0];
  for (const { from, to, newFrom, newTo } of differences) {
    const sides = `${left.slice(from, to).join('')}=======\n${right.slice(newFrom, newTo).join('')}`;
    text += `${left.slice(position, from).join('')}<<<<<<< ours\n${sides}>>>>>>> theirs\n`;
    position = to;
  }
  return { text: text + left.slice(position).join(''), conflicts: differences.length };
}
