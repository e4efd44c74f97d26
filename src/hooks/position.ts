// Where the work stands, in a few lines for a model.
import { spell } from '../content/spelling';
import { readRun } from '../features/autonomy/army/run';
import { openPhases } from '../planning/phases';
import { readPosition, readState } from '../planning/state/state';
import { oneLine } from '../text/lines';
import type { ProjectCall } from './hook';
import { treeOf } from './project';

const LONGEST_FIELD = 300;

/** Undefined when no work is in flight. */
export function positionNote(call: ProjectCall): string | undefined {
  const tree = treeOf(call);
  const state = readState(tree);
  if (!state || openPhases(tree).length === 0) return undefined;
  const { phase, phaseName, totalPhases, plan, totalPlans, status, stoppedAt, pausedAt, resumeFile } =
    readPosition(state);
  const outOf = (part: string | undefined, total: number | undefined): string | undefined =>
    part && total && /^\d/.test(part) ? `${part} of ${total}` : part;
  const fields = {
    Phase: phase && `${outOf(phase, totalPhases)}${phaseName ? ` (${phaseName})` : ''}`,
    Plan: outOf(plan, totalPlans),
    Status: status,
    'Stopped at': pausedAt ?? stoppedAt,
    'Resume file': /^none\b/i.test(resumeFile ?? '') ? undefined : resumeFile,
  };
  const loop = readRun(tree.root)?.ended_at === null ? 'army next' : 'next-action';
  const goOn = call.event.agent
    ? 'If you began with `pan-tools brief`, run that call again: it holds your task.'
    : `Go on with what you were doing. If that was a PAN command, \`pan-tools ${loop}\` says what is due now.`;
  return [
    `PAN: the conversation was compacted. At that moment ${state.path} said:`,
    ...Object.entries(fields).flatMap(([label, value]) =>
      value ? `- ${label}: ${oneLine(value).slice(0, LONGEST_FIELD)}` : [],
    ),
    spell(goOn),
  ].join('\n');
}
