// Which model an agent runs on, and how hard it thinks.
import { setting } from '../../../planning/config';
import type { SettingValue } from '../../../planning/config-keys';
import type { Tree } from '../../../planning/tree';
import { modelFor } from '../../../hosts/models';
import { asText } from '../../../text/data';
import type { ReadContext } from '../../../verb/context';

export type Tier = Parameters<typeof modelFor>[0];
export type Profile = SettingValue<'model_profile'>;

/** Both from the least to the most. */
export const TIERS: readonly Tier[] = ['fast', 'mid', 'reasoning'];
export const EFFORTS = ['low', 'medium', 'high', 'xhigh'] as const;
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

/** An agent's tier and effort. What an override has pinned, routing leaves alone. */
export interface Choice {
  readonly profile: Profile;
  readonly tier: Tier;
  /** A model that an override names, in place of the tier's. */
  readonly model: string | undefined;
  readonly effort: Effort;
  /** What the installed agent asks its host for. Undefined for an agent that is not ours. */
  readonly usualEffort: Effort | undefined;
  readonly isModelPinned: boolean;
  readonly isEffortPinned: boolean;
}

export function tierNamed(name: string | undefined): Tier | undefined {
  return TIER_NAMES.get(name?.toLowerCase() ?? '');
}

export function profileChoice(tree: Tree, role: string, profile = setting(tree, 'model_profile')): Choice {
  const known = AGENTS.find(([, , names]) => names.split(' ').includes(role));
  const [usual, budgetTier] = known ?? ['medium', 'mid'];
  const [model, effort] = (['model_overrides', 'effort_overrides'] as const).map((name) =>
    asText(setting(tree, name)[`pan-${role}`] ?? setting(tree, name)[role]),
  );
  const pinned = EFFORTS.find((level) => level === effort?.toLowerCase());
  return {
    profile,
    tier: tierNamed(model) ?? (profile === 'budget' || !known ? budgetTier : 'reasoning'),
    model: tierNamed(model) ? undefined : model,
    effort: pinned ?? (profile === 'budget' ? EFFORTS[EFFORTS.indexOf(usual) - 1] : undefined) ?? usual,
    usualEffort: known && usual,
    isModelPinned: model !== undefined,
    isEffortPinned: pinned !== undefined,
  };
}

export function describeChoice({ tree, project }: ReadContext, choice: Choice): ResolvedModel {
  return {
    model: choice.model ?? modelFor(choice.tier, project, setting(tree, 'routing.provider')),
    profile: choice.profile,
    strategy: setting(tree, 'routing.strategy'),
    effort: choice.effort,
    ...(!choice.usualEffort && { unknown_agent: true }),
  };
}

/** By the profile and the overrides alone. */
export function resolveModel(context: ReadContext, agent: string): ResolvedModel {
  return describeChoice(context, profileChoice(context.tree, agent.replace(/^pan-/, '')));
}
