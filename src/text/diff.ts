/** Lines `from` up to `to` of the old text became lines `newFrom` up to `newTo` of the new one. */
export interface Difference {
  readonly from: number;
  readonly to: number;
  readonly newFrom: number;
  readonly newTo: number;
}

const CONTEXT = 3;
/** Past this many differing lines the search would be quadratic, so the rest counts as one change. */
const MAX_DISTANCE = 2000;

/** Each line keeps its ending, so that joining them gives the text back. */
export function linesWithEndings(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The shortest list of changes from `before` to `after`, by Myers' algorithm. */
export function diffLines(before: readonly string[], after: readonly string[]): Difference[] {
  const fronts: Int32Array[] = [];
  const reach = (distance: number, diagonal: number): number => fronts[distance]?.[diagonal + distance] ?? -1;
  const comesFromAbove = (distance: number, diagonal: number): boolean =>
    reach(distance - 1, diagonal - 1) < reach(distance - 1, diagonal + 1);
  const goal = before.length - after.length;

  for (let distance = 0; reach(distance - 1, goal) < before.length; distance++) {
    if (distance > MAX_DISTANCE) return [{ from: 0, to: before.length, newFrom: 0, newTo: after.length }];
    const front = new Int32Array(2 * distance + 1).fill(-1);
    for (let diagonal = -distance; diagonal <= distance; diagonal += 2) {
      let x = comesFromAbove(distance, diagonal)
        ? reach(distance - 1, diagonal + 1)
        : reach(distance - 1, diagonal - 1) + 1;
      while (x < before.length && before[x] === after[x - diagonal]) x++;
      front[diagonal + distance] = x;
    }
    fronts.push(front);
  }

  const found: Difference[] = [];
  for (let distance = fronts.length - 1, diagonal = goal; distance > 0; distance--) {
    const added = comesFromAbove(distance, diagonal);
    diagonal += added ? 1 : -1;
    const from = reach(distance - 1, diagonal);
    const newFrom = from - diagonal;
    const step = { from, to: from + Number(!added), newFrom, newTo: newFrom + Number(added) };
    const following = found.at(-1);
    if (following?.from === step.to && following.newFrom === step.newTo)
      found[found.length - 1] = { ...following, from, newFrom };
    else found.push(step);
  }
  return found.reverse();
}

/** A diff that `patch` and `git apply` read. An absent text is a file that is created or deleted. */
export function unifiedDiff(path: string, before: string | undefined, after: string | undefined): string {
  const [old, current] = [linesWithEndings(before ?? ''), linesWithEndings(after ?? '')];
  const hunks: Difference[][] = [];
  for (const difference of diffLines(old, current)) {
    const hunk = hunks.at(-1);
    if (hunk && difference.from - (hunk.at(-1)?.to ?? 0) <= 2 * CONTEXT) hunk.push(difference);
    else hunks.push([difference]);
  }
  const header = `--- ${before === undefined ? '/dev/null' : `a/${path}`}\n+++ ${after === undefined ? '/dev/null' : `b/${path}`}\n`;
  return header + hunks.map((hunk) => renderHunk(hunk, old, current)).join('');
}

function renderHunk(hunk: readonly Difference[], old: readonly string[], current: readonly string[]): string {
  const [first, last] = [hunk[0], hunk.at(-1)];
  if (!first || !last) return '';
  const marked = (mark: string, lines: readonly string[]): string =>
    lines
      .map((line) => mark + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
      .join('');
  const lead = Math.min(CONTEXT, first.from);
  const tail = Math.min(CONTEXT, old.length - last.to);
  const range = (from: number, to: number): string => `${to > from ? from + 1 : from},${to - from}`;
  let text = `@@ -${range(first.from - lead, last.to + tail)} +${range(first.newFrom - lead, last.newTo + tail)} @@\n`;
  let position = first.from - lead;
  for (const { from, to, newFrom, newTo } of hunk) {
    text +=
      marked(' ', old.slice(position, from)) +
      marked('-', old.slice(from, to)) +
      marked('+', current.slice(newFrom, newTo));
    position = to;
  }
  return text + marked(' ', old.slice(position, last.to + tail));
}
