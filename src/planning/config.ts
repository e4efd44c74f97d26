import { PanError } from '../error';
import { type Data, type DataRecord, isRecord, valueAt } from '../text/data';
import { ParseError, parseJsonc } from '../text/jsonc';
import { type Setting, type SettingName, SETTINGS, type SettingValue } from './config-keys';
import { refuseConflictedData } from './document';
import type { Tree } from './tree';

export interface Config {
  readonly path: string;
  /** Undefined if there is no such file, in which case every setting has its default. */
  readonly source: string | undefined;
  readonly data: DataRecord;
}

const loadConfig = (tree: Tree): Config => {
  const path = tree.path('config.json');
  return parseConfig(path, tree.files.text(path));
};

/** A config that does not parse is an error: running on defaults would ignore what the user chose. */
export function readConfig(tree: Tree): Config {
  return tree.cached(loadConfig);
}

export function parseConfig(path: string, source: string | undefined): Config {
  if (source === undefined) return { path, source, data: {} };
  try {
    if (!source.trim()) throw new ParseError('the file is empty, and needs at least "{}"', 1);
    const { value } = parseJsonc(source);
    if (!isRecord(value)) throw new ParseError('expected an object in braces', 1);
    return { path, source, data: value };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    refuseConflictedData(path, source);
    throw new PanError('config_invalid', `${path}, line ${error.line}: ${error.message}.`, {
      remedy: 'Mend that line, or the one before it. Nothing was changed.',
      data: { file: path, line: error.line },
    });
  }
}

/** What the file itself holds under a dotted key, nested or, as GSD writes it, flat. */
export function writtenValue({ data }: Config, key: string): Data | undefined {
  return valueAt(data, key.split('.')) ?? valueAt(data, [key]);
}

/** A setting's value, or its default if it is unset or of the wrong type. */
export function settingIn<Name extends SettingName>(config: Config, name: Name): SettingValue<Name> {
  const { keys = [name], read, fallback } = SETTINGS[name] as Setting<SettingValue<Name>>;
  return (
    keys.map((key) => read(writtenValue(config, key) ?? null)).find((value) => value !== undefined) ??
    fallback
  );
}

export function setting<Name extends SettingName>(tree: Tree, name: Name): SettingValue<Name> {
  return settingIn(readConfig(tree), name);
}

/** How many agents may work at once. */
export function agentLimit(tree: Tree): number {
  return setting(tree, 'parallelization.enabled')
    ? Math.max(1, setting(tree, 'parallelization.max_concurrent_agents'))
    : 1;
}
