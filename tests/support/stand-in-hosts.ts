// Programs named as the hosts and `gh` are, which ask this process what to do each time that they are started.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { shellWord } from '../../src/text/shell-words';
import { panTools, runNode } from './built';
import { BAKERY_FILES, deedsFor, taskIn } from './night-work';
import { type Project, projectWith } from './project';
import { checkout, scratchFolder, writeFiles, writeProgram } from './scratch';
import type { TreeSketch } from './trees';

export interface Started {
  program: string;
  args: string[];
  prompt: string;
  role: string | undefined;
  target: string | undefined;
  pid: number;
}

/** Gives the shell script that the program goes on with. Undefined does the agent's work, and succeeds. */
export type Behaviour = (
  started: Started,
  before: Started[],
) => string | undefined | Promise<string | undefined>;

// The questions about signing in are put synchronously, so this process could not answer them.
const PROGRAM = `#!/usr/bin/env bash
case "$1 $2" in "auth status"|"login status") test "$SIGNED_OUT" != "\${0##*/}"; exit;; esac
exec 3<>"/dev/tcp/127.0.0.1/$STAND_IN_PORT"
{ printf '%s\\1' $$ "\${0##*/}" "$@"; cat; printf '\\0'; } >&3
eval "$(cat <&3)"
`;

export const prints = (...events: object[]) =>
  events.map((event) => `printf '%s\\n' ${shellWord(JSON.stringify(event))}\n`).join('');

/** Claude Code's last line, for a session that cost `usd` and 110 tokens. */
export function claudeResult(result: string, { usd = 0.5, ...more }: Record<string, unknown> = {}) {
  const modelUsage = { 'claude-opus-5-6': { inputTokens: 100, outputTokens: 10, costUSD: usd } };
  return prints({ type: 'result', subtype: 'success', is_error: false, result, modelUsage, ...more });
}

export function claudeLimit(resetsAtMs: number) {
  const event = {
    type: 'rate_limit_event',
    rate_limit_info: { status: 'rejected', resetsAt: resetsAtMs / 1000 },
  };
  const result = claudeResult("You've hit your 5-hour limit", {
    is_error: true,
    terminal_reason: 'api_error',
    api_error_status: 429,
    usd: 0,
  });
  // It exits 0 here, as if all were well.
  return prints(event) + result;
}

const SUCCESS = {
  claude: claudeResult('Done.'),
  codex: prints({ type: 'turn.completed', usage: { input_tokens: 100, output_tokens: 10 } }),
};

export async function doAgentsWork(
  project: Project,
  prompt: string,
  variant?: Parameters<typeof deedsFor>[1],
) {
  for (const deed of deedsFor(prompt, variant)) {
    if ('write' in deed) project.writeFile(deed.write, deed.text);
    else await project.run(deed.engine);
  }
}

export async function until(isSo: () => unknown) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 3000, `Never so: ${isSo}`);
    await pause(20);
  }
}

let installedHome: Promise<string> | undefined;

/** One global install for all the tests of a file. */
async function homeWithPan(project: Project) {
  const installer = [join(checkout, 'bin', 'install.cjs'), '--claude', '--codex', '--global'];
  const { exitCode, stderr } = await runNode({ dir: project.home, env: project.env }, installer);
  if (exitCode !== 0) throw new Error(stderr);
  return project.home;
}

/** A committed bakery with PAN installed, and stand-ins for Claude Code, Codex and `gh` on its PATH. */
export async function nightShift(sketch: TreeSketch, behave: Behaviour = () => undefined) {
  const project = projectWith(sketch);
  writeFiles(project.dir, BAKERY_FILES);
  project.commitAll();
  const home = await (installedHome ??= homeWithPan(project));
  const starts: Started[] = [];

  async function answer(message: string) {
    const [pid, program, ...args] = message.split('\x01');
    const prompt = args.pop();
    const started = { program, args, prompt, pid: Number(pid), ...taskIn(prompt) };
    const before = [...starts];
    starts.push(started);
    return (await behave(started, before)) ?? doAgentsWork(project, prompt).then(() => SUCCESS[program]);
  }
  const server = createServer((socket) => {
    let message = '';
    socket.setEncoding('utf8').on('error', () => undefined);
    socket.on('data', async (text: string) => {
      message += text;
      if (message.endsWith('\0')) socket.end(await answer(message.slice(0, -1)));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const bin = scratchFolder('bin');
  for (const name of ['claude', 'codex', 'gh']) writeProgram(bin, name, PROGRAM);
  Object.assign(project.env, {
    PATH: bin + delimiter + process.env.PATH,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    STAND_IN_PORT: String((server.address() as AddressInfo).port),
  });

  /** The answer of a verb of `autodev`, which exits 1 unless the work is complete. */
  const autodev = async (words: string) => (await project.call(`autodev ${words}`)).json;
  return {
    project,
    starts,
    autodev,
    run: (flags = '') =>
      autodev(`run ${flags.includes('--hosts') ? '' : '--hosts claude'} --auto-approve all ${flags}`),
    /** The same as a process of its own. */
    spawn: (words: string) => runNode(project, [panTools, 'autodev', ...words.split(' ')]),
    roles: () => starts.flatMap(({ role }) => role ?? []),
    ledger: async () =>
      project
        .readFile(`${(await autodev('status')).folder}/ledger.jsonl`)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}
