// What each setting is for, grouped by what comes of setting it.
import type { SettingName } from './config-keys';

/** `acts`: it changes what PAN does. `reported`: verbs hand it on to scripts. `reserved`: only checked. */
export type SettingUse = 'acts' | 'reported' | 'reserved';

const ACTS = {
  mode: '`yolo` turns off every `gates.*` question',
  depth: 'How finely the roadmapper cuts the work into phases',
  model_profile: 'Which tier of model each agent runs on',
  model_overrides: 'A model or a tier for one agent, such as `pan-planner`',
  effort_overrides: 'The reasoning effort of one agent',
  commit_docs: 'Commit the planning files',
  'parallelization.enabled': 'Run the independent plans of a wave at once',
  'parallelization.max_concurrent_agents': 'The most executors that run at once',
  'workflow.research': 'Research a phase before planning it',
  'workflow.plan_check': 'Have plans checked before they are executed',
  'workflow.verifier': 'Have a phase verified against its goal',
  'workflow.ceremony': '`full` gives even a small phase every step',
  'workflow.phase_gate': 'Whether the gate refuses to close a phase, or only warns',
  'workflow.test_command': 'The command that runs the tests, in place of the detected one',
  'workflow.test_file_command': 'The command that runs one test file, with `{file}` for its path',
  'workflow.test_report': 'Where the test command writes JUnit XML',
  'workflow.test_timeout': 'Seconds after which a test suite is ended',
  'workflow.mutation_gate': 'Whether a low mutation score is reported, ignored or refused',
  'workflow.mutation_floor': 'The lowest mutation score that passes',
  'workflow.cross_family_review': 'The host that gives a second review',
  'commit.safety_checks': 'Refuse to commit secrets and unexpected deletions',
  'commit.conventional_types': 'Let `--type` put a prefix such as `feat:` on a commit subject',
  'commit.sensitive_patterns': 'Regular expressions for further paths that must not be committed',
  'cost.rates': 'Dollars per million tokens, by model: `input`, `output`, `cache_read`, `cache_write`',
  'cost.phase_budget_usd': 'The dollars that one phase may cost; 0 sets no budget',
  'cost.weekly_limit_stop_pct': 'The percentage of the weekly limit at which runs stop; 0 never stops them',
  'cache.extra_files': 'Further files to count in the context that agents read again and again',
  build: 'The command that builds the project',
  branching_strategy: 'Build each phase, or each milestone, on a branch of its own',
  phase_branch_template: "The name of a phase's branch, with `{phase}` and `{slug}`",
  milestone_branch_template: "The name of a milestone's branch, with `{milestone}` and `{slug}`",
  'workflow.auto_advance': 'Go on from planning to building, and from phase to phase',
  'workflow.stop_guard': 'Keep an automatic run from stopping while work is left',
  'hooks.guard': 'Whether the guard hook reports a risky call or blocks it',
  'hooks.update_check': "Ask the install's source, once a day, whether it has a newer version",
  'workflow.nyquist_validation': 'Map each requirement to a test before planning',
  'workflow.phase_record_compact': 'Write a one-page record of each phase when it closes',
  'gates.confirm_project': 'Ask whether new requirements are right',
  'gates.confirm_phases': 'Ask whether new phases are cut and ordered well',
  'gates.confirm_roadmap': "Ask whether new phases' success criteria are right",
  'gates.confirm_breakdown': "Ask about a phase's division into plans before it is built",
  'gates.confirm_plan': 'Ask before executing a plan',
  'gates.execute_next_plan': 'Ask before going on to the next plan',
  'gates.issues_review': "Ask about a plan's deviations and open questions before going on",
  'gates.confirm_transition': 'Ask before advancing to the next phase by itself',
  'safety.always_confirm_destructive':
    'Ask before destroying data, removing a phase or archiving folders, even in `yolo` mode',
  'safety.always_confirm_external_services':
    'Have executors ask before they spend money or change an outside service, even in `yolo` mode',
  'workflow.lean_max_requirements': 'The most requirements in one plan of a lean phase',
  'routing.strategy': 'Choose models by profile alone, or by the complexity of the work',
  'routing.max_escalations': 'How often failed work may move up a tier',
  'routing.provider':
    'Whose models the tiers name: `auto`, `anthropic`, `openai` or `google`. Any other uses no cheaper model',
  'routing.cascade_quality_gate': 'Never route a judge down to a cheaper model',
  'routing.complexity_thresholds.downgrade_max': 'The highest complexity that moves work down a tier',
  'routing.complexity_thresholds.upgrade_min': 'The lowest complexity that moves work up a tier',
  search_gitignored: 'Include ignored files when surveying the code',
  'budget.max_usd_run': 'The most dollars that one unattended run may spend',
  'budget.max_usd_day': 'The most dollars that unattended runs may spend in a day (UTC)',
  'experiment.evaluator.enabled': "In an experiment, let a model say when its idea's `evaluator_goal` is met",
  'experiment.evaluator.command': "A program to ask instead of the experiment's host",
  'experiment.evaluator.interval': 'How many sessions pass between two checks',
  'experiment.evaluator.max_checks': "The most checks in a run; unset, the run's cap on sessions",
  'experiment.evaluator.timeout_ms': 'The longest that one check may take',
  'auto.default_category': 'The category of a focus run that names none',
  'auto.default_max_cycles': 'The most cycles in a focus run',
  'auto.default_total_budget': 'The points of a whole focus run',
  'budget.enforce': 'Stop a focus run at its points budget, rather than warn',
  'budget.verify_reserve': 'The share of that budget which new work may not use',
  'focus.auto_commit': 'Commit the records of a focus run as it goes',
  'focus.verify_tests': 'Run the tests after a focus cycle even if a script gives their count',
  'concurrency.serial_build': 'Let only one agent build at a time',
  verification: 'The command that verifies a focus run in a clean copy',
  'budget.default_points': 'The points of work in one phase, or in a focus batch',
  brave_search: 'Let researchers use Brave Search',
  'workflow.phase_reports.enabled': 'Write an HTML report when a phase closes',
  'workflow.phase_reports.open': 'Open that report in a browser',
  'workflow.phase_reports.theme': 'The colours of that report',
  'workflow.phase_reports.index': 'Keep an index of the reports',
  'army.max_spawns': 'The most agents that one run of the army starts for one phase',
  'army.setup_command': "What installs the project's dependencies in a campaign's new worktree",
  'execution.rollback_snapshots': 'Tag the commit at which a phase begins',
  'memory.auto_optimize':
    "Run `memory optimize` when a phase is completed, and hold each agent's memory to 500 entries",
};

const REPORTED = {
  'budget.micro_threshold_tasks': 'The most tasks in a plan that counts as small',
  'budget.micro_threshold_files': 'The most files in a plan that counts as small',
  'execution.default_mode': 'The order in which plans are executed',
};

const RESERVED: Record<Exclude<SettingName, keyof typeof ACTS | keyof typeof REPORTED>, string> = {
  pan_config_version: "The version of this file's format",
  'parallelization.plan_level': 'Run plans side by side',
  'parallelization.task_level': "Run one plan's tasks side by side",
  'parallelization.skip_checkpoints': 'Pass over checkpoints in parallel runs',
  'parallelization.min_plans_for_parallel': 'The fewest plans worth running side by side',
  'execution.error_pattern_learning': 'Record errors that recur',
};

export interface SettingNote {
  readonly name: SettingName;
  readonly summary: string;
  readonly use: SettingUse;
}

export function settingNotes(): SettingNote[] {
  return Object.entries({ acts: ACTS, reported: REPORTED, reserved: RESERVED }).flatMap(([use, notes]) =>
    Object.entries(notes).map(([name, summary]) => ({ name, summary, use }) as SettingNote),
  );
}
