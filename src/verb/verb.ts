import type { Place } from '../platform/environment';
import type { View } from '../text/view';
import type { OutsideContext, ReadContext, WriteContext } from './context';
import type { Params, Values } from './params';

export type Effect = 'read' | 'write' | 'destructive' | 'external';

interface Description<Args extends Params, Flags extends Params, Result> {
  /** As typed: `phase add`. */
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  /** Positional arguments, in order. */
  readonly args?: Args;
  /** `stoppedAt` is typed `--stopped-at`. */
  readonly flags?: Flags;
  /** The argument that collects `--any-name VALUE` pairs, for a verb whose flags are the user's own words. */
  readonly openFlags?: keyof Args & string;
  readonly examples: readonly string[];
  /** Whether the verb works without a planning tree, or makes one. By default a missing tree is an error. */
  readonly tree?: 'optional' | 'created';
  /** The JSON answer, where the result holds more than scripts are to see. */
  json?(result: NoInfer<Result>): unknown;
  /** What `--raw` prints. Without it, `--raw` prints the JSON. */
  raw?(result: NoInfer<Result>): string;
  /** What `--short` prints, on one line and without its empty lists: only what a model has to act on. */
  short?(result: NoInfer<Result>): object;
  /** In place of `raw`, for an answer that people read at a terminal: it is coloured, and fitted to the window. */
  view?(result: NoInfer<Result>, context: ReadContext, input: Input<Args, Flags>): View;
  /** The whole output, where the input asks for a format such as SARIF. */
  render?(result: NoInfer<Result>, input: Input<Args, Flags>, project: Place): string | undefined;
  /** A whole document that was asked for, as with `--stdout`. It is printed in place of the answer. */
  document?(result: NoInfer<Result>): string | undefined;
  /** The answer is for reading, so `raw` is printed unless `--json` is given. */
  readonly printsText?: true;
  /** Makes the verb a check: with `--gate`, a "no" exits 1. */
  passes?(result: NoInfer<Result>): boolean;
  /** A "no" exits 1 even without `--gate`. */
  readonly alwaysGates?: true;
  /** For a writing verb that only previews until it is given a flag such as `--apply`. */
  previews?(input: Input<Args, Flags>): boolean;
}

type Input<Args extends Params, Flags extends Params> = Values<Args> & Values<Flags>;
type None = Record<never, never>;

interface Reading<Args extends Params, Flags extends Params, Result> extends Description<
  Args,
  Flags,
  Result
> {
  readonly effect: 'read';
  run(input: Input<Args, Flags>, context: ReadContext): Result;
}

/** The whole of `run` is one transaction. It may run more than once, so it must do nothing else. */
interface Writing<Args extends Params, Flags extends Params, Result> extends Description<
  Args,
  Flags,
  Result
> {
  readonly effect: 'write' | 'destructive';
  run(input: Input<Args, Flags>, context: WriteContext): Result;
}

/** Runs once and outside the lock: it starts programs or waits, and opens transactions where it needs them. */
interface Orchestrating<Args extends Params, Flags extends Params, Result> extends Description<
  Args,
  Flags,
  Result
> {
  readonly effect: Effect;
  orchestrate(input: Input<Args, Flags>, context: OutsideContext): Result | Promise<Result>;
}

export type Verb =
  | Reading<Params, Params, unknown>
  | Writing<Params, Params, unknown>
  | Orchestrating<Params, Params, unknown>;

export function defineVerb<Result, Args extends Params = None, Flags extends Params = None>(
  verb: Reading<Args, Flags, Result> | Writing<Args, Flags, Result> | Orchestrating<Args, Flags, Result>,
): Verb {
  return verb as Verb;
}
