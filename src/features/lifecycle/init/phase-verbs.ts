import { posix } from 'node:path';
import { setting } from '../../../planning/config';
import { findPhaseFile } from '../../../planning/phase-folders';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { findPhase, type Phase, phaseDir } from '../../../planning/phases';
import { readPlan } from '../../../planning/plan';
import type { Tree } from '../../../planning/tree';
import { integer, optional, phaseId, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { TIER_POINTS, tierOf } from '../plan/points';
import {
  branchName,
  configFacts,
  documentFacts,
  type Facts,
  milestoneFacts,
  modelFacts,
  phaseFacts,
  rootFacts,
} from './facts';

const args = { phase: phaseId('The phase') };

function phaseFileFacts(tree: Tree, phase: Phase | undefined): Facts {
  const [context, research, verification, uat] = ['context', 'research', 'verification', 'uat'].map((kind) =>
    findPhaseFile(tree, phase?.folder, kind),
  );
  return {
    ...rootFacts(tree),
    ...phaseFacts(phase),
    padded_phase: phase?.padded ?? null,
    expected_phase_dir: phase ? phaseDir(tree, phase) : null,
    has_context: context !== undefined,
    has_research: research !== undefined,
    has_verification: verification !== undefined,
    has_plans: Boolean(phase?.plans.length),
    plan_count: phase?.plans.length ?? 0,
    planning_exists: tree.exists,
    ...documentFacts(tree, 'state', 'roadmap', 'requirements'),
    context_path: context,
    research_path: research,
    verification_path: verification,
    uat_path: uat,
  };
}

function requirementFacts(tree: Tree, phase: Phase | undefined): Facts {
  return { phase_req_ids: (phase && phaseRequirementIds(tree, phase).join(', ')) || null };
}

function branchFacts(tree: Tree, phase: Phase | undefined): Facts {
  const strategy = setting(tree, 'branching_strategy');
  const templates = {
    phase: setting(tree, 'phase_branch_template'),
    milestone: setting(tree, 'milestone_branch_template'),
  };
  const { milestone_version: version, milestone_slug: milestoneSlug } = milestoneFacts(tree);
  const [number, slug] = strategy === 'phase' ? [phase?.padded, phase?.slug] : [version, milestoneSlug];
  return {
    branching_strategy: strategy,
    phase_branch_template: templates.phase,
    milestone_branch_template: templates.milestone,
    branch_name: strategy !== 'none' && number ? branchName(tree, strategy, number, slug) : null,
  };
}

const phaseOp = defineVerb({
  name: 'init phase-op',
  summary: 'Print what a script needs to work on one phase',
  effect: 'read',
  tree: 'optional',
  args,
  examples: ['init phase-op 2'],
  run: ({ phase }, { tree }) => ({
    ...phaseFileFacts(tree, findPhase(tree, phase)),
    brave_search: setting(tree, 'brave_search'),
  }),
});

const planPhase = defineVerb({
  name: 'init plan-phase',
  summary: 'Print what a script needs to plan a phase',
  effect: 'read',
  tree: 'optional',
  args,
  examples: ['init plan-phase 2'],
  run({ phase: id }, context) {
    const { tree } = context;
    const phase = findPhase(tree, id);
    return {
      ...phaseFileFacts(tree, phase),
      ...requirementFacts(tree, phase),
      ...modelFacts(context, { researcher: 'phase-researcher', planner: 'planner', checker: 'plan-checker' }),
      research_enabled: setting(tree, 'workflow.research'),
      plan_checker_enabled: setting(tree, 'workflow.plan_check'),
    };
  },
});

const executePhase = defineVerb({
  name: 'init execute-phase',
  summary: 'Print what a script needs to execute a phase',
  effect: 'read',
  tree: 'optional',
  args,
  flags: {
    budget: optional(integer('The points that the phase may cost', 1)),
    dryRun: toggle('Echoed as dry_run, for the script to act on'),
  },
  examples: ['init execute-phase 2'],
  run({ phase: id, budget, dryRun }, context) {
    const { tree } = context;
    const phase = findPhase(tree, id);
    const { plans = [], summaries = [] } = phase ?? {};
    const incomplete = plans.filter(({ summaryPath }) => !summaryPath);
    const tiers = incomplete.map(({ path }) => tierOf(tree, readPlan(tree, path)));
    const estimate = tiers.reduce((sum, tier) => sum + TIER_POINTS[tier], 0);
    const allowed = budget ?? setting(tree, 'budget.default_points');
    return {
      ...rootFacts(tree),
      ...phaseFacts(phase),
      ...requirementFacts(tree, phase),
      ...modelFacts(context, { executor: 'executor', verifier: 'verifier', reviewer: 'reviewer' }),
      ...branchFacts(tree, phase),
      ...milestoneFacts(tree),
      ...documentFacts(tree, 'state', 'roadmap'),
      ...configFacts(tree),
      parallelization: setting(tree, 'parallelization.enabled'),
      verifier_enabled: setting(tree, 'workflow.verifier'),
      plans: plans.map(({ path }) => posix.basename(path)),
      summaries: summaries.map((path) => posix.basename(path)),
      incomplete_plans: incomplete.map(({ path }) => posix.basename(path)),
      plan_count: plans.length,
      incomplete_count: incomplete.length,
      plans_by_tier: Object.fromEntries(
        Object.keys(TIER_POINTS).map((name) => [name, tiers.filter((tier) => tier === name).length]),
      ),
      total_budget_points: allowed,
      estimated_points: estimate,
      budget_exceeded: estimate > allowed,
      execution_mode: setting(tree, 'execution.default_mode'),
      dry_run: dryRun,
      rollback_tag: null,
    };
  },
});

export const verbs = [phaseOp, planPhase, executePhase];
