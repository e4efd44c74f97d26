// Each phase with its plans, its gate and its cost.
import { PanError, unlessDamaged } from '../../../error';
import { badge, type Column, detailed, disclosure, muted, prose, table } from '../../../page/components';
import { type Content, link } from '../../../page/html';
import type { Panel } from '../../../page/panels';
import { milestonePhases, type Phase, phaseDetails } from '../../../planning/phases';
import { clipped } from '../../../text/columns';
import { counted } from '../../../text/wording';
import { checksOf, hasReachedGate } from '../gate-standing';
import { pageLink, reportPath } from '../report/places';
import { amount, phaseSpend } from '../spend';
import { phaseTitle, plansMeter, statusBadge } from '../standing';
import type { Board } from './board';

const SHOWN = 12;

export const rowId = ({ id }: Phase): string => `phase-${id}`;

function gateCell(phase: Phase, { gateOf }: Board): Content {
  if (!hasReachedGate(phase)) return phase.complete && muted('No records');
  const gate = gateOf(phase);
  if (gate instanceof PanError) return detailed(badge('Unreadable', 'bad'), gate.message);
  const [first, ...more] = gate.reasons;
  const why = first && `${clipped(first.message, 110)}${more.length > 0 ? ` And ${more.length} more.` : ''}`;
  if (phase.complete)
    return first
      ? detailed(badge('Closed with gaps', 'warn'), why)
      : badge(
          counted(
            checksOf(gate).filter(({ result }) => result === 'holds').length,
            'check holds',
            'checks hold',
          ),
          'good',
        );
  if (first)
    return detailed(
      badge('Refuses', gate.reasons.every(({ code }) => code === 'no_verification') ? 'warn' : 'bad'),
      why,
    );
  const tests = gate.facts.tests ?? 'not checked';
  return detailed(
    badge('No objection', 'active'),
    tests === 'not checked' ? 'The tests have not been run on this code.' : `Tests: ${tests}`,
  );
}

export const phasesPanel: Panel<Board> = {
  id: 'phases',
  title: 'Phases',
  draw(board) {
    const { tree } = board.context;
    const phases = milestonePhases(tree);
    if (phases.length === 0) return undefined;
    const nameCell = (phase: Phase): Content =>
      detailed(
        link(pageLink(tree, board.path, reportPath(tree, phase)), phaseTitle(phase)),
        prose(clipped(phaseDetails(tree, phase).goal ?? '', 160)),
      );
    const costOf = (phase: Phase): string | undefined => {
      const sum = unlessDamaged(() => phaseSpend(tree, phase));
      return sum && amount(sum);
    };
    const columns: Column<Phase>[] = [
      { title: 'Phase', kind: 'text', cell: nameCell },
      { title: 'Status', cell: statusBadge },
      { title: 'Plans', cell: plansMeter },
      { title: 'Gate', kind: 'note', cell: (phase) => gateCell(phase, board) },
      { title: 'Cost', kind: 'number', cell: costOf },
    ];
    const tableOf = (label: string, rows: readonly Phase[]): Content =>
      table({ label, columns, rows, shown: SHOWN, idOf: rowId });
    const [open, finished] = [
      phases.filter(({ complete }) => !complete),
      phases.filter(({ complete }) => complete),
    ];
    const isLong = phases.length > SHOWN + 1 && open.length > 0 && finished.length > 0;
    return {
      body: isLong
        ? [
            tableOf('Open phases', open),
            disclosure(counted(finished.length, 'finished phase'), tableOf('Finished phases', finished)),
          ]
        : tableOf('Phases', phases),
    };
  },
};
