// Moves sections of the roadmap to roadmap-history.md, and leaves a stub of each.
import { type Edit, replace } from '../../text/edits';
import { fieldsIn, findField } from '../../text/fields';
import { withLineEnding } from '../../text/lines';
import { lastFilledLine, type LineRange, textOf } from '../../text/markdown';
import { withHistory } from '../history-file';
import { STUB_FIELDS } from './history';
import { ownBody } from './own-body';
import type { Roadmap } from './roadmap';
import { fieldRange, type PhaseSection } from './sections';

const FORMAT_VERSION = 1;
const HEADER = `<!-- pan-roadmap-history: ${FORMAT_VERSION} -->
# Roadmap history

The full sections of finished phases, moved here by \`pan-tools roadmap compact\`.`;
const MODEL_TIER = /<!--\s{0,9}model_tier:[^<>\n]{1,40}-->/;

/** What compaction moves: the heading and all under it, short of any table or list of other phases. */
function movableRange(roadmap: Roadmap, section: PhaseSection): LineRange {
  const { to } = ownBody(roadmap, section);
  return {
    from: section.heading.index,
    to: (lastFilledLine(roadmap, { from: section.from, to })?.index ?? 0) + 1,
  };
}

/** Replaces all under the heading with the fields that other phases need, and a pointer. */
export function stubEdit(roadmap: Roadmap, section: PhaseSection, historyName: string): Edit {
  const range = movableRange(roadmap, section);
  const fields = fieldsIn(roadmap, range);
  const kept = STUB_FIELDS.flatMap((labels) => findField(fields, ...labels) ?? []).sort(
    (a, b) => a.line.index - b.line.index,
  );
  const lines = [
    ...kept.map((field) => textOf(roadmap, fieldRange(roadmap, field, range))),
    `*Details: [${historyName}](${historyName})*`,
  ];
  const tier = MODEL_TIER.exec(textOf(roadmap, range))?.[0];
  if (tier && !lines.some((line) => line.includes(tier))) lines.unshift(tier);
  const span = { start: section.heading.end, end: roadmap.lines[range.to - 1]?.end ?? section.heading.end };
  const stub = `\n${roadmap.kinds[section.from] === 'blank' ? '\n' : ''}${lines.join('\n')}`;
  return replace(span, withLineEnding(stub, roadmap.lineEnding));
}

/** The history's text with `sections` added at its end. */
export function extendedHistory(
  old: string | undefined,
  roadmap: Roadmap,
  sections: readonly PhaseSection[],
): string {
  const blocks = sections.map((section) => textOf(roadmap, movableRange(roadmap, section)));
  return withHistory(old, HEADER, blocks, roadmap.lineEnding);
}
