import { UsageError } from '../error';
import { leadingPhaseId, type PhaseId } from '../planning/phase-id';
import type { PlanningRoot } from '../planning/root';

/** What a parameter needs to make sense of its words. */
export interface ParamSite {
  /** As the user would type it: `--phase`, or `PHASE` for a positional argument. */
  readonly name: string;
  /** The folder that the call was made in. */
  readonly dir: string;
  readonly root: PlanningRoot;
}

export interface Param<T> {
  readonly summary: string;
  /** The kind of value, for help and for tool schemas. */
  readonly type: 'toggle' | 'text' | 'integer' | 'number' | 'phase' | 'path' | 'choice';
  /** How many words of the command line it takes. */
  readonly takes: 'none' | 'one' | 'many';
  /** Its many words are one text. */
  readonly isPhrase?: true;
  readonly required: boolean;
  readonly choices?: readonly string[];
  /** The value of a flag that may also be given without one. */
  readonly alone?: string;
  /** `words` is undefined when the parameter was not given. */
  readonly parse: (words: readonly string[] | undefined, site: ParamSite) => T;
}

export type Params = Readonly<Record<string, Param<unknown>>>;
export type Values<P extends Params> = { readonly [K in keyof P]: P[K] extends Param<infer T> ? T : never };

/** A required parameter of one word. `read` gives undefined for a word that is not `expected`. */
export function oneWord<T>(
  type: Param<T>['type'],
  summary: string,
  expected: string,
  read: (word: string, site: ParamSite) => T | undefined,
): Param<T> {
  const parse = ([word = '']: readonly string[] = [], site: ParamSite): T => {
    const value = read(word, site);
    if (value === undefined) throw new UsageError(`${site.name} cannot be "${word}".`, `Give ${expected}.`);
    return value;
  };
  return { summary, type, takes: 'one', required: true, parse };
}

export function toggle(summary: string): Param<boolean> {
  return { summary, type: 'toggle', takes: 'none', required: false, parse: (given) => given !== undefined };
}

export function text(summary: string): Param<string> {
  return oneWord('text', summary, 'some text', (word) => (word.trim() ? word : undefined));
}

export function textOrEmpty(summary: string): Param<string> {
  return oneWord('text', summary, 'some text', (word) => word);
}

export function integer(summary: string, least = 0): Param<number> {
  return oneWord('integer', summary, `a whole number, ${least} or more`, (word) =>
    /^\d{1,15}$/.test(word) && Number(word) >= least ? Number(word) : undefined,
  );
}

export function decimal(summary: string): Param<number> {
  return oneWord('number', summary, 'a number, such as 0.5', (word) =>
    /^\d*\.?\d+$/.test(word) ? Number(word) : undefined,
  );
}

export function choice<const T extends string>(summary: string, choices: readonly T[]): Param<T> {
  const read = (word: string): T | undefined =>
    choices.find((option) => option.toLowerCase() === word.toLowerCase());
  return { ...oneWord('choice', summary, `one of: ${choices.join(', ')}`, read), choices };
}

/** Takes a folder's name too, but not a plan's id, which would be a slip. */
export function phaseId(summary: string): Param<PhaseId> {
  return oneWord('phase', summary, 'a phase number, such as 3, 03 or 2.1', (word) =>
    /^(?:phase[ -]?)?[\w.]+(?:-(?!\d+$)\S+)?$/i.test(word.trim()) ? leadingPhaseId(word) : undefined,
  );
}

export function optional<T>(param: Param<T>): Param<T | undefined> {
  return { ...param, required: false, parse: (given, site) => given && param.parse(given, site) };
}

export function withDefault<T extends string | number>(param: Param<T>, fallback: NoInfer<T>): Param<T> {
  const summary = `${param.summary} (default: ${fallback})`;
  return {
    ...param,
    summary,
    required: false,
    parse: (given, site) => (given ? param.parse(given, site) : fallback),
  };
}

/** One or more words, each read by `param`: `--files a b c`. */
export function many<T>(param: Param<T>): Param<T[]> {
  return {
    ...param,
    takes: 'many',
    parse: (given, site) => (given ?? []).map((word) => param.parse([word], site)),
  };
}

/** Text that may be typed without quotes around it. */
export function words(summary: string): Param<string> {
  const whole = text(summary);
  return {
    ...whole,
    takes: 'many',
    isPhrase: true,
    parse: (given, site) => whole.parse([(given ?? []).join(' ')], site),
  };
}
