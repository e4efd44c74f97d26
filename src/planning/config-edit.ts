// Changes one setting in the text of config.json.
import { PanError } from '../error';
import { type Data, isRecord, valueAt } from '../text/data';
import { setJsonValue } from '../text/jsonc-edit';
import { type Config, parseConfig } from './config';
import { isGroup, locateKey } from './config-problems';

/** Every spelling that the file has gets the value, or an older one would overrule the new. */
export function withSetting(config: Config, key: string, value: Data): Config {
  const others = (locateKey(key).setting?.keys ?? []).filter((other) => holdsValue(config, other));
  // `parallelization` is a switch or a group, and the file's own form is kept where it will do.
  const isOtherForm = key.startsWith('parallelization') && others.length > 0;
  const own = key === 'parallelization' && isRecord(config.data[key]) ? `${key}.enabled` : key;
  const keys = new Set([...others, ...(isOtherForm ? [] : [own])]);
  return [...keys].reduce((edited, each) => withKey(edited, each, value), config);
}

/** What the file holds under one spelling: nested or, as GSD writes it, flat. */
export function heldValue({ data }: Config, key: string): Data | undefined {
  const nested = valueAt(data, locateKey(key).path);
  return nested === undefined ? valueAt(data, [key]) : nested;
}

function holdsValue(config: Config, key: string): boolean {
  const value = heldValue(config, key);
  return value !== undefined && !(isGroup(key) && isRecord(value));
}

function withKey(config: Config, key: string, value: Data): Config {
  const { data } = config;
  const { path } = locateKey(key);
  const isFlat = valueAt(data, path) === undefined && Object.hasOwn(data, key);
  let source = config.source ?? '{}\n';
  for (let depth = 1; depth < path.length && !isFlat; depth++) {
    const [parent, held] = [path.slice(0, depth).join('.'), valueAt(data, path.slice(0, depth)) ?? {}];
    if (isRecord(held)) continue;
    if (parent !== 'parallelization') {
      throw new PanError('config_conflict', `${parent} holds a value, so it cannot also hold ${key}.`, {
        remedy: `Set ${parent} to null first, or remove it from ${config.path}.`,
      });
    }
    source = setJsonValue(source, [parent], { enabled: held });
  }
  return parseConfig(config.path, setJsonValue(source, isFlat ? [key] : path, value));
}
