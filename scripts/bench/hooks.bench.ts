// The hooks that run with every tool call, on a tree of 12 phases, beside a short transcript and one of 200 MB.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeTurn, sessionOn, TOKEN } from '../../tests/hooks/support';
import { projectWith } from '../../tests/support/project';
import { checkout } from '../../tests/support/scratch';
import { measure, printMeasured } from './measure';

const SOURCE = 'export const loaves = (flour) => Math.floor(flour / 500);\n'.repeat(100);
const project = projectWith({
  phases: Array.from({ length: 12 }, (_, index) => ({
    name: `Recipe book ${index + 1}`,
    plans: 2,
    complete: index < 4,
  })),
}).commitAll();

function transcript(name: string, turn: object, megabytes: number) {
  const file = join(project.home, `${name}.jsonl`);
  const exchange = `${JSON.stringify(turn)}\n${JSON.stringify({ type: 'user', content: SOURCE })}\n`;
  const block = exchange.repeat(Math.ceil((Math.min(megabytes, 1) * 2 ** 20) / exchange.length));
  for (let written = 0; written < megabytes; written++) appendFileSync(file, block);
  return { transcript_path: file };
}

function call(name: string, host: string, hook: string, event: string, more: (session) => object) {
  const session = sessionOn(host, project);
  const args = [join(checkout, 'hooks', `pan-${hook}.cjs`), host, session.events[event] ?? event];
  return { name, dir: project.dir, args, input: JSON.stringify(session.payload(more(session))) };
}

const said = ({ args, input }) => execFileSync(process.execPath, args, { input, encoding: 'utf8' });
const WINDOW = { context_window: { context_window_size: 200_000 } };
const short = transcript('short', claudeTurn(50_000), 0.1);
const long = transcript('long', claudeTurn(50_000), 200);
const geminis = transcript('gemini', { type: 'gemini', tokens: { total: 50_000 } }, 200);
const guard = (name, host, text, beside) =>
  call(name, host, 'guard', 'before', ({ write }) => ({ ...write('src/oven.js', text), ...beside }));
const monitor = (name, beside) =>
  call(name, 'claude', 'context-monitor', 'after', () => ({ ...WINDOW, ...beside }));

// A hook that failed would be quick and silent too. These also put its rarer code into its pack, as real use does.
assert.match(said(guard('', 'claude', TOKEN, long)), /credential/);
assert.match(
  said(monitor('', { ...long, session_id: 's2', context_window: { context_window_size: 90_000 } })),
  /compacted soon/,
);

const subjects = [
  guard('guard, a write', 'claude', SOURCE, short),
  guard('guard, a write, 200 MB', 'claude', SOURCE, long),
  call('guard, a command', 'claude', 'guard', 'before', ({ shell }) => shell('npm test 2>&1 | tail -40')),
  guard('guard on Gemini CLI, 200 MB', 'gemini', SOURCE, geminis),
  monitor('context monitor', short),
  monitor('context monitor, 200 MB', long),
  call('re-injection on Gemini CLI, 200 MB', 'gemini', 'state-reinject', 'after', () => geminis),
  call('trace logger on Gemini CLI, 200 MB', 'gemini', 'trace-logger', 'after', ({ shell }) => ({
    ...shell('ls'),
    ...geminis,
  })),
];
printMeasured('Hooks that run with every tool call', measure(subjects, 31, { warmUp: true }));
