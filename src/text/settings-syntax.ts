// JSON and TOML behind one face, chosen by the file's name.
import type { Data } from './data';
import type { Span } from './edits';
import { ParseError, nodeAt, parseJsonc } from './jsonc';
import { type JsonPath, removeJsonValue, setJsonValue } from './jsonc-edit';
import { parseToml } from './toml';
import { removeTomlValue, setTomlValue } from './toml-edit';

export interface SettingsSyntax {
  /** A file with no settings. */
  readonly blank: string;
  /** Throws a ParseError that names the line. */
  readonly parse: (source: string) => Data;
  readonly set: (source: string, path: JsonPath, value: Data) => string;
  readonly remove: (source: string, path: JsonPath) => string;
  /** Where the brackets of a list or object stand, if editing can change the space between them. */
  readonly brackets: (source: string, path: JsonPath) => Span | undefined;
}

const JSONC: SettingsSyntax = {
  blank: '{}\n',
  parse: (source) => parseJsonc(source).value,
  set: setJsonValue,
  remove: removeJsonValue,
  brackets: (source, path) => nodeAt(parseJsonc(source), path),
};

const TOML: SettingsSyntax = {
  blank: '',
  parse: (source) => parseToml(source).value,
  set: setTomlValue,
  remove: removeTomlValue,
  brackets: () => undefined,
};

export function syntaxOfFile(name: string): SettingsSyntax {
  return name.endsWith('.toml') ? TOML : JSONC;
}

/** Undefined if the text does not parse. A file of nothing but white space has no settings. */
export function tryParse(name: string, source: string): Data | undefined {
  try {
    return source.trim() ? syntaxOfFile(name).parse(source) : {};
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}
