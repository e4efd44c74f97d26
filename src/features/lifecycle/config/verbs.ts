import { PanError, UsageError } from '../../../error';
import { type Config, parseConfig, readConfig, settingIn } from '../../../planning/config';
import { heldValue, withSetting } from '../../../planning/config-edit';
import { SETTINGS } from '../../../planning/config-keys';
import { newConfigText } from '../../../planning/config-new';
import { settingNotes } from '../../../planning/config-notes';
import {
  configProblems,
  isGroup,
  locateKey,
  settingsWithin,
  valueProblems,
} from '../../../planning/config-problems';
import { type Data, isRecord, parseTypedValue } from '../../../text/data';
import { aligned } from '../../../text/wording';
import { oneWord, textOrEmpty } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

const key = oneWord(
  'text',
  'The setting, with dots between its levels',
  'a name such as workflow.verifier',
  (word) => (/^[^.\s]+(?:\.[^.\s]+){0,16}$/.test(word) ? word : undefined),
);

const shown = (value: Data): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A word is read as its setting's type: `true` is a command to one setting, and `yes` a switch to another. */
function typedAs(name: string, typed: string): Data {
  const parsed = parseTypedValue(typed);
  const { setting } = locateKey(name);
  if (!setting || parsed === null || isRecord(parsed)) return parsed;
  return (setting.read(parsed) ?? setting.read(typed) ?? parsed) as Data;
}

/** A key that is in the file already may be another tool's, so it can be changed though PAN does not know it. */
function refuseBadValue(config: Config, name: string, value: Data): void {
  const [problem] = valueProblems(name, value);
  if (!problem || (problem.kind === 'unknown' && heldValue(config, name) !== undefined)) return;
  const isUnknown = problem.kind === 'unknown';
  throw new PanError(isUnknown ? 'unknown_setting' : 'wrong_type', problem.message, {
    remedy: isUnknown
      ? 'Run "pan-tools config-list --raw" to see the settings. A key of your own must start with "x-".'
      : 'Give such a value, or null for the default.',
    data: { updated: false, key: problem.key },
  });
}

const get = defineVerb({
  name: 'config-get',
  summary: 'Print a setting that config.json holds, under whichever of its spellings is in force',
  effect: 'read',
  args: { key },
  examples: ['config-get workflow.verifier'],
  run({ key: name }, { tree }) {
    const config = readConfig(tree);
    const spellings = isGroup(name) ? [] : (locateKey(name).setting?.keys ?? []);
    const inForce = spellings
      .map((other) => heldValue(config, other) ?? null)
      .find((held) => typeof held !== 'object');
    const value = inForce ?? heldValue(config, name);
    if (value !== undefined) return value;
    throw new UsageError(
      `${name} is not set in ${config.path}.`,
      'Run "pan-tools config-list --raw" to see the defaults in force.',
    );
  },
  raw: shown,
});

const set = defineVerb({
  name: 'config-set',
  summary: 'Check a setting and change it, leaving the rest of config.json as it is',
  effect: 'write',
  args: { key, value: textOrEmpty('Its new value; lists and objects are JSON, and null means the default') },
  examples: ['config-set workflow.test_command "npm run test:unit"', 'config-set commit_docs false'],
  run({ key: name, value: typed }, { tree, env }) {
    const written = readConfig(tree);
    let config = written.source === undefined ? parseConfig(written.path, newConfigText(env)) : written;
    const value = typedAs(name, typed);
    for (const [inner, innerValue] of settingsWithin(name, value)) {
      refuseBadValue(config, inner, innerValue);
      config = withSetting(config, inner, innerValue);
    }
    tree.files.write(config.path, config.source ?? '');
    return { updated: true, key: name, value };
  },
  raw: (result) => `${result.key}=${shown(result.value)}`,
});

const list = defineVerb({
  name: 'config-list',
  summary: 'List every setting, with its value in force and what it is for',
  effect: 'read',
  tree: 'optional',
  examples: ['config-list --raw'],
  run(_, { tree, notify }) {
    const config = readConfig(tree);
    for (const { kind, message } of configProblems(config))
      if (kind === 'wrong_type') notify(`${config.path}: ${message} It is ignored.`);
    const settings = settingNotes().map(({ name, summary, use }) => {
      const { fallback, expected } = SETTINGS[name];
      return { key: name, value: settingIn(config, name), default: fallback, expected, use, summary };
    });
    return { path: config.path, settings };
  },
  raw: ({ settings }) =>
    aligned(settings.map((setting) => [setting.key, shown(setting.value), setting.use, setting.summary])),
});

const ensure = defineVerb({
  name: 'config-ensure-section',
  summary: 'Create the planning tree and its config.json, with your defaults.json, if they are not there',
  effect: 'write',
  tree: 'created',
  examples: ['config-ensure-section'],
  run(_, { tree, env }) {
    const { path, source } = readConfig(tree);
    if (source !== undefined) return { created: false, reason: 'already_exists', path };
    tree.files.write(path, newConfigText(env));
    return { created: true, path };
  },
  raw: ({ created }) => (created ? 'created' : 'exists'),
});

export const verbs = [get, set, list, ensure];
