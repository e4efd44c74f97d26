import { type Config, settingIn, writtenValue } from '../../../planning/config';
import { type SettingName, SETTINGS } from '../../../planning/config-keys';
import { asRecord, type DataRecord, withValueAt } from '../../../text/data';

const GROUPS = ['budget', 'commit', 'execution', 'routing', 'focus', 'cost', 'cache', 'memory', 'workflow'];

/** The settings in force, under the flat names that scripts read from `state load`. */
export function flattenedConfig(config: Config): DataRecord {
  const group = (name: string): DataRecord => asRecord(writtenValue(config, name));
  return {
    model_profile: settingIn(config, 'model_profile'),
    commit_docs: settingIn(config, 'commit_docs'),
    search_gitignored: settingIn(config, 'search_gitignored'),
    branching_strategy: settingIn(config, 'branching_strategy'),
    phase_branch_template: settingIn(config, 'phase_branch_template'),
    milestone_branch_template: settingIn(config, 'milestone_branch_template'),
    research: settingIn(config, 'workflow.research'),
    plan_checker: settingIn(config, 'workflow.plan_check'),
    verifier: settingIn(config, 'workflow.verifier'),
    parallelization: settingIn(config, 'parallelization.enabled'),
    brave_search: settingIn(config, 'brave_search'),
    model_overrides: settingIn(config, 'model_overrides'),
    effort_overrides: settingIn(config, 'effort_overrides'),
    ...Object.fromEntries(GROUPS.map((name) => [name, { ...defaultsOf(config, name), ...group(name) }])),
  };
}

function defaultsOf(config: Config, group: string): DataRecord {
  const names = (Object.keys(SETTINGS) as SettingName[]).filter((name) => name.startsWith(`${group}.`));
  return names.reduce<DataRecord>(
    (all, name) => asRecord(withValueAt(all, name.split('.').slice(1), settingIn(config, name))),
    {},
  );
}
