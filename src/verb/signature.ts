// How a verb is typed. Parsing, help, completion and the reference all read it from here.
import { optional, type Param, type Params, text, toggle } from './params';
import type { Verb } from './verb';

export const GLOBAL_FLAGS = {
  raw: toggle('Print a short text instead of JSON, where the verb has one'),
  cwd: optional(text('Act as if started in this folder')),
  track: optional(text('Use the tree in .planning/tracks/<name> (or set PAN_TRACK)')),
  planningDir: optional(text('Use the tree in this folder of the project (or set PAN_PLANNING_DIR)')),
  verbose: toggle('Show the stack trace of an unexpected error'),
  help: toggle('Describe the verb, and do nothing'),
} satisfies Params;

/** The verb's own flags, and those that follow from its declaration. */
export function flagsOf(verb: Verb): Params {
  return {
    ...(verb.effect !== 'read' && { dryRun: toggle('Show what would change, and change nothing') }),
    ...(verb.passes && { gate: toggle('Exit 1 if the answer is no') }),
    ...(verb.printsText && { json: toggle('Print JSON instead of text') }),
    ...(verb.short && { short: toggle('Print only the keys that matter for going on, on one line') }),
    ...verb.flags,
  };
}

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function argumentName(key: string): string {
  return flagName(key).slice(2).toUpperCase();
}

function valueName(param: Param<unknown>, name: string): string {
  return (param.choices?.join('|') ?? name) + (param.takes === 'many' ? '...' : '');
}

export function flagSyntax(key: string, param: Param<unknown>): string {
  const placeholder = param.type === 'integer' || param.type === 'number' ? 'N' : param.type.toUpperCase();
  const value = valueName(param, placeholder);
  return param.takes === 'none' ? flagName(key) : `${flagName(key)} ${param.alone ? `[${value}]` : value}`;
}

export function usageOf(verb: Verb): string {
  const part = (param: Param<unknown>, syntax: string): string => (param.required ? syntax : `[${syntax}]`);
  const args = Object.entries(verb.args ?? {}).map(([key, param]) =>
    key === verb.openFlags ? '--NAME VALUE...' : part(param, valueName(param, argumentName(key))),
  );
  const flags = Object.entries(flagsOf(verb)).map(([key, param]) => part(param, flagSyntax(key, param)));
  return ['pan-tools', verb.name, ...args, ...flags].join(' ');
}
