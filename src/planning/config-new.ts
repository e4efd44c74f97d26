import { join } from 'node:path';
import { PanError } from '../error';
import { type Environment, panHome } from '../platform/environment';
import { readText } from '../platform/files';
import type { Data } from '../text/data';
import { type Config, parseConfig } from './config';
import { withSetting } from './config-edit';
import { type SettingName, SETTINGS } from './config-keys';
import { configProblems, settingsWithin } from './config-problems';

/** The settings that people change most, written out so that they can be found. */
const WRITTEN_OUT = [
  'pan_config_version',
  'mode',
  'model_profile',
  'commit_docs',
  'workflow.research',
  'workflow.plan_check',
  'workflow.verifier',
] satisfies SettingName[];

/** A new config.json: PAN's defaults, overlaid with the user's own from defaults.json. */
export function newConfigText(env: Environment): string {
  const settings: [string, Data][] = [
    ...WRITTEN_OUT.map((name): [string, Data] => [name, SETTINGS[name].fallback]),
    ...Object.entries(usersDefaults(env).data).flatMap(([key, value]) => settingsWithin(key, value)),
  ];
  const empty = parseConfig('config.json', '{}\n');
  return settings.reduce((config, [key, value]) => withSetting(config, key, value), empty).source ?? '';
}

function usersDefaults(env: Environment): Config {
  const path = join(panHome(env), 'defaults.json');
  const defaults = parseConfig(path, readText(path));
  const wrong = configProblems(defaults).find(({ kind }) => kind === 'wrong_type');
  if (!wrong) return defaults;
  throw new PanError('config_invalid', `${path}: ${wrong.message}`, {
    remedy: 'Mend that setting, or remove it. Nothing was changed.',
    data: { file: path, key: wrong.key },
  });
}
