import { diffLines, linesWithEndings } from './diff';

interface Change {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

function changesTo(base: readonly string[], text: string): Change[] {
  const lines = linesWithEndings(text);
  return diffLines(base, lines).map(({ from, to, newFrom, newTo }) => ({
    from,
    to,
    text: lines.slice(newFrom, newTo).join(''),
  }));
}

/** Both sets of changes to `base`, or undefined where two differing ones overlap or touch, as in git. */
export function mergeThreeWays(base: string, ours: string, theirs: string): string | undefined {
  const lines = linesWithEndings(base);
  const changes = [...changesTo(lines, ours), ...changesTo(lines, theirs)].sort((a, b) => a.from - b.from);
  let merged = '';
  let last: Change | undefined;
  for (const change of changes) {
    if (last?.from === change.from && last.to === change.to && last.text === change.text) continue;
    if (last && change.from <= last.to) return undefined;
    merged += lines.slice(last?.to ?? 0, change.from).join('') + change.text;
    last = change;
  }
  return merged + lines.slice(last?.to ?? 0).join('');
}
