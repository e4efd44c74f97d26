// `cost rebuild` beside ccusage, on 1 GB of generated transcripts in Claude Code's shape. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { readBytes } from '../../src/platform/files';
import { claudeSession, minute } from '../../tests/features/telemetry/transcripts';
import { panTools } from '../../tests/support/built';
import { projectWith } from '../../tests/support/project';
import { printTable } from './measure';

const GIGABYTE = 2 ** 30;
const TURNS = 400;
/** The model changes with every request, which is the ledger's worst case: a row for each. */
const MODELS = ['claude-opus-4-6', 'claude-sonnet-4-6', 'claude-haiku-4-5'];
const OUTPUT = 'export function knead(dough) { return dough.fold("twice"); }\n'.repeat(400);

const project = projectWith();
const written = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
let serial = 0;

/** As in a real one, each block of an answer is a row that repeats the usage, and tool results are most of the bytes. */
function turn(sessionId: string) {
  const id = ++serial;
  const tokens = {
    input: 3 + (id % 50),
    output: 80 + (id % 900),
    cacheRead: 20_000 + (id % 70_000),
    cacheWrite: id % 4000,
  };
  for (const kind of Object.keys(written)) written[kind] += tokens[kind];
  const usage = {
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite,
  };
  const where = { timestamp: minute(id), cwd: project.dir, sessionId, version: '2.1.358' };
  const blocks = [
    { type: 'text', text: OUTPUT.slice(0, 400) },
    { type: 'tool_use', id: `toolu_${id}`, name: 'Bash', input: { command: 'cat src/knead.js' } },
  ];
  const result = {
    tool_use_id: `toolu_${id}`,
    type: 'tool_result',
    content: OUTPUT.slice(0, 500 + ((id * 7919) % 20_000)),
  };
  return [
    ...blocks.map((block) => ({
      message: { id: `msg_${id}`, role: 'assistant', model: MODELS[id % 3], content: [block], usage },
      requestId: `req_${id}`,
      type: 'assistant',
      ...where,
    })),
    {
      type: 'user',
      message: { role: 'user', content: [result] },
      toolUseResult: { stdout: result.content },
      ...where,
    },
  ];
}

let bytes = 0;
for (let count = 0; bytes < GIGABYTE; count++) {
  const id = `session-${count}`;
  const session = claudeSession(project, id);
  session.command('pan:exec-phase', '1', serial);
  for (const thread of [session, session.subagent(`a${count}`, 'pan-executor')])
    bytes += statSync(thread.add(...Array.from({ length: TURNS }, () => turn(id)).flat()).file).size;
}

function fromProc(pid: number | string, file: string) {
  try {
    return readBytes(`/proc/${pid}/${file}`)?.toString() ?? '';
  } catch {
    // The process ended while it was being asked.
    return '';
  }
}

/** ccusage is a launcher and a native program. Only the larger of them is counted. */
function peakKilobytes(pid: number | string): number {
  const children = fromProc(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return Math.max(
    Number(/VmHWM:\s*(\d+)/.exec(fromProc(pid, 'status'))?.[1] ?? 0),
    ...children.map(peakKilobytes),
  );
}

async function run(name: string, args: string[], figuresOf: (totals) => number[]) {
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    cwd: project.dir,
    env: project.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let peak = 0;
  const watching = setInterval(() => (peak = Math.max(peak, peakKilobytes(child.pid))), 10);
  const [printed] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  clearInterval(watching);
  const figures = figuresOf(JSON.parse(printed).totals);
  const cost = [((performance.now() - started) / 1000).toFixed(1), (peak / 1024).toFixed(0)];
  return [name, ...cost, ...figures.slice(0, -1).map(String), figures.at(-1).toFixed(2)];
}

async function main() {
  printTable(`${(bytes / GIGABYTE).toFixed(2)} GB of transcripts, ${serial} requests`, [
    ['', 's', 'MB', 'input', 'output', 'cache read', 'cache write', 'dollars'],
    ['as generated', '', '', ...Object.values(written).map(String), ''],
    await run('cost rebuild --apply', [panTools, 'cost', 'rebuild', '--apply'], (totals) =>
      ['input_tokens', 'output_tokens', 'cache_read_tokens', 'cache_write_tokens', 'new_cost_usd'].map(
        (key) => totals[key],
      ),
    ),
    await run('ccusage', [process.env.PAN_CCUSAGE, 'claude', 'daily', '--json', '--offline'], (totals) =>
      ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheCreationTokens', 'totalCost'].map(
        (key) => totals[key],
      ),
    ),
  ]);
  rmSync(project.home, { recursive: true });
}
void main();
