// Writes a new phase into the roadmap, in the place and the dialect of the phase before it.
import { type Edit, insert } from '../../text/edits';
import { fieldsIn, findField, renderField } from '../../text/fields';
import { withLineEnding } from '../../text/lines';
import { appendBlock, findSection, insertAfter, type Section } from '../../text/markdown';
import { lastBefore, type PhaseId } from '../phase-id';
import { addChecklistItem, addProgressRows, liveProgressTable } from './edit';
import { extendClaims } from './milestone-edit';
import type { Milestone } from './milestones';
import { escapeName } from './phase-title';
import { ownBody } from './own-body';
import { type Roadmap, type RoadmapPhase, shippedBlockLines } from './roadmap';
import { type PhaseSection, sectionBody } from './sections';

export interface NewPhase {
  readonly id: PhaseId;
  /** As the roadmap is to write it. */
  readonly number: string;
  readonly name: string;
  readonly goal: string | undefined;
  readonly dependsOn: RoadmapPhase | undefined;
  readonly milestone: Milestone | undefined;
  readonly inserted: boolean;
}

const DEFAULT_LEVEL = 3;
/** The sections that come after every phase. */
const CLOSING_SECTIONS = ['Progress', 'Backlog'];

export function newPhaseEdits(roadmap: Roadmap, phase: NewPhase): Edit[] {
  return [
    ...addChecklistItem(roadmap, phase, false, phase.inserted ? ' (INSERTED)' : ''),
    ...(liveProgressTable(roadmap) ? addProgressRows(roadmap, [phase]) : []),
    ...(phase.milestone && !phase.inserted ? extendClaims(phase.milestone, phase.id) : []),
    placeSection(roadmap, phase),
  ];
}

function placeSection(roadmap: Roadmap, phase: NewPhase): Edit {
  const peers = roadmap.phases.flatMap(({ section, milestone, setAside }) =>
    section && setAside !== 'backlog' && (!milestone || milestone === phase.milestone) ? section : [],
  );
  const shipped = shippedBlockLines(roadmap);
  const live = peers.filter(({ heading }) => !shipped.has(heading.index));
  const previous = lastBefore(phase.id, live, (section) => section.phase.id);
  const model = previous ?? live[0] ?? roadmap.phases.findLast(({ section }) => section)?.section;
  const render = (level: number): string => renderSection(roadmap, phase, level, model);
  if (previous) {
    const body = ownBody(roadmap, previous);
    return body.closingRule
      ? insertAfter(roadmap, body.closingRule, `\n${render(previous.level)}\n\n${body.closingRule.text}`)
      : appendBlock(roadmap, body, render(previous.level));
  }
  if (live[0]) return insertBefore(roadmap, live[0], render(live[0].level));

  const home = homeOfPhases(roadmap, phase.milestone);
  if (home)
    return appendBlock(roadmap, sectionBody(roadmap, home), render(Math.max(home.level + 1, DEFAULT_LEVEL)));
  const block = `## Upcoming Phases\n\n${render(DEFAULT_LEVEL)}`;
  const closing = findSection(roadmap, ...CLOSING_SECTIONS);
  return closing && closing.level <= 2 && !shipped.has(closing.heading.index)
    ? insertBefore(roadmap, closing, block)
    : appendBlock(roadmap, sectionBody(roadmap, roadmap), block);
}

/** Where the first phase of a milestone goes: under its heading, or else with the roadmap's phases. */
function homeOfPhases(roadmap: Roadmap, milestone: Milestone | undefined): Section | undefined {
  const heading = milestone?.lines.find(({ kind }) => kind === 'heading')?.line;
  const section =
    roadmap.sections.find((candidate) => candidate.heading === heading) ??
    findSection(roadmap, 'Phase Details', 'Phases');
  return section && !shippedBlockLines(roadmap).has(section.to - 1) ? section : undefined;
}

function insertBefore(roadmap: Roadmap, { heading }: Section, block: string): Edit {
  return insert(heading.start, withLineEnding(`${block}\n\n`, roadmap.lineEnding));
}

function renderSection(
  roadmap: Roadmap,
  phase: NewPhase,
  level: number,
  model: PhaseSection | undefined,
): string {
  const fields = model ? fieldsIn(roadmap, model) : [];
  const modelField = findField(fields, 'goal', 'depends on') ?? fields.find(({ style }) => style !== 'plain');
  const bullet = /^[-*+] /.exec(modelField?.line.text ?? '')?.[0] ?? '';
  const field = (label: string, value: string): string =>
    bullet + renderField(label, value, modelField?.style);
  const word = model?.phase.word ?? roadmap.checklist[0]?.phase.word ?? 'Phase';
  return [
    `${'#'.repeat(level)} ${word} ${phase.number}: ${escapeName(phase.name)}${phase.inserted ? ' (INSERTED)' : ''}`,
    ...(model && roadmap.kinds[model.from] === 'blank' ? [''] : []),
    field('Goal', phase.goal ?? '[To be planned]'),
    field('Depends on', phase.dependsOn ? `${word} ${phase.dependsOn.number}` : 'Nothing'),
    field('Requirements', 'TBD'),
    field('Plans', 'TBD'),
  ].join('\n');
}
