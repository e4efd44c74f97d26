// The settings of config.json, with their types and defaults.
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
}

const toggle = (fallback: boolean, ...keys: string[]): Setting<boolean> => ({
  fallback,
  expected: 'true or false',
  read: asBoolean,
  keys: keys.length > 0 ? keys : undefined,
});
const number = (fallback: number): Setting<number> => ({ fallback, expected: 'a number', read: asNumber });
const text = <T extends string | null>(fallback: T, ...keys: string[]): Setting<string | T> => ({
  fallback,
  expected: 'a text',
  read: (value) => (typeof value === 'string' ? value : undefined),
  keys: keys.length > 0 ? keys : undefined,
});
const texts = (): Setting<readonly string[]> => ({
  fallback: [],
  expected: 'a list',
  read: (value) => (isList(value) ? asTexts(value) : undefined),
});
const record = (): Setting<DataRecord> => ({
  fallback: {},
  expected: 'an object',
  read: (value) => (isRecord(value) ? asRecord(value) : undefined),
});
/** The first choice is the default. */
const choice = <const T extends string>(...choices: [T, ...T[]]): Setting<T> => ({
  fallback: choices[0],
  expected: `one of ${choices.join(', ')}`,
  read: (value) => choices.find((option) => option === asText(value)?.toLowerCase()),
});

export const SETTINGS = {
  mode: choice('interactive', 'yolo'),
  depth: choice('standard', 'quick', 'comprehensive'),
  model_profile: choice('balanced', 'quality', 'budget'),
  model_overrides: record(),
  effort_overrides: record(),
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
  'parallelization.enabled': toggle(true, 'parallelization.enabled', 'parallelization'),
  'parallelization.max_concurrent_agents': number(3),
  'workflow.research': toggle(false, 'research', 'workflow.research'),
  'workflow.plan_check': toggle(true, 'plan_checker', 'workflow.plan_check'),
  'workflow.verifier': toggle(true, 'verifier', 'workflow.verifier'),
  'workflow.auto_advance': toggle(false),
  'workflow.ceremony': choice('sized', 'full'),
  'workflow.phase_gate': choice('enforce', 'warn'),
  'workflow.test_command': text(null),
  'workflow.test_file_command': text(null),
  'workflow.mutation_gate': choice('report', 'off', 'gate'),
  'workflow.mutation_floor': number(0.6),
  'workflow.cross_family_review': text(null),
  'budget.default_points': number(50),
  'budget.micro_threshold_tasks': number(3),
  'budget.micro_threshold_files': number(2),
  'commit.safety_checks': toggle(true),
  'commit.conventional_types': toggle(true),
  'commit.sensitive_patterns': texts(),
  'execution.default_mode': text('wave_order'),
  'routing.strategy': choice('static', 'complexity'),
  'routing.max_escalations': number(1),
};

export type SettingName = keyof typeof SETTINGS;
export type SettingValue<Name extends SettingName> =
  (typeof SETTINGS)[Name] extends Setting<infer T> ? T : never;
