// Progress, for a person at a terminal.
import { PanError } from '../../../error';
import { progressBar } from '../../../planning/progress';
import { counted } from '../../../text/wording';
import { type Block, type Cell, type Ink, inked, type View } from '../../../text/view';
import type { ReadContext } from '../../../verb/context';
import type { Sweep } from '../all-tracks';
import { nextMove } from '../next/decide';
import type { ProgressReport } from './report';

const INKS: Readonly<Record<string, Ink>> = { Complete: 'good', 'In Progress': 'active', Pending: 'quiet' };

export function statusCell(status: string, text = status): Cell {
  return inked(INKS[status], text);
}

/** Deciding the next move reads files that the view itself does not, and one of those may be damaged. */
export function nextToType(context: ReadContext): View['next'] {
  try {
    const { command, reason } = nextMove(context, undefined, undefined);
    return { command, reason };
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    return { command: '/pan:health', reason: error.message };
  }
}

function blocksOf(report: ProgressReport): Block[] {
  const { track, percent, phases, completed_phases, total_summaries, total_plans } = report;
  const milestone = [report.milestone_version, report.milestone_name].filter(Boolean).join(' ') || 'Progress';
  const counts = `${completed_phases} of ${counted(phases.length, 'phase')}, ${total_summaries} of ${counted(total_plans, 'plan')}`;
  return [
    {
      title: inked('strong', track ? `${track}: ${milestone}` : milestone),
      indent: 0,
      rows: [[inked(percent === 100 ? 'good' : 'active', progressBar(percent, 20))], [counts]],
    },
    {
      indent: 2,
      numbers: [2],
      rows: phases.map(({ number, name, plans, summaries, status }) => [
        inked('quiet', number),
        name,
        plans > 0 ? `${summaries}/${plans}` : '',
        statusCell(status),
      ]),
    },
  ];
}

export function progressView(answer: ProgressReport | Sweep<ProgressReport>, context: ReadContext): View {
  if (!('tracks' in answer)) return { blocks: blocksOf(answer), next: nextToType(context) };
  const open = answer.tracks.find(({ percent, phases }) => phases.length > 0 && percent < 100);
  return {
    blocks: answer.tracks.flatMap(blocksOf),
    next: { command: open?.track ? `/pan:progress --track ${open.track}` : '/pan:progress' },
  };
}
