// Changes what the roadmap says of one phase, in the dialect of the lines that are there.
import { type Edit, insert, remove, replace } from '../../text/edits';
import { type Field, findField, renderField } from '../../text/fields';
import { type Line, oneLine, withLineEnding } from '../../text/lines';
import { itemRange } from '../../text/list-items';
import { insertAfter, lastFilledLine, spanOf } from '../../text/markdown';
import { setCell } from '../../text/tables';
import { escapeName } from './phase-title';
import { PROGRESS_COLUMNS } from './progress-table';
import type { Roadmap, RoadmapPhase } from './roadmap';
import { DEPENDENCY_LABELS, fieldRange, itemsUnder, type PhaseSection, readPhaseDetails } from './sections';

const LABELS = {
  Goal: ['goal', 'objective'],
  'Depends on': DEPENDENCY_LABELS,
  Requirements: ['requirements', 'requirement'],
};

/** A new field goes above the count of plans, which closes a section's fields. */
function addField(roadmap: Roadmap, section: PhaseSection, label: string, value: string, below = ''): Edit {
  const { fields } = readPhaseDetails(roadmap, section);
  const [model] = fields;
  const bullet = /^[-*+] /.exec(model?.line.text ?? '')?.[0] ?? '';
  const text = bullet + renderField(label, value, model?.style) + below;
  const following = fields.find((field) => /^(?:plans|success criteria)/.test(field.label));
  if (following) return insert(following.line.start, withLineEnding(`${text}\n`, roadmap.lineEnding));
  const last = fields.at(-1);
  return insertAfter(roadmap, last ? endOf(roadmap, section, last) : section.heading, text);
}

function endOf(roadmap: Roadmap, section: PhaseSection, field: Field): Line {
  return lastFilledLine(roadmap, fieldRange(roadmap, field, section)) ?? field.line;
}

/** Replaces the whole value, with its wrapped lines or its list. */
export function phaseFieldEdit(
  roadmap: Roadmap,
  section: PhaseSection,
  label: keyof typeof LABELS,
  value: string,
): Edit {
  const field = findField(readPhaseDetails(roadmap, section).fields, ...LABELS[label]);
  if (!field) return addField(roadmap, section, label, value);
  const span = { start: field.valueSpan.start, end: endOf(roadmap, section, field).end };
  return replace(span, `${field.value ? '' : ' '}${oneLine(value)}`);
}

/** The criteria that stay at the head of the list keep their lines. */
export function criteriaEdit(roadmap: Roadmap, section: PhaseSection, criteria: readonly string[]): Edit {
  const { fields, successCriteria } = readPhaseDetails(roadmap, section);
  const field = fields.find(({ label }) => label.startsWith('success criteria'));
  const items = field ? itemsUnder(roadmap, field, section) : [];
  const { indent = 2, bullet = '1.', box } = items[0] ?? {};
  const lines = criteria.map(
    (text, index) =>
      `\n${' '.repeat(indent)}${bullet.replace(/\d+/, String(index + 1))} ${box ? '[ ] ' : ''}${oneLine(text)}`,
  );
  if (!field) return addField(roadmap, section, 'Success Criteria', '', lines.join(''));
  const differing = items.findIndex((_, index) => successCriteria[index] !== criteria[index]);
  const kept = differing < 0 ? items.length : differing;
  const endOfItem = (count: number): number => {
    const item = items[count - 1];
    return (item ? (roadmap.lines[itemRange(roadmap, item).to - 1] ?? item.line) : field.line).end;
  };
  const start = items.length === 0 && field.value ? field.valueSpan.start - 1 : endOfItem(kept);
  const isSpaced = roadmap.source[start] === ' ' || items.length > 0 || !field.value;
  return replace(
    { start: isSpaced ? start : start + 1, end: endOfItem(items.length) },
    withLineEnding(lines.slice(kept).join(''), roadmap.lineEnding),
  );
}

/** In the heading, the checklist and the progress table. */
export function renameEdits({ section, item, row }: RoadmapPhase, name: string): Edit[] {
  const written = escapeName(name);
  const within = (text: string, start: number, title: PhaseSection['phase'], form = written): Edit[] => {
    const from = title.numberOffset + title.number.length;
    if (!title.name) return from === text.length ? [insert(start + from, `: ${form}`)] : [];
    const old = [escapeName(title.name), title.name].find((candidate) => text.includes(candidate, from));
    const at = old === undefined ? -1 : start + text.indexOf(old, from);
    return old === undefined ? [] : [replace({ start: at, end: at + old.length }, form)];
  };
  const nameCell =
    row?.cells[row.table.columns.findIndex((title, index) => index > 0 && PROGRESS_COLUMNS.name.test(title))];
  const inRow = nameCell
    ? [setCell(nameCell, written)]
    : row?.phase.name
      ? [
          setCell(
            row.phaseCell,
            row.phaseCell.text.replace(escapeName(row.phase.name), () => written),
          ),
        ]
      : [];
  return [
    ...(section ? within(section.title, section.titleSpan.start, section.phase) : []),
    ...(item ? within(item.text, item.textStart, item.phase) : []),
    ...inRow,
  ];
}

/** A comment in a phase's section that overrides the project's settings: `<!-- model_tier: fast -->`. */
export type PhaseOption = 'model_tier' | 'ceremony';

function findOption(
  roadmap: Roadmap,
  section: PhaseSection,
  option: PhaseOption,
): { line: Line; match: RegExpExecArray } | undefined {
  const pattern = new RegExp(String.raw`<!--\s{0,9}${option}:\s{0,9}([\w-]{1,40})\s{0,9}-->`, 'i');
  for (const line of roadmap.lines.slice(section.from, section.to)) {
    const match = roadmap.kinds[line.index] !== 'fence' && pattern.exec(line.text);
    if (match) return { line, match };
  }
  return undefined;
}

export function readPhaseOption(
  roadmap: Roadmap,
  section: PhaseSection,
  option: PhaseOption,
): string | undefined {
  return findOption(roadmap, section, option)?.match[1]?.toLowerCase();
}

/** Without a value, the option is taken out. */
export function phaseOptionEdits(
  roadmap: Roadmap,
  section: PhaseSection,
  option: PhaseOption,
  value: string | undefined,
): Edit[] {
  const comment = value ? `<!-- ${option}: ${value} -->` : '';
  const found = findOption(roadmap, section, option);
  if (!found) return value ? [insertAfter(roadmap, section.heading, comment)] : [];
  const { line, match } = found;
  if (!value && line.text.trim() === match[0])
    return [remove(spanOf(roadmap, { from: line.index, to: line.index + 1 }))];
  return [
    replace({ start: line.start + match.index, end: line.start + match.index + match[0].length }, comment),
  ];
}
