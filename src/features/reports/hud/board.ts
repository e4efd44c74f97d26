import { type PanError, unlessDamaged } from '../../../error';
import { openPhases, type Phase } from '../../../planning/phases';
import { today } from '../../../platform/clock';
import type { ReadContext } from '../../../verb/context';
import { workingPhase } from '../../lifecycle/workbench/working-phase';
import { awaitsGate, gateOnPapers, wholeGate } from '../gate-standing';
import { type TracedRequirement, tracedRequirements } from '../panels/requirements';
import { type MilestonePreview, previewMilestone } from '../preview/milestone';
import { findObstacles, type GateOf, type Obstacle } from './obstacles';

/** What the HUD's panels are drawn from. Whatever else they need, they read themselves. */
export interface Board {
  readonly context: ReadContext;
  /** Of the page, for its links. */
  readonly path: string;
  readonly current: Phase | undefined;
  readonly forecast: MilestonePreview | undefined;
  readonly requirements: readonly TracedRequirement[] | PanError;
  readonly gateOf: GateOf;
  readonly obstacles: readonly Obstacle[];
}

export async function readBoard(context: ReadContext, path: string): Promise<Board> {
  const { tree } = context;
  const open = unlessDamaged(() => openPhases(tree)) ?? [];
  const current = unlessDamaged(() => workingPhase(tree)) ?? open[0];
  // The checks on the code take a dozen calls to git, so only the phase in hand gets them.
  const whole = current && awaitsGate(current) ? await wholeGate(context, current) : undefined;
  const gateOf: GateOf = (phase) => (phase === current && whole ? whole : gateOnPapers(tree, phase));
  return {
    context,
    path,
    current,
    forecast: unlessDamaged(() => previewMilestone(tree, today())),
    requirements: await tracedRequirements(context, ({ byKey }) =>
      [...byKey.values()].filter(({ deferred }) => !deferred),
    ),
    gateOf,
    obstacles: findObstacles(tree, gateOf),
  };
}
