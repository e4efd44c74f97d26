import { type Edit, replace, type Span } from './edits';
import { type Line, oneLine } from './lines';
import { type LineRange, type Markdown, plainLabel, proseLines } from './markdown';

/** `**Label:** value`, `**Label**: value` or `Label: value`. */
export type FieldStyle = 'colon-inside' | 'colon-outside' | 'plain';

export interface Field {
  readonly line: Line;
  /** In the form that `plainLabel` gives. */
  readonly label: string;
  readonly style: FieldStyle;
  readonly value: string;
  readonly valueSpan: Span;
}

const FIELD_OPENING =
  /^\s*(?:[-*+]\s+)?(?:\*\*([^*:：]{1,60})[:：]\*\*|\*\*([^*:：]{1,60})\*\*(?: ?\([^)]{0,80}\))? ?[:：]|([A-Za-z][\w /-]{0,40})[:：](?=\s|$))/;

export function parseField(line: Line): Field | undefined {
  const match = FIELD_OPENING.exec(line.text);
  if (!match) return undefined;
  const { 0: opening, 1: inside, 2: outside, 3: plain } = match;
  const rest = line.text.slice(opening.length);
  const value = rest.trim();
  const start = value ? line.end - rest.trimStart().length : line.start + opening.length;
  return {
    line,
    label: plainLabel(inside ?? outside ?? plain ?? ''),
    style: inside ? 'colon-inside' : outside ? 'colon-outside' : 'plain',
    value,
    valueSpan: { start, end: value ? start + value.length : line.end },
  };
}

export function fieldsIn(document: Markdown, range: LineRange = document): Field[] {
  return proseLines(document, range)
    .map(parseField)
    .filter((field) => field !== undefined);
}

/** The first field with one of `labels`, earlier labels first. They are given as `plainLabel` would. */
export function findField(fields: readonly Field[], ...labels: string[]): Field | undefined {
  for (const label of labels) {
    const found = fields.find((field) => field.label === label);
    if (found) return found;
  }
  return undefined;
}

export function setField(field: Field, value: string): Edit {
  return replace(field.valueSpan, `${field.value ? '' : ' '}${oneLine(value)}`);
}

export function renderField(label: string, value: string, style: FieldStyle = 'colon-inside'): string {
  const opening = { 'colon-inside': `**${label}:**`, 'colon-outside': `**${label}**:`, plain: `${label}:` };
  return `${opening[style]} ${oneLine(value)}`.trimEnd();
}
