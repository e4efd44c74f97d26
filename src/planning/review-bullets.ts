// Reviews from before the pan-verdict block: each finding is a bullet that opens with its severity.
import { listItems, wholeItemText } from '../text/list-items';
import { findSection, type Markdown, plainLabel, proseLines } from '../text/markdown';
import type { Observation } from './finding-terms';
import { severityOf } from './verdict';

export interface BulletFinding extends Observation {
  /** The writer's own word for its kind. */
  readonly category: string;
}

// `**[HIGH] injection** — text`, `[high] text` or `**High:** text`.
const OPENING = /^(?:\*\*\[(\w+)\]([^*]{0,80})\*\*|\[(\w+)\]|\*\*(\w+):?\*\*)[\s:—–-]*/;
const PLACE = /\bFile:\s*`?([^`\s]{1,500})`?|`([^`\s]{1,500}:\d+)`/i;
const ALL_CLEAR = /^\W*(?:none|nothing found|no (?:\w+ )?(?:findings|issues|problems))\b/i;

/** Undefined if the report lists nothing in this form and does not say that it found nothing. */
export function readBulletFindings(report: Markdown): BulletFinding[] | undefined {
  const findings = listItems(report).flatMap((item): BulletFinding | [] => {
    const [opening = '', boxed, category = '', bare, bold] = OPENING.exec(item.text) ?? [];
    const severity = severityOf(boxed ?? bare ?? bold);
    const summary = severity && wholeItemText(report, item).slice(opening.length).trim();
    // "**High:** 0" is a tally.
    if (!severity || !summary || /^\d+$/.test(summary)) return [];
    const [, labelled, quoted] = PLACE.exec(summary) ?? [];
    const where = (labelled ?? quoted)?.replace(/[.,]$/, '') ?? null;
    return { class: 'defect', severity, where, summary, category: plainLabel(category) };
  });
  if (findings.length > 0) return findings;
  const section = findSection(report, 'findings');
  const lines = proseLines(report, section ?? report);
  return (section && lines.length === 0) || lines.some(({ text }) => ALL_CLEAR.test(text)) ? [] : undefined;
}
