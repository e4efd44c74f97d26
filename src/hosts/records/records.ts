// What the hosts write down about their own sessions, in terms that hold for all of them.
import { systemCode } from '../../error';
import type { Place } from '../../platform/environment';
import { pathWithin, realPath } from '../../platform/files';
import { linesOfFile } from '../../platform/long-files';
import { type Data, type DataRecord, tryJsonRecord } from '../../text/data';
import type { Tokens } from './tokens';

/** One conversation, with the subagents that it started. */
export interface Session {
  readonly id: string;
  /** The folder that it was started in. */
  readonly dir: string;
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  /** The main transcript, then those of subagents. None where the host keeps a database. */
  readonly files: readonly string[];
}

export interface Request {
  readonly kind: 'request';
  /** A host may write a request down several times. The last is the whole one. */
  readonly id: string;
  readonly at: number;
  readonly model: string | undefined;
  readonly tokens: Tokens;
  /** Where the host prices its own requests. */
  readonly dollars?: number;
  /** It stands for several requests, so its tokens are no prompt's length. */
  readonly isSum?: true;
}

export type Activity =
  | Request
  /** The start of what the user typed. */
  | { readonly kind: 'prompt'; readonly text: string }
  /** A command that the model loaded by itself, as the host names it. */
  | { readonly kind: 'skill'; readonly name: string }
  | { readonly kind: 'shell'; readonly command: string };

/** One context: the main one, or a subagent's. */
export interface Thread {
  /** Undefined for the main one. */
  readonly agent: { readonly id: string; readonly name: string | undefined } | undefined;
  readonly activities: readonly Activity[];
  /** Its last word on the subscription, in the shape of a status line's `rate_limits`. */
  readonly limits?: { readonly at: number; readonly reading: DataRecord };
}

export interface SessionUsage {
  readonly session: Session;
  readonly threads: readonly Thread[];
}

export type Warn = (message: string) => void;

export interface Records {
  /** The sessions started in `place.dir` or below it. `folder` stands in for the host's global folder. */
  sessionsIn(place: Place, folder?: string, warn?: Warn): Session[];
  /** The session that a transcript belongs to, be it the main one or a subagent's. */
  sessionAt(transcript: string): Session | undefined;
  /** One session at a time, so that only one is in memory. */
  usageOf(sessions: readonly Session[], place: Place): Iterable<SessionUsage>;
}

/** Enough of a prompt to hold a command and its first arguments. */
export const PROMPT_LENGTH = 200;

export function rowIn(line: Buffer): DataRecord | undefined {
  return tryJsonRecord(line.toString());
}

/** The rows whose lines hold any of `marks`. Most of a transcript is tool output, which is never decoded. */
export function* rowsWith(file: string, ...marks: string[]): Generator<DataRecord> {
  const needles = marks.map((mark) => Buffer.from(mark));
  for (const line of linesOfFile(file)) {
    const row = needles.some((needle) => line.includes(needle)) && rowIn(line);
    if (row) yield row;
  }
}

export function firstRowWith(file: string, mark: string): DataRecord | undefined {
  const [row] = rowsWith(file, mark);
  return row;
}

export const wordsIn = (value: Data | undefined): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

export const countIn = (value: Data | undefined): number =>
  typeof value === 'number' && value > 0 ? value : 0;

export const timeIn = (value: Data | undefined): number =>
  typeof value === 'number' ? value : Date.parse(wordsIn(value) ?? '') || 0;

export const promptOf = (text: string): Activity => ({ kind: 'prompt', text: text.slice(0, PROMPT_LENGTH) });

/** Only calls of the engine are kept: other commands say nothing about the work, and may hold secrets. */
export function engineCallIn(command: Data | undefined): Activity[] {
  return typeof command === 'string' && command.includes('pan-tools') ? [{ kind: 'shell', command }] : [];
}

/** Hosts record a folder by the path that they were given, or with its links resolved. */
export function isInside(folder: string, dir: string): boolean {
  return dir !== '' && pathWithin(realPath(folder), realPath(dir)) !== undefined;
}

/** Like `flatMap`, but a file or folder that cannot be read costs only itself. */
export function eachReadable<Item, T>(
  items: readonly Item[],
  warn: Warn | undefined,
  read: (item: Item) => T | T[] | undefined,
): T[] {
  return items.flatMap((item) => {
    try {
      return read(item) ?? [];
    } catch (error) {
      if (!systemCode(error)) throw error;
      warn?.(`A record could not be read, and is left out (${(error as Error).message}).`);
      return [];
    }
  });
}

/** `usageOf` for a host whose sessions are read one by one. */
export function eachSession(threadsOf: (session: Session) => Thread[]): Records['usageOf'] {
  return function* (sessions) {
    for (const session of sessions) yield { session, threads: threadsOf(session) };
  };
}
