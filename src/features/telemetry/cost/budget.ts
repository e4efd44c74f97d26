import { setting } from '../../../planning/config';
import type { PhaseId } from '../../../planning/phase-id';
import type { Tree } from '../../../planning/tree';
import { spent } from './spending';

export interface PhaseBudget {
  readonly phase: PhaseId;
  readonly budget_usd: number | null;
  readonly spent_usd: number;
  readonly pct: number | null;
  readonly status: 'off' | 'ok' | 'near' | 'over';
  /** Calls that `spent_usd` leaves out, because their model has no price. */
  readonly unpriced: number;
}

const NEAR = 0.8;

export function phaseBudget(tree: Tree, phase: PhaseId): PhaseBudget {
  const budget = setting(tree, 'cost.phase_budget_usd');
  const { cost, unpriced } = spent(tree, (row) => row.phase === phase);
  const known = { phase, spent_usd: cost ?? 0, unpriced };
  if (!budget) return { ...known, budget_usd: null, pct: null, status: 'off' };
  const share = known.spent_usd / budget;
  const status = share >= 1 ? 'over' : share >= NEAR ? 'near' : 'ok';
  return { ...known, budget_usd: budget, pct: Math.round(share * 1000) / 10, status };
}
