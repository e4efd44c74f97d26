import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { aligned } from '../../src/text/wording';
import { panTools } from '../../tests/support/built';
import { scratchFolder, writeFiles } from '../../tests/support/scratch';

export interface Subject {
  name: string;
  /** What follows `node`. */
  args: string[];
  dir: string;
  /** For its standard input. */
  input?: string;
  /** Runs before each round, and is not timed. */
  prepare?: () => void;
}

const scripts = scratchFolder('bench');
writeFiles(scripts, {
  'empty.cjs': '',
  'memory.cjs':
    "process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
});

/** Node's arguments for having it write its peak memory, in kilobytes, to descriptor 3 as it exits. */
export const REPORT_MEMORY = ['--require', join(scripts, 'memory.cjs')];

/** A call of the built engine in `dir`. `line` is split at its spaces. */
export const engineCall = (dir: string, line: string): Subject => ({
  name: line,
  args: [panTools, ...line.split(' ')],
  dir,
});

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function runOnce({ name, args, dir, input, prepare }: Subject, preload: string[] = []) {
  prepare?.();
  const started = process.hrtime.bigint();
  const result = spawnSync(process.execPath, [...preload, ...args], {
    cwd: dir,
    input,
    stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  if (result.status !== 0) throw new Error(`${name} failed: ${result.stdout}${result.stderr}`);
  return { ms: Number(process.hrtime.bigint() - started) / 1e6, kilobytes: Number(result.output[3]) };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Times each subject in turn with an empty Node script, round after round, so that a busy moment slows both.
 * `ratio` is the median time over the empty script's. Peak memory comes from one further run. `warmUp`
 * adds two untimed rounds, in which a program can fill its caches.
 */
export function measure(subjects: Subject[], rounds = 41, { warmUp = false } = {}) {
  const all = [{ name: 'empty Node script', args: [join(scripts, 'empty.cjs')], dir: scripts }, ...subjects];
  const times = all.map(() => []);
  for (let round = 0; round < (warmUp ? 2 : 0); round++) all.forEach((subject) => runOnce(subject));
  for (let round = 0; round < rounds; round++)
    all.forEach((subject, index) => times[index].push(runOnce(subject).ms));
  return all.map((subject, index) => ({
    name: subject.name,
    ms: median(times[index]),
    ratio: median(times[index]) / median(times[0]),
    megabytes: runOnce(subject, REPORT_MEMORY).kilobytes / 1024,
  }));
}

export function printTable(title: string, rows: string[][]) {
  console.log(`\n${title}\n${aligned(rows, '  ')}`);
}

export function printMeasured(title: string, results: ReturnType<typeof measure>) {
  const rows = results.map(({ name, ms, ratio, megabytes }) => [
    name,
    ratio.toFixed(2),
    ms.toFixed(0),
    megabytes.toFixed(0),
  ]);
  printTable(title, [['', 'ratio', 'ms', 'MB'], ...rows]);
}
