// Keeps the roadmap's bookkeeping in step with the disk. Only `markPhaseComplete` ever closes a phase.
import { type Edit, insert } from '../../text/edits';
import { renderField, setField } from '../../text/fields';
import { oneLine } from '../../text/lines';
import { itemRange, type ListItem, listItems, setBox } from '../../text/list-items';
import { appendBlock, insertAfter } from '../../text/markdown';
import { renderRow, renderTable, setCell, type Table } from '../../text/tables';
import { counted } from '../../text/wording';
import type { PlanFiles } from '../phase-folders';
import { comparePhaseIds, lastBefore } from '../phase-id';
import { donePlanCount, type Phase } from '../phases';
import { findPlanIn } from '../plan';
import { escapeName } from './phase-title';
import { PROGRESS_COLUMNS, readProgressRows } from './progress-table';
import { type Roadmap, type RoadmapPhase, shippedBlockLines } from './roadmap';
import { leadingMarker } from './markers';
import { type PhaseSection, readPhaseDetails, sectionBody } from './sections';

const PLAN_REFERENCE = /^[*`[]{0,3}(?:plan\s)?([a-z]?\d[\w.]*-\d[\w.-]*?)(?:\.md)?(?![\w.-])/i;

const UNSTARTED = /^\W*(?:$|tbd|planning|ready|research|discuss|context)/i;

/** The plan's id or file name that a line of a phase's section starts with. */
export function planReferenceIn({ text }: ListItem): string | undefined {
  return PLAN_REFERENCE.exec(text.slice(0, 200))?.[1];
}

/** The phase's plan boxes, its "Plans" field and its row. `describe` gives the text of a plan that has no box yet. */
export function planProgressEdits(
  roadmap: Roadmap,
  phase: Phase,
  describe?: (plan: PlanFiles) => string,
): Edit[] {
  const { section, row } = phase.inRoadmap ?? {};
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  if (total === 0) return [];
  const edits = section ? sectionEdits(roadmap, section, phase, describe) : [];
  if (row?.plans && /\/|^(?:tbd|-|\?)?$/i.test(row.plans.text))
    edits.push(setCell(row.plans, `${done}/${total}`));
  // A status of the user's own, such as "Blocked", says more than ours would.
  const status = row?.status?.text ?? '';
  const isUnstarted = leadingMarker(status) === 'planned' || UNSTARTED.test(status);
  if (row?.status && !phase.complete && done > 0 && isUnstarted)
    edits.push(setCell(row.status, 'In progress'));
  return edits;
}

function sectionEdits(
  roadmap: Roadmap,
  section: PhaseSection,
  phase: Phase,
  describe?: (plan: PlanFiles) => string,
): Edit[] {
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  const { fields } = readPhaseDetails(roadmap, section);
  const edits: Edit[] = [];
  const listed = new Map<PlanFiles, ListItem>();
  for (const item of listItems(roadmap, section)) {
    const reference = planReferenceIn(item);
    const plan = reference === undefined ? undefined : findPlanIn(phase, phase.plans, reference);
    if (!plan || !item.box) continue;
    listed.set(plan, item);
    edits.push(...setBox(item.box, plan.summaryPath !== undefined));
  }

  const count =
    done === 0
      ? counted(total, 'plan')
      : `${done}/${total} plans ${done === total ? 'complete' : 'executed'}`;
  const [countField, listLabel] = [true, false].map((hasValue) =>
    fields.find(({ label, value }) => label === 'plans' && Boolean(value) === hasValue),
  );
  // Only the count is ours; a remark after it, such as "in 2 waves", is the user's.
  const written = /^(?:tbd|\d+(?:\/\d+)?(?: plans?)?(?: complete| executed)?)(?![\w/-])/i.exec(
    countField?.value ?? '',
  )?.[0];
  if (countField && written)
    edits.push(
      setField(countField, count + countField.value.slice(written.length).replace(/^ \(run .*\)$/, '')),
    );

  const unlisted = describe ? phase.plans.filter((plan) => !listed.has(plan)) : [];
  if (unlisted.length === 0) return edits;
  const last = [...listed.values()].at(-1);
  const lines = unlisted
    .map(
      (plan) =>
        `${last?.bullet ?? '-'} [${plan.summaryPath ? 'x' : ' '}] ${plan.id}: ${oneLine(describe?.(plan) ?? '')}`,
    )
    .join('\n');
  const anchor = last?.line ?? listLabel?.line;
  if (anchor) return [...edits, insertAfter(roadmap, anchor, lines)];
  if (countField) return [...edits, insertAfter(roadmap, countField.line, `\nPlans:\n${lines}`)];
  return [
    ...edits,
    appendBlock(
      roadmap,
      sectionBody(roadmap, section),
      `${renderField('Plans', count, fields[0]?.style)}\n\nPlans:\n${lines}`,
    ),
  ];
}

/** Ticks the phase's box and closes its row. A phase without a box is given one. */
export function markPhaseComplete(roadmap: Roadmap, phase: RoadmapPhase, date: string): Edit[] {
  const { item, row, section } = phase;
  const edits: Edit[] = [];
  if (row?.status) edits.push(setCell(row.status, 'Complete'));
  if (row?.completed && !/\d/.test(row.completed.text)) edits.push(setCell(row.completed, date));
  const stamp = ` (completed ${date})`;
  if (item)
    return item.box.ticked
      ? edits
      : [...edits, ...setBox(item.box, true), insert(item.textStart + item.text.length, stamp)];
  const added = addChecklistItem(roadmap, phase, true, stamp);
  return [
    ...edits,
    ...(added.length === 0 && section && !phase.ticked
      ? [insert(section.titleSpan.end, ` [x]${stamp}`)]
      : added),
  ];
}

type Named = Pick<RoadmapPhase, 'id' | 'number' | 'name'>;

/** A line for the phase after that of the phase before it, in that line's style. Nothing if there is no checklist. */
export function addChecklistItem(roadmap: Roadmap, phase: Named, ticked: boolean, remark: string): Edit[] {
  // A line among those of a shipped milestone would make the phase one of them.
  const shipped = shippedBlockLines(roadmap);
  const live = roadmap.checklist.filter(({ line }) => !shipped.has(line.index));
  const previous = lastBefore(phase.id, live, (item) => item.phase.id);
  const model = previous ?? live[0];
  if (!model) return [];
  const bold = model.text.startsWith('**') ? '**' : '';
  const bullet = /^\d/.test(model.bullet) ? '1.' : model.bullet;
  const title = `${model.phase.word} ${phase.number}: ${escapeName(phase.name)}`;
  const line = `${' '.repeat(model.indent)}${bullet} [${ticked ? 'x' : ' '}] ${bold}${title}${bold}${remark}`;
  const anchor = previous && roadmap.lines[itemRange(roadmap, previous).to - 1];
  return [anchor ? insertAfter(roadmap, anchor, line) : insert(model.line.start, line + roadmap.lineEnding)];
}

const NEW_TABLE_COLUMNS = ['Phase', 'Plans Complete', 'Status', 'Completed'];

function rowCells(
  columns: readonly string[],
  phase: Named & Partial<Pick<RoadmapPhase, 'milestone'>>,
): string[] {
  const hasNameColumn = columns.slice(1).some((column) => PROGRESS_COLUMNS.name.test(column));
  const name = escapeName(phase.name);
  const values = { name, milestone: phase.milestone?.version ?? '-', plans: '0/TBD', status: 'Not started' };
  const valueOf = (column: string): string =>
    Object.entries(values).find(([key]) => PROGRESS_COLUMNS[key as keyof typeof values].test(column))?.[1] ??
    '-';
  return [hasNameColumn ? phase.number : `${phase.number}. ${name}`, ...columns.slice(1).map(valueOf)];
}

export function liveProgressTable(roadmap: Roadmap): Table | undefined {
  const shipped = shippedBlockLines(roadmap);
  return roadmap.progressTables.findLast(({ header }) => !shipped.has(header.line.index));
}

/** Rows for `phases`, each after that of the phase before it. A roadmap without the table is given one. */
export function addProgressRows(
  roadmap: Roadmap,
  phases: readonly (Named & Partial<Pick<RoadmapPhase, 'milestone'>>)[],
): Edit[] {
  const table: Table | undefined = liveProgressTable(roadmap);
  if (phases.length === 0) return [];
  if (!table) {
    const columns = NEW_TABLE_COLUMNS.map((column) => column.toLowerCase());
    return [
      appendBlock(
        roadmap,
        roadmap,
        `## Progress\n\n${renderTable(
          NEW_TABLE_COLUMNS,
          phases.map((phase) => rowCells(columns, phase)),
        )}`,
      ),
    ];
  }
  const rows = readProgressRows(table);
  return phases.map((phase) => {
    const following = rows.find((row) => comparePhaseIds(row.phase.id, phase.id) > 0);
    const previous = following ? roadmap.lines[following.line.index - 1] : table.lastLine;
    return insertAfter(roadmap, previous ?? table.lastLine, renderRow(rowCells(table.columns, phase)));
  });
}
