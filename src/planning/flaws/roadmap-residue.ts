// What earlier tools left behind in the roadmap.
import { replace } from '../../text/edits';
import type { Line } from '../../text/lines';
import { appendBlock, findSection, proseLines } from '../../text/markdown';
import { renderRow, renderTable } from '../../text/tables';
import { stateAuthor } from '../foreign-tree';
import { allPhases, donePlanCount, type Phase } from '../phases';
import { DATE } from '../roadmap/markers';
import { escapeName } from '../roadmap/phase-title';
import { PROGRESS_COLUMNS } from '../roadmap/progress-table';
import { readRoadmap } from '../roadmap/roadmap';
import type { Tree } from '../tree';
import { at, type Flaw } from './flaw';

/** Four columns' values were written into five, over the milestone's cell. */
export function shiftedCells(tree: Tree): Flaw[] {
  const roadmap = readRoadmap(tree);
  return (roadmap?.phases ?? []).flatMap(({ row, milestone, number }) => {
    if (!roadmap || !row || row.milestone || !PROGRESS_COLUMNS.milestone.test(row.table.columns[1] ?? ''))
      return [];
    const width = row.table.columns.length;
    const [phase = '', ...values] = row.cells.map(({ text }) => text);
    if (values.length === 0) return [];
    const kept = values.slice(0, width - 2);
    const isSpare = (text: string): boolean => /^[-–—]?$/.test(text) || text === kept.at(-1);
    const mended = renderRow([phase, milestone?.version ?? '-', ...kept]);
    return {
      ...at(roadmap, row.line),
      problem: `The cells in the row of phase ${number} are one column too far left.`,
      remedy: 'Put the milestone back in the second cell, and remove the cell that is then left over.',
      edits: values.slice(width - 2).every(isSpare) ? [replace(row.line, mended)] : undefined,
    };
  });
}

// No tool of this family is that old. The earlier PAN's renumbering took the "26-03" of a date for a plan.
const IMPOSSIBLE_DATE = new RegExp(String.raw`(?:completed|shipped):? (?=20[01])(${DATE})`, 'i');

export function wrongYears(tree: Tree): Flaw[] {
  const roadmap = readRoadmap(tree);
  if (!roadmap || !/20[01]\d-\d\d-\d\d/.test(roadmap.source)) return [];
  const inRows = new Map<Line, string | undefined>();
  for (const { row } of roadmap.phases)
    if (row?.completed) inRows.set(row.line, /^20[01]\d-\d\d-\d\d/.exec(row.completed.text)?.[0]);
  return proseLines(roadmap).flatMap((line) => {
    const date = inRows.get(line) ?? IMPOSSIBLE_DATE.exec(line.text)?.[1];
    if (!date) return [];
    return {
      ...at(roadmap, line),
      problem: `The completion date ${date} has a year that a phase removal may have rewritten.`,
      remedy: "Take the right year from the phase's summaries, or from git's history of this file.",
    };
  });
}

/** People write roadmaps without one, so it is missed only in PAN's own, or under its empty heading. */
export function missingProgressTable(tree: Tree): Flaw[] {
  const roadmap = readRoadmap(tree);
  if (!roadmap || roadmap.progressTables.length > 0 || roadmap.checklist.length === 0) return [];
  const section = findSection(roadmap, 'Progress');
  if (section ? proseLines(roadmap, section).length > 0 : stateAuthor(tree) !== 'pan') return [];
  const rows = allPhases(tree).flatMap((phase) => (phase.inRoadmap && !phase.setAside ? [cells(phase)] : []));
  const table = renderTable(['Phase', 'Plans Complete', 'Status', 'Completed'], rows);
  return [
    {
      ...at(roadmap, section?.heading),
      problem: 'The roadmap has no Progress table.',
      remedy: 'Add one, with a row for each phase.',
      edits: [appendBlock(roadmap, section ?? roadmap, section ? table : `## Progress\n\n${table}`)],
    },
  ];
}

const COMPLETION_STAMP = new RegExp(`completed (${DATE})`, 'i');

function cells(phase: Phase): string[] {
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  return [
    `${phase.number}. ${escapeName(phase.name)}`,
    total > 0 ? `${done}/${total}` : phase.complete ? '-' : '0/TBD',
    phase.complete ? 'Complete' : done > 0 ? 'In progress' : 'Not started',
    COMPLETION_STAMP.exec(phase.inRoadmap?.item?.text ?? '')?.[1] ?? '-',
  ];
}
