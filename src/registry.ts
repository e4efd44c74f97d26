import type { VerbSource } from './verb/lookup';
import type { Verb } from './verb/verb';

/**
 * The first word of a verb, and the modules that hold verbs starting with it. Each exports `verbs`. They are
 * loaded on demand and in order, so the everyday ones come first.
 */
const MODULES: Readonly<Record<string, readonly string[]>> = {
  adopt: ['upkeep/adopt-verbs'],
  brief: ['lifecycle/brief/verbs'],
  bus: ['evidence/bus-verbs'],
  cache: ['lifecycle/workbench/context-verbs'],
  codebase: ['lifecycle/codebase/verbs'],
  ci: ['team/ci-verbs'],
  commit: ['repo/commit-verbs'],
  completion: ['upkeep/completion-verbs'],
  confirm: ['lifecycle/next/step-verbs'],
  'config-ensure-section': ['lifecycle/config/verbs'],
  'config-get': ['lifecycle/config/verbs'],
  'config-list': ['lifecycle/config/verbs'],
  'config-set': ['lifecycle/config/verbs'],
  'context-budget': ['lifecycle/workbench/context-verbs'],
  cost: ['telemetry/cost-verbs', 'telemetry/rebuild-verbs'],
  'current-timestamp': ['lifecycle/workbench/small-verbs'],
  dashboard: ['lifecycle/workbench/status-verbs'],
  debug: ['evidence/debug-verbs'],
  deps: ['lifecycle/workbench/status-verbs'],
  'doc-lint': ['evidence/doc-lint-verbs'],
  design: ['lifecycle/prepare/verbs'],
  discuss: ['lifecycle/prepare/verbs'],
  doctor: ['upkeep/doctor-verbs'],
  'drift-check': ['evidence/verify-verbs'],
  'estimate-cost': ['lifecycle/models/estimate-verbs'],
  'find-phase': ['lifecycle/phase/lookup-verbs'],
  findings: ['evidence/findings-verbs'],
  frontmatter: ['lifecycle/frontmatter/verbs'],
  'generate-slug': ['lifecycle/workbench/small-verbs'],
  git: [
    'repo/git-look-verbs',
    'repo/git-ref-verbs',
    'repo/git-stash-verbs',
    'repo/git-remote-verbs',
    'repo/rollback-verbs',
  ],
  help: ['upkeep/about-verbs'],
  'history-digest': ['lifecycle/workbench/digest-verbs'],
  hygiene: ['upkeep/hygiene-verbs'],
  init: [
    'lifecycle/init/phase-verbs',
    'lifecycle/init/project-verbs',
    'lifecycle/milestone/init-verbs',
    'lifecycle/init/session-verbs',
  ],
  links: ['evidence/links-verbs'],
  'list-todos': ['lifecycle/workbench/todo-verbs'],
  map: ['lifecycle/prepare/verbs'],
  memory: ['upkeep/doctor-verbs'],
  merge: ['team/landing-verbs'],
  milestone: ['lifecycle/milestone/verbs', 'lifecycle/milestone/course-verbs'],
  models: ['telemetry/rate-verbs'],
  'next-action': ['lifecycle/next/verbs'],
  optimize: ['telemetry/trace-verbs'],
  patches: ['upkeep/doctor-verbs'],
  phase: [
    'lifecycle/phase/edit-verbs',
    'evidence/gate-verbs',
    'lifecycle/phase/complete-verbs',
    'lifecycle/next/step-verbs',
  ],
  'phase-plan-index': ['lifecycle/phase/lookup-verbs'],
  phases: ['lifecycle/phase/lookup-verbs'],
  plan: ['lifecycle/plan/verbs', 'lifecycle/plan/question-verbs'],
  preflight: ['lifecycle/workbench/status-verbs'],
  preview: ['reports/preview-verbs'],
  progress: ['lifecycle/progress/verbs', 'lifecycle/workbench/status-verbs'],
  quick: ['lifecycle/quick/verbs'],
  report: ['reports/report-verbs'],
  requirements: ['lifecycle/roadmap/requirements-verbs', 'lifecycle/course/requirement-verbs'],
  research: ['evidence/research-verbs', 'lifecycle/prepare/verbs'],
  'resolve-model': ['lifecycle/models/verbs'],
  retro: ['lifecycle/retro/verbs'],
  review: ['evidence/review-verbs'],
  'review-deep': ['evidence/review-verbs'],
  roadmap: [
    'lifecycle/roadmap/read-verbs',
    'lifecycle/roadmap/write-verbs',
    'lifecycle/roadmap/compact-verbs',
    'lifecycle/course/phase-verbs',
  ],
  'rollback-snapshot': ['repo/rollback-verbs'],
  scaffold: ['lifecycle/workbench/scaffold-verbs'],
  session: ['lifecycle/session/verbs'],
  show: ['lifecycle/brief/verbs'],
  size: ['lifecycle/sizing/verbs'],
  standards: ['lifecycle/standards/verbs'],
  state: [
    'lifecycle/state/read-verbs',
    'lifecycle/state/position-verbs',
    'lifecycle/state/log-verbs',
    'lifecycle/state/section-verbs',
  ],
  'state-snapshot': ['lifecycle/state/read-verbs'],
  'summary-extract': ['lifecycle/workbench/digest-verbs'],
  template: ['lifecycle/workbench/scaffold-verbs'],
  test: ['evidence/test-verbs'],
  todo: ['lifecycle/workbench/todo-verbs'],
  uat: ['evidence/uat-verbs'],
  undo: ['upkeep/undo-verbs'],
  update: ['upkeep/doctor-verbs'],
  usage: ['telemetry/census-verbs'],
  validate: ['upkeep/health-verbs', 'upkeep/doctor-verbs'],
  verify: ['evidence/verify-verbs'],
  'verify-path-exists': ['lifecycle/workbench/small-verbs'],
  'verify-summary': ['evidence/verify-verbs'],
  version: ['upkeep/about-verbs'],
  websearch: ['lifecycle/search/verbs'],
  worktree: ['repo/worktree-verbs', 'team/landing-verbs'],
};

function load(module: string): readonly Verb[] {
  return (require(`./features/${module}`) as { verbs: readonly Verb[] }).verbs;
}

export const registry: VerbSource = {
  *startingWith(word) {
    for (const module of Object.hasOwn(MODULES, word) ? (MODULES[word] ?? []) : []) yield load(module);
  },
  all() {
    const modules = new Set(Object.values(MODULES).flat());
    return [...modules].flatMap(load).sort((a, b) => (a.name < b.name ? -1 : 1));
  },
};
