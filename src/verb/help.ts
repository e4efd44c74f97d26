import { aligned } from '../text/wording';
import type { Param, Params } from './params';
import { argumentName, flagName, flagsOf, flagSyntax, GLOBAL_FLAGS, usageOf } from './signature';
import type { Effect, Verb } from './verb';

export interface ParamDescription extends Omit<Param<unknown>, 'parse'> {
  readonly name: string;
  readonly syntax: string;
}

export interface VerbDescription {
  readonly name: string;
  readonly summary: string;
  readonly effect: Effect;
  readonly aliases: readonly string[];
  readonly usage: string;
  readonly args: readonly ParamDescription[];
  readonly flags: readonly ParamDescription[];
  readonly examples: readonly string[];
}

function describeParams(params: Params, asFlags: boolean): ParamDescription[] {
  return Object.entries(params).map(([key, param]) => {
    const { summary, type, takes, required, choices } = param;
    const name = asFlags ? flagName(key) : argumentName(key);
    return { name, syntax: asFlags ? flagSyntax(key, param) : name, summary, type, takes, required, choices };
  });
}

export function describeVerb(verb: Verb): VerbDescription {
  return {
    name: verb.name,
    summary: verb.summary,
    effect: verb.effect,
    aliases: verb.aliases ?? [],
    usage: usageOf(verb),
    args: describeParams(verb.args ?? {}, false),
    flags: describeParams(flagsOf(verb), true),
    examples: verb.examples,
  };
}

export function globalFlags(): ParamDescription[] {
  return describeParams(GLOBAL_FLAGS, true);
}

function paramList(params: readonly ParamDescription[]): string {
  return aligned(
    params.map(({ syntax, summary }) => [syntax, summary]),
    '  ',
  );
}

export function verbHelp(verb: VerbDescription): string {
  return [
    `${verb.summary}.`,
    `Usage: ${verb.usage}`,
    paramList([...verb.args, ...verb.flags]),
    verb.aliases.length > 0 ? `Also typed: ${verb.aliases.join(', ')}` : '',
    `Examples:\n${verb.examples.map((example) => `  pan-tools ${example}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function verbList(verbs: readonly VerbDescription[]): string {
  return [
    'Usage: pan-tools VERB [ARGUMENTS] [FLAGS]',
    aligned(
      verbs.map(({ name, summary }) => [name, summary]),
      '  ',
    ),
    `Flags for every verb:\n${paramList(globalFlags())}`,
    'Run "pan-tools VERB --help" for one verb.',
  ].join('\n\n');
}
