// Plays scripts as the model: one for the main context, and one for each subagent that it starts.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Call, Driver } from './driver';
import type { ModelRequest } from './model-server';
import { freshId, type Turn } from './protocols/protocol';
import type { Child, Result, Script, Step } from './script';

/** One conversation with the model. */
export interface Context {
  /** Undefined for the main one. */
  agent?: string;
  prompt: string;
  /** From the one that delivered the command or the instructions. */
  requests: ModelRequest[];
  answer?: string;
}

/** Yields the calls of each turn, and is given the request that follows them. */
type Turns<T> = AsyncGenerator<Call[], T, ModelRequest>;

interface Actor {
  context: Context;
  script: Script | undefined;
  turns?: Turns<string>;
  lastCalls: string[];
}

const MAX_WAITS = 60;

export const textOf = ({ parts }: ModelRequest) => parts.map(({ text }) => text).join('\n');

export class Player {
  /** The first error that a script threw. */
  failure: unknown;
  private readonly actors: Actor[] = [];

  constructor(
    private readonly driver: Driver,
    private readonly launch: { command?: string; words: string; cwd: string; asksPermission: boolean },
    script?: Script,
  ) {
    this.cast({ prompt: launch.words, script });
  }

  /** The main context first. */
  get contexts() {
    return this.actors.map(({ context }) => context);
  }

  async answer(request: ModelRequest): Promise<Turn> {
    const actor = this.actorOf(request);
    // The host asks for a title or a summary.
    if (!actor) return { text: 'Scripted.' };
    actor.context.requests.push(request);
    actor.turns ??= this.perform(actor, request);
    const next = await actor.turns.next(request).catch((error) => {
      this.failure ??= error;
      return { done: true, value: 'The script failed.' } as const;
    });
    if (!next.done) return this.turnOf(actor, next.value);
    const text = (actor.context.answer ??= next.value);
    const closing = this.driver.finish?.(text, request);
    return closing ? this.turnOf(actor, [closing]) : { text };
  }

  private cast({ agent, prompt, script }: Partial<Child>) {
    const actor = { context: { agent, prompt, requests: [] }, script, lastCalls: [] };
    this.actors.push(actor);
    return actor;
  }

  /** A request goes on from an actor's last calls, or opens the conversation of one that has not begun. */
  private actorOf({ parts, tools }: ModelRequest) {
    if (tools.length === 0) return undefined;
    const waiting = this.actors
      .filter(({ turns }) => !turns)
      .sort((a, b) => b.context.prompt.length - a.context.prompt.length);
    const isFor = ({ context }: Actor) =>
      !context.agent || parts.some(({ role, text }) => role === 'user' && text.includes(context.prompt));
    return (
      this.actors.find(({ lastCalls }) => parts.some(({ callId }) => callId?.endsWith(lastCalls[0]))) ??
      waiting.find(isFor)
    );
  }

  private turnOf(actor: Actor, calls: Call[]): Turn {
    const identified = calls.map((call) => ({ ...call, id: freshId('call') }));
    actor.lastCalls = identified.map(({ id }) => id);
    return { calls: identified };
  }

  private async *perform(actor: Actor, opening: ModelRequest): Turns<string> {
    const { command } = this.launch;
    const load = !actor.context.agent && command && this.driver.loadCommand?.(command);
    const request = load ? yield [load] : opening;
    actor.context.requests = [request];
    const steps = actor.script?.({ text: textOf(request), prompt: actor.context.prompt, request });
    for (let next = await steps?.next(); next && !next.done;) {
      const step = next.value as Step;
      if (step.kind === 'say') return step.text;
      next = await steps.next(yield* this.take(actor, step));
    }
    return 'Done.';
  }

  private async *call(actor: Actor, calls: Call[]): Turns<string> {
    const { parts } = yield calls;
    return actor.lastCalls
      .map((id) => parts.find(({ callId }) => callId?.endsWith(id))?.text ?? '')
      .join('\n');
  }

  private async *take(actor: Actor, step: Exclude<Step, { kind: 'say' }>): Turns<Result> {
    const { driver } = this;
    if (step.kind === 'shell') return yield* this.runShell(actor, step.command);
    let text = '';
    if (step.kind === 'spawn') {
      text = yield* this.runChildren(actor, step.children);
    } else {
      const file = resolve(this.launch.cwd, step.file);
      const calls =
        step.kind === 'read' ? [driver.read(file)] : driver.write(file, step.text, existsSync(file));
      for (const call of calls) text = yield* this.call(actor, [call]);
      if (step.kind === 'write' && !existsSync(file))
        throw new Error(`The host did not write ${step.file}: ${text}`);
    }
    return { text, output: text, ok: true };
  }

  private async *runShell(actor: Actor, command: string): Turns<Result> {
    const result = { text: '', output: '', ok: false };
    for (let call = this.driver.shell(command, this.launch.asksPermission); call;) {
      const text = yield* this.call(actor, [call]);
      const { output, ok, poll } = this.driver.shellResult(text);
      Object.assign(result, { text: result.text + text, output: result.output + output, ok });
      call = poll;
    }
    return { ...result, output: result.output.trim() };
  }

  private async *runChildren(actor: Actor, children: Child[]): Turns<string> {
    const seen = actor.context.requests.at(-1).parts.length;
    const calls = children.map((child, index) => this.driver.spawn(child, this.actors.length + index));
    const started = children.map((child) => this.cast(child).context as Context);
    const news = () =>
      textOf({ ...actor.context.requests.at(-1), parts: actor.context.requests.at(-1).parts.slice(seen) });
    const haveAnswered = () => started.every(({ answer }) => answer !== undefined && news().includes(answer));
    yield* this.call(actor, calls);
    for (let waits = 0; this.driver.wait && !haveAnswered() && waits < MAX_WAITS; waits++) {
      yield* this.call(actor, [this.driver.wait]);
      if (waits > 1 && started.some(({ requests }) => requests.length === 0)) break;
    }
    const absent = started.find(({ answer }) => answer === undefined);
    if (absent) throw new Error(`${absent.agent} did not run to its end: ${news()}`);
    return news();
  }
}
