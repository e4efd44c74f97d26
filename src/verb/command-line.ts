// Sorts the words of a command line into a verb's parameters, without acting on any of them.
import { parseArgs } from 'node:util';
import { UsageError } from '../error';
import { closest, didYouMean } from '../text/suggest';
import type { Param, Params, ParamSite } from './params';
import { argumentName, flagName, flagsOf, GLOBAL_FLAGS, usageOf } from './signature';
import type { Verb } from './verb';

/** The words given for each parameter, by its key. A toggle that is set has an empty list. */
export type Words = ReadonlyMap<string, readonly string[]>;

export interface Syntax {
  readonly args: Params;
  readonly flags: Params;
  readonly openFlags?: string;
  readonly usage: string;
}

const FLAG_SHAPE = /^(?:--[A-Za-z][\w.-]*(?:=|$)|-[A-Za-z]$|--$)/;
const OPEN_FLAG_SHAPE = /^--[^\s-][^\n=]{0,60}(?:=|$)/;

/** Text that merely starts with a dash, such as "- done", is hidden from parseArgs and taken by its index. */
const PLAIN_WORD = 'word';

export function syntaxOf(verb: Verb): Syntax {
  return {
    args: verb.args ?? {},
    flags: { ...GLOBAL_FLAGS, ...flagsOf(verb) },
    openFlags: verb.openFlags,
    get usage() {
      return usageOf(verb);
    },
  };
}

/** Throws a UsageError for an unknown flag, a missing value or a word too many. */
export function sortWords(syntax: Syntax, argv: readonly string[]): Words {
  const usage = (): string => `Usage: ${syntax.usage}`;
  const keys = new Map(Object.keys(syntax.flags).map((key) => [flagName(key), key]));
  const isFlag = (word: string): boolean => (syntax.openFlags ? OPEN_FLAG_SHAPE : FLAG_SHAPE).test(word);
  const tokens = tokensOf(argv.map((word) => (isFlag(word) ? word : PLAIN_WORD)));
  const given = new Map<string, string[]>();
  const positionals: string[] = [];
  let collecting:
    | { flag: string; into: string[]; many: boolean; satisfied: boolean; alone?: string }
    | undefined;
  const stopCollecting = (): void => {
    if (collecting && !collecting.satisfied) {
      if (!collecting.alone) throw new UsageError(`${collecting.flag} needs a value.`, usage());
      collecting.into.push(collecting.alone);
    }
    collecting = undefined;
  };
  const takeWord = (word: string): void => {
    (collecting?.into ?? positionals).push(word);
    collecting = collecting?.many ? { ...collecting, satisfied: true } : undefined;
  };

  for (const token of tokens) {
    if (token.kind === 'positional') takeWord(argv[token.index] ?? '');
    else stopCollecting();
    if (token.kind !== 'option') continue;
    const key = keys.get(token.rawName) ?? syntax.openFlags;
    if (!key) throw unknownFlag(token.rawName, keys.keys(), usage());
    const { takes, alone } = syntax.flags[key] ?? {};
    if (takes === 'one' && given.has(key)) throw new UsageError(`${token.rawName} is given twice.`, usage());
    if (takes === 'none' && token.value !== undefined)
      throw new UsageError(`${token.rawName} takes no value.`, usage());
    const into = given.get(key) ?? [];
    given.set(key, into);
    if (key === syntax.openFlags) into.push(token.name);
    if (takes !== 'none')
      collecting = { flag: token.rawName, into, many: takes === 'many', satisfied: false, alone };
    if (token.value !== undefined) takeWord(token.value);
  }
  stopCollecting();

  for (const [key, { takes }] of Object.entries(syntax.args)) {
    if (key !== syntax.openFlags && positionals.length > 0)
      given.set(key, positionals.splice(0, takes === 'many' ? Infinity : 1));
  }
  if (positionals.length > 0) throw new UsageError(`"${positionals[0]}" is one argument too many.`, usage());
  const missing = namedParams(syntax).find(({ key, param }) => param.required && !given.has(key));
  if (missing) throw new UsageError(`${missing.name} is missing.`, usage());
  return given;
}

/** Most calls have no flag, and are spared the millisecond that loading parseArgs takes. */
function tokensOf(args: string[]): NonNullable<ReturnType<typeof parseArgs>['tokens']> {
  if (args.every((word) => word === PLAIN_WORD))
    return args.map((value, index) => ({ kind: 'positional', index, value }));
  return parseArgs({ args, strict: false, tokens: true }).tokens;
}

/** The values of the parameters, which throws for a word that is not of its parameter's type. */
export function readValues(
  syntax: Syntax,
  given: Words,
  site: Omit<ParamSite, 'name'>,
): Record<string, unknown> {
  return Object.fromEntries(
    namedParams(syntax).map(({ key, name, param }) => [key, param.parse(given.get(key), { ...site, name })]),
  );
}

function namedParams({ args, flags }: Syntax): { key: string; name: string; param: Param<unknown> }[] {
  return [
    ...Object.entries(args).map(([key, param]) => ({ key, name: argumentName(key), param })),
    ...Object.entries(flags).map(([key, param]) => ({ key, name: flagName(key), param })),
  ];
}

function unknownFlag(flag: string, known: Iterable<string>, usage: string): UsageError {
  const suggestion = closest(flag, known);
  return new UsageError(`Unknown flag ${flag}.${didYouMean(suggestion)}`, usage);
}
