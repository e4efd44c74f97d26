// How the catalog's verbs put things to a person.
import { spell } from '../../content/spelling';
import { duration } from '../../page/figures';
import { DAY_MS, nowMs } from '../../platform/clock';
import { counted } from '../../text/wording';
import type { Problem } from './catalog/discover';

const UNITS = Object.entries({ year: 365, month: 30, day: 1 });

export function ago(at: number): string {
  const ms = Math.max(0, nowMs() - at);
  if (ms < 60_000) return 'just now';
  const [unit, days] = UNITS.find(([, length]) => ms >= 2 * length * DAY_MS) ?? [];
  return `${unit && days ? counted(Math.floor(ms / DAY_MS / days), unit) : duration(ms).replace(/ h .*/, ' h')} ago`;
}

export function byteSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(bytes || 1) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export function titled(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [title, ...lines.map((line) => line.replace(/^/gm, '  '))].join('\n') : '';
}

export function problemsText(problems: readonly Problem[]): string {
  return titled(
    'Left out:',
    problems.map(({ item, message }) => `${item}: ${spell(message)}`),
  );
}

/** Names and commit subjects are a stranger's text, which must not steer the terminal. */
export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts
    .filter(Boolean)
    .join('\n\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
