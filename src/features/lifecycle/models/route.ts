// Moves an agent from its profile's tier and effort to what one piece of work calls for.
import { setting } from '../../../planning/config';
import type { Tree } from '../../../planning/tree';
import { type Choice, EFFORTS, type Tier, TIERS } from './resolve';

/** What is known of the work. All of it is optional, and what is missing moves nothing. */
export interface Work {
  /** The tier that the roadmap gives its phase. */
  readonly tier?: Tier;
  /** From 0 to 10. */
  readonly complexity?: number;
  readonly contextTokens?: number;
  readonly needsThinking?: boolean;
  readonly cacheWarm?: boolean;
  /** Counted from 1. */
  readonly attempt?: number;
}

export interface Routed extends Choice {
  readonly reasons: readonly string[];
}

const LARGE_CONTEXT = 150_000;
const SMALL_CONTEXT = 50_000;
const JUDGE = /(?:checker|reviewer|verifier|hardener)$/;

export function complexityOf(size: {
  files: number;
  tasks: number;
  requirements: number;
  isRisky: boolean;
}): number {
  const points = (count: number, ...steps: number[]): number => steps.filter((step) => count >= step).length;
  return (
    points(size.files, 3, 6, 12) +
    points(size.tasks, 2, 4) +
    points(size.requirements, 2, 4) +
    (size.isRisky ? 3 : 0)
  );
}

function shifted<T>(scale: readonly T[], value: T, steps: number): T {
  return scale[Math.max(0, Math.min(scale.length - 1, scale.indexOf(value) + steps))] ?? value;
}

export function route(tree: Tree, role: string, base: Choice, work: Work): Routed {
  const { complexity, contextTokens, attempt = 1 } = work;
  const escalations = Math.min(attempt - 1, setting(tree, 'routing.max_escalations'));
  const effort = base.isEffortPinned ? base.effort : shifted(EFFORTS, base.effort, escalations);
  if (base.isModelPinned) return { ...base, effort, reasons: ['model_overrides names its model.'] };

  // A cheaper model's work is worth having only if what checks it is not cheaper too.
  const isGuarded = JUDGE.test(role) && setting(tree, 'routing.cascade_quality_gate');
  const reasons: string[] = [];
  let { tier } = base;
  const move = (to: Tier, reason: string): void => {
    if (to === tier || (isGuarded && TIERS.indexOf(to) < TIERS.indexOf(tier))) return;
    tier = to;
    reasons.push(reason);
  };
  const maySave = !work.tier && base.profile !== 'quality';
  if (work.tier) move(work.tier, `The roadmap gives the phase the ${work.tier} tier.`);
  else if (complexity !== undefined && setting(tree, 'routing.strategy') === 'complexity') {
    const isHard = complexity >= setting(tree, 'routing.complexity_thresholds.upgrade_min');
    const isEasy = maySave && complexity <= setting(tree, 'routing.complexity_thresholds.downgrade_max');
    move(shifted(TIERS, tier, isHard ? 1 : isEasy ? -1 : 0), `Its complexity is ${complexity} of 10.`);
  }
  if (
    maySave &&
    tier === 'mid' &&
    work.cacheWarm &&
    !work.needsThinking &&
    (contextTokens ?? Infinity) < SMALL_CONTEXT
  )
    move('fast', 'Its context is small and cached.');
  if (work.needsThinking && tier === 'fast') move('mid', 'It needs reasoning.');
  if ((contextTokens ?? 0) > LARGE_CONTEXT) move('reasoning', 'It has much to read.');
  move(shifted(TIERS, tier, escalations), `This is attempt ${attempt}.`);
  return { ...base, tier, effort, reasons };
}
