// The settings of config.json, with their types and defaults. config-notes.ts says what each is for.
import {
  asBoolean,
  asNumber,
  asRecord,
  asText,
  asTexts,
  type Data,
  type DataRecord,
  isList,
  isRecord,
} from '../text/data';

export interface Setting<T> {
  readonly fallback: T;
  /** What a value must be, for a message: "true or false". */
  readonly expected: string;
  /** Undefined if the value is not of the setting's type. */
  readonly read: (value: Data) => T | undefined;
  /** Every key that holds the setting, the winner first. By default only its own. */
  readonly keys?: readonly string[];
  /** For an object whose keys the user chooses: what each of its values must be. */
  readonly member?: Setting<unknown>;
}

const toggle = (fallback: boolean, ...keys: string[]): Setting<boolean> => ({
  fallback,
  expected: 'true or false',
  read: asBoolean,
  keys: keys.length > 0 ? keys : undefined,
});
const numeric =
  (expected: string, fits: (value: number) => boolean) =>
  <T extends number | null>(fallback: T): Setting<number | T> => ({
    fallback,
    expected,
    read(value) {
      const found = typeof value === 'object' ? undefined : asNumber(value);
      return found !== undefined && fits(found) ? found : undefined;
    },
  });
const amount = numeric('a number, 0 or more', (value) => value >= 0);
const count = numeric('a whole number, 0 or more', (value) => Number.isInteger(value) && value >= 0);
const positive = numeric('a whole number, 1 or more', (value) => Number.isInteger(value) && value > 0);
const share = numeric('a number from 0 to 1', (value) => value >= 0 && value <= 1);
const percent = numeric('a number from 0 to 100', (value) => value >= 0 && value <= 100);
const text = <T extends string | null>(fallback: T, ...keys: string[]): Setting<string | T> => ({
  fallback,
  expected: 'a text',
  read: (value) => (typeof value === 'string' ? value : undefined),
  keys: keys.length > 0 ? keys : undefined,
});
const texts = (): Setting<readonly string[]> => ({
  fallback: [],
  expected: 'a list, such as ["a", "b"]',
  read: (value) => (isList(value) ? asTexts(value) : undefined),
});
const record = (expected: string, member: Setting<unknown>): Setting<DataRecord> => ({
  fallback: {},
  expected,
  member,
  read: (value) => (isRecord(value) ? asRecord(value) : undefined),
});
/** The first choice is the default. */
const choice = <const T extends string>(...choices: [T, ...T[]]): Setting<T> => ({
  fallback: choices[0],
  expected: `one of ${choices.join(', ')}`,
  read: (value) => choices.find((option) => option === asText(value)?.toLowerCase()),
});

