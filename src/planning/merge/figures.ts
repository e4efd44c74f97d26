// Lines that both sides change as a matter of course. Each gets its merged value in all three versions
// beforehand, so that the merge proper sees no change there.
import { compareTexts, mapVersions, prevailing, type Versions } from '../../text/three-way';

const LAST_UPDATED = /^[*_]{0,2}Last updated\b.*/im;

/** `pattern` matches the figure alone. `twice` is how much of the change both sides made alike. */
export function withChangesSummed(
  texts: Versions<string>,
  pattern: RegExp,
  { twice = 0, most = Infinity } = {},
): Versions<string> {
  const { base, ours, theirs } = mapVersions(texts, (text) => Number(pattern.exec(text)?.[0]));
  if (Number.isNaN(base + ours + theirs) || ours === base || theirs === base) return texts;
  const sum = Math.min(Math.max(ours + theirs - base - twice, 0), most);
  return mapVersions(texts, (text) => text.replace(pattern, String(sum)));
}

export function withLaterFooter(texts: Versions<string>): Versions<string> {
  const lines = mapVersions(texts, (text) => LAST_UPDATED.exec(text)?.[0]);
  if (prevailing(lines) || !lines.ours || !lines.theirs) return texts;
  const later = compareTexts(lines.ours, lines.theirs) > 0 ? lines.ours : lines.theirs;
  return mapVersions(texts, (text) => text.replace(LAST_UPDATED, () => later));
}

/** Matches the number after a field's label. */
export function figureAfter(label: string): RegExp {
  return new RegExp(String.raw`(?<=^[-*+ \t]{0,12}${label}[*: ]{1,6})\d+`, 'im');
}
