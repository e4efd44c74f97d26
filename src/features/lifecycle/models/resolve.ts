// Which model an agent runs on, and how hard it thinks.
import { setting } from '../../../planning/config';
import { modelFor } from '../../../hosts/models';
import { asText } from '../../../text/data';
import type { ReadContext } from '../../../verb/context';

type Tier = Parameters<typeof modelFor>[0];

const EFFORTS = ['low', 'medium', 'high', 'xhigh'] as const;
type Effort = (typeof EFFORTS)[number];

/** Each agent's effort, and the tier that it drops to under the `budget` profile. */
const AGENTS: readonly (readonly [Effort, Tier, names: string])[] = [
  ['xhigh', 'mid', 'planner designer conductor debugger'],
  ['xhigh', 'fast', 'plan-checker design-checker'],
  ['high', 'mid', 'executor roadmapper counterfactual'],
  ['high', 'fast', 'verifier integration-checker hardener previewer experiment-runner optimizer release'],
  [
    'medium',
    'fast',
    'phase-researcher project-researcher research-synthesizer knowledge distiller meta-reviewer reviewer',
  ],
  ['low', 'fast', 'document_code'],
];

/** Overrides written for one host name a tier, so that the project still works on another. */
const TIER_NAMES = new Map<string, Tier>([
  ['reasoning', 'reasoning'],
  ['inherit', 'reasoning'],
  ['opus', 'reasoning'],
  ['mid', 'mid'],
  ['sonnet', 'mid'],
  ['fast', 'fast'],
  ['haiku', 'fast'],
]);

export interface ResolvedModel {
  readonly model: string;
  readonly profile: string;
  readonly strategy: string;
  readonly effort: string;
  readonly unknown_agent?: true;
}

export function resolveModel({ tree, project }: ReadContext, agent: string): ResolvedModel {
  const role = agent.replace(/^pan-/, '');
  const known = AGENTS.find(([, , names]) => names.split(' ').includes(role));
  const [baseEffort, budgetTier] = known ?? ['medium', 'mid'];
  const profile = setting(tree, 'model_profile');
  const override = (name: 'model_overrides' | 'effort_overrides'): string | undefined =>
    asText(setting(tree, name)[`pan-${role}`]);

  const chosen = override('model_overrides') ?? (profile === 'budget' || !known ? budgetTier : 'reasoning');
  const tier = TIER_NAMES.get(chosen);
  const effort = profile === 'budget' ? (EFFORTS[EFFORTS.indexOf(baseEffort) - 1] ?? baseEffort) : baseEffort;
  return {
    model: tier ? modelFor(tier, project) : chosen,
    profile,
    strategy: setting(tree, 'routing.strategy'),
    effort: override('effort_overrides') ?? effort,
    ...(!known && { unknown_agent: true }),
  };
}
