// What the rig needs to know to work one real host.
import type { ModelRequest } from './model-server';
import type { ToolCall } from './protocols/protocol';
import type { Child } from './script';

export type Call = Omit<ToolCall, 'id'>;

export interface Launch {
  /** A PAN command by its neutral name. Without one, `words` is a plain prompt. */
  command?: string;
  words: string;
  modelUrl: string;
  /** The log file, for a host that reports what it could not load only there. */
  logDir: string;
  /** Leave out the flags that approve every tool call, so that only PAN's own rules can. */
  asksPermission: boolean;
}

export interface Printed {
  stdout: string;
  stderr: string;
  log: string;
}

export interface Driver {
  /** The files in HOME of a user who has signed in, trusted the project and approved what is in it. */
  userFiles?(place: { project: string; home: string }): Record<string, string>;
  env(modelUrl: string): Record<string, string>;
  args(launch: Launch): string[];
  wordsOnInput?: true;
  /** For a host that leaves it to the model to load a typed command. */
  loadCommand?(command: string): Call;
  shell(command: string, asksPermission?: boolean): Call;
  /** Takes the host's wrapping off a shell result. `poll` is for a command that is still running. */
  shellResult(text: string): { output: string; ok: boolean; poll?: Call };
  read(file: string): Call;
  /** One turn for each call. */
  write(file: string, text: string, exists: boolean): Call[];
  spawn(child: Child, serial: number): Call;
  /** For a host whose spawn returns at once: the call to repeat until the answers have arrived. */
  wait?: Call;
  /** For a host whose subagents must end with a call. */
  finish?(text: string, request: ModelRequest): Call | undefined;
  /** What the host said about files that it could not load. */
  complaints(printed: Printed): string[];
}

export const MADE_UP_KEY = 'not-a-real-key';

export function linesMatching(text: string, wanted: RegExp, harmless = /(?!)/) {
  return text.split('\n').filter((line) => wanted.test(line) && !harmless.test(line));
}

export const jsonLines = (text: string) => linesMatching(text, /^\{.*\}$/).map((line) => JSON.parse(line));
