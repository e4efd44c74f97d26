// A schema for frontmatter: which fields there are, and what each may hold.
import { asBoolean, asNumber, asText, asTexts, type DataRecord, isList, isRecord } from '../../../text/data';
import { lineOfKey } from '../../../text/frontmatter';
import { ParseError, parseJsonc } from '../../../text/jsonc';
import { splitLines } from '../../../text/lines';
import { closest } from '../../../text/suggest';
import { parseYaml, type Problem } from '../../../text/yaml';
import { compiledPattern } from '../promises/key-links';

export const TYPES = ['string', 'number', 'boolean', 'array', 'object', 'enum'] as const;

export interface FieldRule {
  readonly type: (typeof TYPES)[number] | undefined;
  readonly required: boolean;
  readonly pattern: string | undefined;
  readonly values: readonly string[] | undefined;
  readonly maxLength: number | undefined;
}

export type Schema = ReadonlyMap<string, FieldRule>;

const SCHEMA_VERSION = 1;
const RULE_KEYS = ['type', 'required', 'pattern', 'values', 'max_length', 'description', 'default'];

/** The frontmatter of PAN's own commands and agents. */
export const PROMPT_SCHEMA = `fields:
  description: { type: string, required: true }
  name: { type: string }
  argument-hint: { type: string }
  group: { type: string }
  workflow: { type: string }
  typed_only: { type: boolean }
  effort: { type: enum, values: [low, medium, high, xhigh] }
  tools: { type: array }
`;

/** YAML, or JSON. */
export function parseSchema(source: string): { schema: Schema; problems: Problem[] } {
  const schema = new Map<string, FieldRule>();
  const { data, lineOf, problems } = parseEither(source);
  if (data.version !== undefined && asNumber(data.version) !== SCHEMA_VERSION)
    problems.push({
      line: lineOf('version'),
      message: `This PAN reads schemas of version ${SCHEMA_VERSION}`,
    });
  if (!isRecord(data.fields) && problems.length === 0)
    problems.push({
      line: lineOf('fields'),
      message: 'A schema needs "fields", with a rule under the name of each field',
    });
  for (const [name, written] of Object.entries(isRecord(data.fields) ? data.fields : {})) {
    const rule = isRecord(written) ? written : { type: written };
    for (const [key, message] of ruleProblems(rule))
      problems.push({ line: lineOf('fields', name, key), message: `${name}: ${message}` });
    schema.set(name, {
      type: TYPES.find((type) => type === rule.type),
      required: asBoolean(rule.required) ?? false,
      pattern: asText(rule.pattern),
      values: rule.values === undefined ? undefined : asTexts(rule.values),
      maxLength: asNumber(rule.max_length),
    });
  }
  return { schema, problems };
}

function parseEither(source: string): {
  data: DataRecord;
  lineOf: (...path: string[]) => number;
  problems: Problem[];
} {
  if (!source.trimStart().startsWith('{')) {
    const { root, problems } = parseYaml(
      source,
      splitLines(source).filter(({ text }) => text.trimEnd() !== '---'),
    );
    const data = isRecord(root.value) ? root.value : {};
    return {
      data,
      problems,
      lineOf: (...path) => lineOfKey({ block: undefined, root, data, problems }, ...path),
    };
  }
  try {
    return { data: parseJsonc(source).value as DataRecord, lineOf: () => 1, problems: [] };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { data: {}, lineOf: () => 1, problems: [{ line: error.line, message: error.message }] };
  }
}

function ruleProblems(rule: DataRecord): [key: string, message: string][] {
  const { type, required, pattern, values, max_length: maxLength } = rule;
  const faults: Readonly<Record<string, string | false>> = {
    type:
      Boolean(type) && !TYPES.some((known) => known === type) && `"type" must be one of ${TYPES.join(', ')}`,
    required:
      required !== undefined && asBoolean(required) === undefined && '"required" must be true or false',
    pattern:
      pattern !== undefined &&
      !compiledPattern(asText(pattern) ?? '') &&
      '"pattern" is no regular expression',
    values:
      (type === 'enum' || values !== undefined) &&
      !(isList(values) && values.length > 0) &&
      '"values" must list what is allowed',
    max_length:
      maxLength !== undefined && asNumber(maxLength) === undefined && '"max_length" must be a number',
  };
  const unknown = Object.keys(rule)
    .filter((key) => !RULE_KEYS.includes(key))
    .map((key): [string, string] => [
      key,
      `"${key}" is no rule. Use ${closest(key, RULE_KEYS) ?? RULE_KEYS.join(', ')}`,
    ]);
  return [
    ...Object.entries(faults).flatMap(([key, fault]): [string, string][] => (fault ? [[key, fault]] : [])),
    ...unknown,
  ];
}
