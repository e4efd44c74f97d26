import { leadingPhaseId } from '../../../planning/phase-id';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { oneWord, optional } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { dashboardOf, dashboardView } from './dashboard';
import { checkDependencies } from './dependencies';
import { preflightChecks } from './preflight';
import { progressHealth } from './progress-health';

const dashboard = defineVerb({
  name: 'dashboard',
  summary: "Print the project's milestone, phase, progress and blockers at a glance",
  effect: 'read',
  examples: ['dashboard --raw'],
  run: (_, { tree }) => dashboardOf(tree),
  view: dashboardView,
});

const preflight = defineVerb({
  name: 'preflight',
  summary: 'Check that nothing stands in the way of starting work',
  effect: 'read',
  args: {
    target: optional(
      oneWord(
        'text',
        'A phase to check as well, or "batch" for a focus batch',
        'a phase number, or "batch"',
        (word) => (word === 'batch' ? ('batch' as const) : leadingPhaseId(word)),
      ),
    ),
  },
  examples: ['preflight', 'preflight 2 --gate'],
  run({ target }, context) {
    const checks = preflightChecks(context, target);
    const blockers = checks.flatMap(({ passed, detail }) => (passed ? [] : detail));
    return {
      ready: blockers.length === 0,
      target: target ?? null,
      checks,
      blockers,
      passed: checks.length - blockers.length,
      total: checks.length,
    };
  },
  passes: ({ ready }) => ready,
  raw: ({ ready }) => (ready ? 'ready' : 'blocked'),
});

const dependencies = defineVerb({
  name: 'deps validate',
  summary: 'Check that open phases depend on phases that exist, in no circle, and that nothing is orphaned',
  effect: 'read',
  examples: ['deps validate --raw'],
  run(_, { tree }) {
    requireRoadmap(tree);
    return checkDependencies(tree);
  },
  passes: ({ valid }) => valid,
  raw: ({ valid, issues }) =>
    [valid ? 'valid' : 'invalid', ...issues.map(({ severity, message }) => `${severity}: ${message}`)].join(
      '\n',
    ),
});

const health = defineVerb({
  name: 'progress health',
  summary:
    'Grade the milestone by its progress (40%), the room left in the context and plans left behind (30% each)',
  effect: 'read',
  examples: ['progress health --raw'],
  run: (_, { tree }) => progressHealth(tree),
  raw: ({ grade, composite, progress, context, staleness }) =>
    `${grade} (${composite}/100): progress ${progress.score}, context ${context.score}, staleness ${staleness.score}`,
});

export const verbs = [dashboard, preflight, dependencies, health];
