import { PanError, UsageError } from '../../../error';
import { type Config, readConfig, writtenValue } from '../../../planning/config';
import { SETTINGS } from '../../../planning/config-keys';
import { isRecord, parseTypedValue, valueAt } from '../../../text/data';
import { setJsonValue } from '../../../text/jsonc-edit';
import { oneWord, textOrEmpty } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

const key = oneWord(
  'text',
  'The setting, with dots between its levels',
  'a name such as workflow.verifier',
  (word) => (/^[^.\s]+(?:\.[^.\s]+){0,16}$/.test(word) ? word : undefined),
);

function newConfig(): string {
  const fallback = (name: keyof typeof SETTINGS): unknown => SETTINGS[name].fallback;
  const config = {
    pan_config_version: 1,
    mode: fallback('mode'),
    model_profile: fallback('model_profile'),
    commit_docs: fallback('commit_docs'),
    workflow: {
      research: fallback('workflow.research'),
      plan_check: fallback('workflow.plan_check'),
      verifier: fallback('workflow.verifier'),
    },
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}

/** The path to write to: a flat dotted key where the file has one, and otherwise its levels. */
function pathFor(config: Config, name: string): string[] {
  const path = name.split('.');
  if (valueAt(config.data, path) === undefined && Object.hasOwn(config.data, name)) return [name];
  const blocked = path
    .slice(0, -1)
    .findIndex((_, index) => !isRecord(valueAt(config.data, path.slice(0, index + 1)) ?? {}));
  // `parallelization` may be a plain switch, which then becomes the `enabled` of its own group.
  if (blocked < 0 || path[0] === 'parallelization') return path;
  const parent = path.slice(0, blocked + 1).join('.');
  throw new PanError('config_conflict', `${parent} holds a value, so it cannot also hold ${name}.`, {
    remedy: `Set ${parent} itself, or remove it from ${config.path}.`,
  });
}

const get = defineVerb({
  name: 'config-get',
  summary: 'Print a setting as config.json holds it',
  effect: 'read',
  args: { key },
  examples: ['config-get workflow.verifier'],
  run({ key: name }, { tree }) {
    const config = readConfig(tree);
    const value = writtenValue(config, name);
    if (value !== undefined) return value;
    throw new UsageError(
      `${name} is not set in ${config.path}.`,
      'Run "pan-tools state load" to see the defaults in force.',
    );
  },
  raw: (value) => (typeof value === 'string' ? value : JSON.stringify(value)),
});

const set = defineVerb({
  name: 'config-set',
  summary: 'Change a setting, and leave the rest of config.json as it is',
  effect: 'write',
  args: { key, value: textOrEmpty('Its new value; true, false, numbers and JSON are parsed') },
  examples: ['config-set workflow.test_command "npm run test:unit"', 'config-set commit_docs false'],
  run({ key: name, value: typed }, { tree }) {
    const config = readConfig(tree);
    const value = parseTypedValue(typed);
    let source = config.source ?? newConfig();
    const { parallelization } = config.data;
    if (name.startsWith('parallelization.') && typeof parallelization === 'boolean') {
      source = setJsonValue(source, ['parallelization'], { enabled: parallelization });
    }
    tree.files.write(config.path, setJsonValue(source, pathFor(config, name), value));
    return { updated: true, key: name, value };
  },
  raw: (result) =>
    `${result.key}=${typeof result.value === 'string' ? result.value : JSON.stringify(result.value)}`,
});

const ensure = defineVerb({
  name: 'config-ensure-section',
  summary: 'Create the planning tree and its config.json, if they are not there',
  effect: 'write',
  tree: 'created',
  examples: ['config-ensure-section'],
  run(_, { tree }) {
    const { path, source } = readConfig(tree);
    if (source !== undefined) return { created: false, reason: 'already_exists', path };
    tree.files.write(path, newConfig());
    return { created: true, path };
  },
  raw: ({ created }) => (created ? 'created' : 'exists'),
});

export const verbs = [get, set, ensure];
