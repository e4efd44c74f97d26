// A verb's declaration as a tool or a resource, and a tool's arguments as the verb's words.
import { UsageError } from '../error';
import { registry } from '../registry';
import type { Data, DataRecord } from '../text/data';
import type { Words } from '../verb/command-line';
import { findVerb } from '../verb/lookup';
import type { Param } from '../verb/params';
import type { Effect, Verb } from '../verb/verb';
import type { Menu, Offer, Tool } from './surface';

/** Whatever is left out has the protocol's default: not read-only, destructive, and reaching outside. */
const HINTS: Readonly<Record<Effect, DataRecord>> = {
  read: { readOnlyHint: true, openWorldHint: false },
  write: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  external: { readOnlyHint: false, destructiveHint: false },
  destructive: { readOnlyHint: false, destructiveHint: true },
};

const JSON_TYPES: Partial<Record<Param<unknown>['type'], string>> = {
  toggle: 'boolean',
  integer: 'integer',
  number: 'number',
};

export function verbOf({ verb }: Offer): Verb {
  return typeof verb === 'string' ? findVerb(registry, verb.split(' ')).verb : verb();
}

function parametersOf(offer: Offer): { name: string; key: string; param: Param<unknown> }[] {
  const verb = verbOf(offer);
  return Object.entries(offer.takes ?? {}).map(([name, key]) => {
    const param = verb.args?.[key] ?? verb.flags?.[key];
    if (!param) throw new Error(`"${verb.name}" has no parameter ${key}.`);
    return { name, key, param };
  });
}

function schemaOf({ type, choices, takes, isPhrase, summary }: Param<unknown>): DataRecord {
  const one = { type: JSON_TYPES[type] ?? 'string', enum: choices };
  return { ...(takes === 'many' && !isPhrase ? { type: 'array', items: one } : one), description: summary };
}

/** A menu writes, and holds no verb that destroys or reaches outside. */
function menuOf(name: string, { summary, actions }: Menu): DataRecord {
  const forms = Object.entries(actions).map(
    ([action, { takes = {} }]) => `${action}(${Object.keys(takes).join(', ')})`,
  );
  const properties = Object.values(actions)
    .flatMap(parametersOf)
    .map((parameter) => [parameter.name, { ...schemaOf(parameter.param), description: undefined }] as const);
  const action = { type: 'string', enum: Object.keys(actions) };
  return {
    name,
    description: `${summary}: ${forms.join(', ')}`,
    inputSchema: {
      type: 'object',
      properties: { action, ...Object.fromEntries(properties), cwd: { type: 'string' } },
      required: ['action'],
    },
    annotations: HINTS.write,
  };
}

/** The offer that a call means, and the arguments for it. Some models give other actions' arguments as empty. */
export function choiceIn(tool: Tool, given: DataRecord): readonly [Offer, DataRecord] {
  if (!('actions' in tool)) return [tool, given];
  const { action, ...rest } = given;
  const offer = Object.entries(tool.actions).find(([name]) => name === action)?.[1];
  if (!offer)
    throw new UsageError(
      '"action" is missing or unknown.',
      `Give one of: ${Object.keys(tool.actions).join(', ')}.`,
    );
  return [
    offer,
    Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== '' && value !== null)),
  ];
}

export function toolOf(name: string, offer: Tool): DataRecord {
  if ('actions' in offer) return menuOf(name, offer);
  const { summary, effect } = verbOf(offer);
  const parameters = parametersOf(offer);
  const required = parameters.filter(({ param }) => param.required).map((parameter) => parameter.name);
  const properties = Object.fromEntries(
    parameters.map(({ name: key, param }) => [
      key,
      // Every byte goes with every request, and "phase" needs no description that says "The phase".
      { ...schemaOf(param), ...(param.summary.includes(key) && { description: undefined }) },
    ]),
  );
  return {
    name,
    description: summary,
    inputSchema: {
      type: 'object',
      properties: { ...properties, cwd: { type: 'string' } },
      required: required.length > 0 ? required : undefined,
    },
    annotations: HINTS[effect],
  };
}

export function resourceOf(uri: string, offer: Offer): DataRecord {
  return {
    uri,
    name: uri.replace('pan://', ''),
    description: verbOf(offer).summary,
    mimeType: 'application/json',
  };
}

/** Only what the tool declares gets through, so no argument can reach another of the verb's flags. */
export function wordsOf(offer: Offer, given: DataRecord): Words {
  const parameters = parametersOf(offer);
  const names = [...parameters.map(({ name }) => name), 'cwd'];
  const remedy = `This tool takes: ${names.join(', ')}.`;
  const unknown = Object.keys(given).find((name) => !names.includes(name) && !offer.ignores?.includes(name));
  if (unknown) throw new UsageError(`There is no argument "${unknown}".`, remedy);
  const words = new Map<string, string[]>();
  for (const { name, key, param } of parameters) {
    const value = given[name] ?? '';
    // Some models fill every argument, and leave empty those that they do not mean.
    if (value === '' && param.required) throw new UsageError(`"${name}" is missing.`, remedy);
    if (value === '' || (value === false && param.takes === 'none')) continue;
    const wordOf = (item: Data): string => {
      const fits =
        param.takes === 'none' ? item === true : typeof item === 'string' || typeof item === 'number';
      if (!fits || typeof item === 'object' || String(item).includes('\0'))
        throw new UsageError(`"${name}" must be a ${JSON_TYPES[param.type] ?? 'string'}.`, remedy);
      return String(item);
    };
    const list = (param.takes === 'many' && Array.isArray(value) ? (value as Data[]) : [value]).map(wordOf);
    words.set(key, param.takes === 'none' ? [] : list);
  }
  return words;
}
