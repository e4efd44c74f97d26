// Whether a requirement can be tested. EARS writes a criterion as "WHEN <trigger> the <system> SHALL <response>".
import type { Requirement, Requirements } from '../../../planning/requirements';
import { itemRange, listItems, wholeItemText } from '../../../text/list-items';
import type { Problems } from '../plans/problems';

const OPENING = /^(?:WHEN|WHILE|WHERE|IF)\b/;
const LABEL = /^[*_]{0,2}(?:AC[-\w.]*|Acceptance(?: criteri(?:on|a))?|Criteri(?:on|a))[*_:]{1,3} ?/i;
const VAGUE =
  /\b(?:fast|quickly|easy|easily|intuitive|user-friendly|robust|seamless(?:ly)?|appropriate(?:ly)?|properly|efficient(?:ly)?|as needed|and so on|etc)\b/i;

export interface CriteriaCheck extends Problems {
  readonly id: string;
  readonly criteria: readonly string[];
}

/** A word that no test can check. A figure anywhere in the text is taken to settle it. */
export function vagueWordIn(text: string): string | undefined {
  return /\d/.test(text) ? undefined : VAGUE.exec(text)?.[0];
}

export function checkCriteria(requirements: Requirements, { id, item, text }: Requirement): CriteriaCheck {
  const below = item
    ? listItems(requirements, itemRange(requirements, item)).filter(({ indent }) => indent > item.indent)
    : [];
  const statements =
    below.length > 0 ? below.map((inner) => wholeItemText(requirements, inner).replace(LABEL, '')) : [text];
  const criteria = statements.filter((statement) => /\bshall\b/i.test(statement) || OPENING.test(statement));
  const place = `${id} (line ${(item?.line.index ?? 0) + 1})`;
  const errors = criteria.flatMap((criterion) => {
    if (!/\bshall\b/i.test(criterion))
      return `${place}: "${criterion}" has a trigger but no response. Add "the <system> SHALL <response>".`;
    if (!/\bshall\W+\w/i.test(criterion)) return `${place}: "${criterion}" does not say what shall happen.`;
    return criterion.startsWith('IF ') && !/\bthen\b/i.test(criterion)
      ? `${place}: "${criterion}" has IF without THEN.`
      : [];
  });
  if (!item)
    errors.push(`${id} is in the traceability table, but no list defines it. Add it, or remove its row.`);
  const vague = vagueWordIn(text);
  const warnings = [
    item &&
      criteria.length === 0 &&
      `${place} has no acceptance criterion. Add one below it: "WHEN <trigger> the <system> SHALL <response>".`,
    vague && `${place} says "${vague}", which no test can check. Give a figure or an example.`,
  ];
  return { id, criteria, errors, warnings: warnings.flatMap((warning) => warning || []) };
}
