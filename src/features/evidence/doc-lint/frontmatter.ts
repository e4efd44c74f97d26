// One document's frontmatter against a schema.
import { withinTime } from '../../../platform/time-limit';
import {
  asBoolean,
  asNumber,
  asText,
  asTexts,
  type Data,
  isList,
  isRecord,
  valueAt,
} from '../../../text/data';
import { lineOfKey, readFrontmatter } from '../../../text/frontmatter';
import { closest, didYouMean } from '../../../text/suggest';
import type { Finding } from '../formats/check-report';
import type { FieldRule, Schema } from './schema';

export interface Violation extends Finding {
  readonly field: string | null;
}

const PATTERN_TIME_MS = 1000;
const isScalar = (value: Data): boolean => !isList(value) && !isRecord(value);

const TYPE_TESTS: Readonly<
  Record<NonNullable<FieldRule['type']>, [wanted: string, fits: (value: Data) => boolean]>
> = {
  string: ['a text; put it in quotes if it starts with a bracket', isScalar],
  enum: ['one value', isScalar],
  number: ['a number', (value) => isScalar(value) && asNumber(value) !== undefined],
  boolean: ['true or false', (value) => isScalar(value) && asBoolean(value) !== undefined],
  array: ['a list', isList],
  object: ['a mapping', isRecord],
};

export function lintFrontmatter(file: string, source: string, schema: Schema, strict: boolean): Violation[] {
  const frontmatter = readFrontmatter(source);
  const { block, data, problems } = frontmatter;
  const violation = (
    code: string,
    field: string | null,
    message: string,
    line = lineOfKey(frontmatter, field ?? ''),
  ): Violation => ({
    file,
    line,
    field,
    code,
    message,
    severity: code === 'unknown-field' && !strict ? 'warning' : 'error',
  });
  if (problems.length > 0)
    return problems.map(({ line, message }) =>
      violation('frontmatter-malformed', null, `The frontmatter cannot be read: ${message}.`, line),
    );
  const required = [...schema].flatMap(([name, rule]) => (rule.required ? name : []));
  if (!block)
    return required.length > 0
      ? [violation('frontmatter-missing', null, `It needs frontmatter with ${required.join(', ')}.`)]
      : [];

  const broken = [...schema].flatMap(([name, rule]) => {
    const fault = faultOf(valueAt(data, [name]), rule);
    return fault ? violation(fault[0], name, `"${name}" ${fault[1]}.`) : [];
  });
  const unknown = Object.keys(data)
    .filter((name) => !schema.has(name))
    .map((name) => {
      const meant = closest(name, schema.keys());
      return violation('unknown-field', name, `The schema has no field "${name}".${didYouMean(meant, '"')}`);
    });
  return [...broken, ...unknown];
}

function faultOf(value: Data | undefined, rule: FieldRule): [code: string, what: string] | undefined {
  const { type, required, values, pattern, maxLength = Infinity } = rule;
  if (value === undefined || value === null || value === '')
    return required ? ['required-missing', 'is required'] : undefined;
  if (type && !TYPE_TESTS[type][1](value)) return ['type-mismatch', `must be ${TYPE_TESTS[type][0]}`];
  const items = isList(value) ? asTexts(value) : [asText(value) ?? ''];
  const stranger = values && items.find((item) => !values.includes(item));
  if (values && stranger !== undefined)
    return ['enum-violation', `cannot be "${stranger}", only ${values.join(', ')}`];
  if (items.some((item) => item.length > maxLength))
    return ['too-long', `is longer than ${maxLength} characters`];
  if (pattern === undefined) return undefined;
  const expression = new RegExp(pattern.replace(/^\(\?i\)/, ''), pattern.startsWith('(?i)') ? 'i' : '');
  const fits = withinTime(PATTERN_TIME_MS, () => items.every((item) => expression.test(item)));
  return fits
    ? undefined
    : ['pattern-mismatch', `${fits === false ? 'does not match' : 'takes too long to match'} ${pattern}`];
}