export const SETTINGS = {
  pan_config_version: positive(1),
  mode: choice('interactive', 'yolo'),
  depth: choice('standard', 'quick', 'comprehensive'),
  model_profile: choice('balanced', 'quality', 'budget'),
  model_overrides: record('an object of agents and their models', text(null)),
  effort_overrides: record('an object of agents and their efforts', choice('low', 'medium', 'high', 'xhigh')),
  commit_docs: toggle(true, 'commit_docs', 'planning.commit_docs'),
  search_gitignored: toggle(false, 'search_gitignored', 'planning.search_gitignored'),
  branching_strategy: {
    ...choice('none', 'phase', 'milestone'),
    keys: ['branching_strategy', 'git.branching_strategy'],
  },
  phase_branch_template: text(
    'pan/phase-{phase}-{slug}',
    'phase_branch_template',
    'git.phase_branch_template',
  ),
  milestone_branch_template: text(
    'pan/{milestone}-{slug}',
    'milestone_branch_template',
    'git.milestone_branch_template',
  ),
  brave_search: toggle(false),
  build: text(null),
  verification: text(null),
  'parallelization.enabled': toggle(true, 'parallelization.enabled', 'parallelization'),
  'parallelization.max_concurrent_agents': positive(3),
  'parallelization.plan_level': toggle(true),
  'parallelization.task_level': toggle(false),
  'parallelization.skip_checkpoints': toggle(true),
  'parallelization.min_plans_for_parallel': positive(2),
  'workflow.research': toggle(false, 'research', 'workflow.research'),
  'workflow.plan_check': toggle(true, 'plan_checker', 'workflow.plan_check'),
  'workflow.verifier': toggle(true, 'verifier', 'workflow.verifier'),
  'workflow.auto_advance': toggle(false),
  'workflow.ceremony': choice('sized', 'full'),
  'workflow.phase_gate': choice('enforce', 'warn'),
  'workflow.test_command': text(null),
  'workflow.test_file_command': text(null),
  'workflow.test_report': text(null),
  'workflow.test_timeout': positive(600),
  'workflow.mutation_gate': choice('report', 'off', 'gate'),
  'workflow.mutation_floor': share(0.6),
  'workflow.cross_family_review': text(null),
  'workflow.lean_max_requirements': positive(5),
  'workflow.nyquist_validation': toggle(false),
  'workflow.phase_record_compact': toggle(false),
  'workflow.stop_guard': toggle(true),
  'workflow.phase_reports.enabled': toggle(false),
  'workflow.phase_reports.open': toggle(false),
  'workflow.phase_reports.theme': choice('auto', 'light', 'dark'),
  'workflow.phase_reports.index': toggle(true),
  'budget.default_points': positive(50),
  'budget.micro_threshold_tasks': count(3),
  'budget.micro_threshold_files': count(2),
  'budget.enforce': toggle(false),
  'budget.verify_reserve': share(0.15),
  'budget.max_usd_run': amount(null),
  'budget.max_usd_day': amount(null),
  'army.max_spawns': positive(12),
  'army.setup_command': text(null),
  'commit.safety_checks': toggle(true),
  'commit.conventional_types': toggle(true),
  'commit.sensitive_patterns': texts(),
  'execution.default_mode': text('wave_order'),
  'execution.rollback_snapshots': toggle(true),
  'execution.error_pattern_learning': toggle(true),
  'experiment.evaluator.enabled': toggle(false),
  'experiment.evaluator.command': text(null),
  'experiment.evaluator.interval': positive(1),
  'experiment.evaluator.max_checks': count(null),
  'experiment.evaluator.timeout_ms': positive(60_000),
  'routing.strategy': choice('static', 'complexity'),
  'routing.max_escalations': count(1),
  'routing.provider': text('auto'),
  'routing.cascade_quality_gate': toggle(true),
  'routing.complexity_thresholds.downgrade_max': count(2),
  'routing.complexity_thresholds.upgrade_min': count(6),
  'auto.default_category': text(null),
  'auto.default_max_cycles': positive(10),
  'auto.default_total_budget': positive(500),
  'focus.auto_commit': toggle(true),
  'focus.verify_tests': toggle(false),
  'memory.auto_optimize': toggle(true),
  'cost.rates': record('an object of models and their prices', record('an object of prices', amount(0))),
  'cost.phase_budget_usd': amount(20),
  'cost.weekly_limit_stop_pct': percent(90),
  'cache.extra_files': texts(),
  'concurrency.serial_build': toggle(false),
  'hooks.guard': choice('report', 'enforce'),
  'hooks.update_check': toggle(true),
  'gates.confirm_project': toggle(true),
  'gates.confirm_phases': toggle(true),
  'gates.confirm_roadmap': toggle(true),
  'gates.confirm_breakdown': toggle(false),
  'gates.confirm_plan': toggle(false),
  'gates.execute_next_plan': toggle(false),
  'gates.issues_review': toggle(false),
  'gates.confirm_transition': toggle(false),
  'safety.always_confirm_destructive': toggle(true),
  'safety.always_confirm_external_services': toggle(true),
};

export type SettingName = keyof typeof SETTINGS;
export type SettingValue<Name extends SettingName> =
  (typeof SETTINGS)[Name] extends Setting<infer T> ? T : never;
