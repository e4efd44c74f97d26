// Runs a program for hours if need be, in constant memory, and leaves none of its processes behind.
import type { ChildProcess } from 'node:child_process';
import { onWindows, type Place } from '../environment';
import { withCleanUp } from './interruption';
import { childProcesses, inVariables } from './programs';
import { endTree } from './tree';

export interface Streaming {
  readonly input?: string;
  /** Gets each line of standard output. One that is longer than a few megabytes is dropped. */
  readonly onLine: (line: string) => void;
  /** Asked several times a second. */
  readonly shouldEnd: () => boolean;
}

export interface StreamedRun {
  /** Null if it was ended by a signal, or never started. */
  readonly exit: number | null;
  /** Only the end of it. */
  readonly stderr: string;
}

export const WATCH_MS = 200;
const MAX_LINE = 4 * 1024 * 1024;
const STDERR_KEPT = 8192;
/** A process that has left the group may hold the pipes open for ever. */
const DRAIN_MS = 1000;

export function runStreaming(place: Place, argv: readonly string[], watch: Streaming): Promise<StreamedRun> {
  const child = start(place, argv);
  const lifeline = tieToUs(child);
  const endProcesses = (): void => endTree(place, child);
  const timers: NodeJS.Timeout[] = [];
  const cleanUp = (): void => {
    for (const timer of timers) clearTimeout(timer);
    endProcesses();
    lifeline?.kill('SIGKILL');
    for (const stream of child.stdio) stream?.destroy();
  };
  const lines = lineSplitter(watch.onLine);
  let stderr = '';
  return withCleanUp(cleanUp, async () => {
    const exit = await new Promise<number | null>((resolve, reject) => {
      // A watcher that fails must not leave the program running unwatched.
      const guarded = (action: () => void): void => {
        try {
          action();
        } catch (error) {
          reject(error);
        }
      };
      timers.push(setInterval(() => guarded(() => watch.shouldEnd() && endProcesses()), WATCH_MS));
      child.stdout?.setEncoding('utf8').on('data', (text: string) => guarded(() => lines(text)));
      child.stderr?.setEncoding('utf8').on('data', (text: string) => {
        stderr = (stderr + text).slice(-STDERR_KEPT);
      });
      // A program may end without reading its input, and its exit says why.
      child.stdin?.on('error', () => undefined).end(watch.input ?? '');
      child.on('close', resolve).on('error', ({ message }) => {
        stderr = message;
        resolve(null);
      });
      child.on('exit', (code) => {
        endProcesses();
        timers.push(setTimeout(() => setImmediate(resolve, code), DRAIN_MS));
      });
    });
    lines('\n');
    return { exit, stderr };
  });
}

/** On Windows npm's programs are batch files, which need a shell. */
function start({ dir, env }: Place, argv: readonly string[]): ChildProcess {
  const { spawn } = childProcesses();
  const [program = '', ...args] = argv;
  if (!onWindows) return spawn(program, args, { cwd: dir, env: { ...env, PWD: dir }, detached: true });
  const { references, variables } = inVariables(argv);
  return spawn(references.join(' '), {
    cwd: dir,
    env: { ...env, ...variables },
    shell: true,
    windowsHide: true,
  });
}

/** If this process is killed outright, a shell sees its pipe close and ends the child's group. */
function tieToUs({ pid }: ChildProcess): ChildProcess | undefined {
  if (onWindows || !pid) return undefined;
  const script = 'read _; kill -s TERM -- "-$0" && /bin/sleep 1 && kill -s KILL -- "-$0"';
  return childProcesses()
    .spawn('/bin/sh', ['-c', script, String(pid)], { stdio: ['pipe', 'ignore', 'ignore'], detached: true })
    .on('error', () => undefined);
}

function lineSplitter(onLine: (line: string) => void): (text: string) => void {
  /** Undefined while a line that is too long goes by. */
  let open: string | undefined = '';
  return (text) => {
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      const line = open === undefined ? '' : open + text.slice(from, end);
      if (line) onLine(line);
      [open, from] = ['', end + 1];
    }
    open = open === undefined || open.length > MAX_LINE ? undefined : open + text.slice(from);
  };
}
