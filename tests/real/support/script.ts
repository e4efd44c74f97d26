// What a scripted model can do, in words that hold on every host.
import type { ModelRequest } from './model-server';

/** What one context, the main one or a subagent's, was given before its first turn. */
export interface Delivered {
  /** The command as the host expanded it, or the subagent's instructions, among the host's own text. */
  text: string;
  /** The arguments of the command, or the prompt of the subagent. */
  prompt: string;
  request: ModelRequest;
}

/** What a `yield` gives back. After `spawn` it is the children's answers, as the parent received them. */
export interface Result {
  /** As the model sees it, with the host's wrapping. */
  text: string;
  /** After `shell`: what the command printed, and whether it exited 0. */
  output: string;
  ok: boolean;
}

export type Script = (
  delivered: Delivered,
) => Iterator<Step, unknown, Result> | AsyncIterator<Step, unknown, Result>;

export interface Child {
  agent: string;
  prompt: string;
  model?: string;
  script?: Script;
}

export type Step =
  | { kind: 'shell'; command: string }
  | { kind: 'read'; file: string }
  | { kind: 'write'; file: string; text: string }
  | { kind: 'spawn'; children: Child[] }
  | { kind: 'say'; text: string };

export const shell = (command: string): Step => ({ kind: 'shell', command });
/** A relative path starts where the host was launched. */
export const read = (file: string): Step => ({ kind: 'read', file });
/** Creates the file and its folders, or replaces it. */
export const write = (file: string, text: string): Step => ({ kind: 'write', file, text });
/** Starts all the children in one turn, and waits for them. */
export const spawn = (...children: Child[]): Step => ({ kind: 'spawn', children });
/** Ends the context with this answer. A script that just returns says "Done." */
export const say = (text: string): Step => ({ kind: 'say', text });

/**
 * A place where `count` async scripts wait for each other: `await meet()`. It fails unless they are all
 * running at once.
 */
export function meeting(count: number, patienceMs = 90_000) {
  const waiting: (() => void)[] = [];
  return () =>
    new Promise<void>((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`Only ${waiting.length} of ${count} scripts came to the meeting.`)),
        patienceMs,
      );
      timer.unref();
      waiting.push(resolve);
      if (waiting.length >= count) for (const release of waiting) release();
    });
}
