// Sections that hold `key: value` lines, as UAT files and debug sessions have them.
import { applyEdits, type Edit, remove, replace } from '../text/edits';
import { type Field, fieldsIn, findField, renderField } from '../text/fields';
import { indentOf, oneLine } from '../text/lines';
import {
  insertAfter,
  lastFilledLine,
  type LineRange,
  type Markdown,
  plainLabel,
  type Section,
} from '../text/markdown';

/** The line at `from` and the deeper-indented lines that continue it. */
export function continuedRange({ lines }: Markdown, from: number): LineRange {
  const indent = indentOf(lines[from]?.text ?? '');
  let to = from + 1;
  while (lines[to]?.text.trim() && indentOf(lines[to]?.text ?? '') > indent) to++;
  return { from, to };
}

/** The section's own fields, without lines that look like one inside another's value. */
function ownFields(document: Markdown, section: LineRange): Field[] {
  let next = 0;
  return fieldsIn(document, section).filter(({ line }) => {
    if (line.index < next) return false;
    next = continuedRange(document, line.index).to;
    return true;
  });
}

/** Gives each field's whole value, without a block's marker or quotes around it all. Undefined if it is empty. */
export function fieldReader(
  document: Markdown,
  section: LineRange | undefined,
): (key: string) => string | undefined {
  const fields = section ? ownFields(document, section) : [];
  return (key) => {
    const field = findField(fields, plainLabel(key));
    if (!field) return undefined;
    const { from, to } = continuedRange(document, field.line.index);
    const rest = document.lines.slice(from + 1, to).map(({ text }) => text.trim());
    const value = [field.value.replace(/^[|>][-+]?$/, ''), ...rest].join(' ').trim();
    return (/^"[^"]*"$/.test(value) ? value.slice(1, -1) : value) || undefined;
  };
}

/** The document's text with these fields set, added in the style of their neighbours, or removed if undefined. */
export function withFields(
  document: Markdown,
  section: Section,
  values: Readonly<Record<string, string | undefined>>,
): string {
  const fields = ownFields(document, section);
  const lastLineOf = ({ line }: Field): Field['line'] =>
    document.lines[continuedRange(document, line.index).to - 1] ?? line;
  const last = fields.at(-1);
  const edits = Object.entries(values).flatMap(([key, value]): Edit | [] => {
    const field = findField(fields, plainLabel(key));
    if (field && value === undefined)
      return remove({ start: document.lines[field.line.index - 1]?.end ?? 0, end: lastLineOf(field).end });
    if (value === undefined) return [];
    if (field)
      return replace(
        { start: field.valueSpan.start, end: lastLineOf(field).end },
        `${field.value ? '' : ' '}${oneLine(value)}`,
      );
    const bullet = /^\s*(?:[-*+]\s+)?/.exec(last?.line.text ?? '')?.[0] ?? '';
    const after = last ? lastLineOf(last) : (lastFilledLine(document, section) ?? section.heading);
    return insertAfter(document, after, bullet + renderField(key, value, last?.style ?? 'plain'));
  });
  return applyEdits(document.source, edits);
}
