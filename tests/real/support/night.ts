// Real hosts that the engine starts by itself, each session against a fresh script.
import assert from 'node:assert/strict';
import { delimiter, join } from 'node:path';
import type { HostId } from '../../../src/hosts/host';
import { deedsFor, taskIn } from '../../support/night-work';
import { writeFiles } from '../../support/scratch';
import { codex } from './drivers/codex';
import { type ModelRequest, type Refusal, startModelServer } from './model-server';
import { pinnedBinFolder } from './pinned-hosts';
import { Player, textOf } from './player';
import { DRIVERS, type Sandbox } from './sandbox';
import { type Script, shell, write } from './script';

/** Signs the sandbox's user in to `host`, and gives the variables that lead it to the model at `modelUrl`. */
export function signIn(box: Sandbox, host: HostId, modelUrl: string) {
  // The engine chooses Codex's flags, so the way to the scripted model has to be in the user's own file.
  const flags = codex.args({ words: '', modelUrl, logDir: '', asksPermission: false });
  writeFiles(box.home, {
    '.codex/config.toml': flags.flatMap((flag) => /^--config=(.*)/.exec(flag)?.[1] ?? []).join('\n'),
    ...DRIVERS[host].userFiles?.({ home: box.home, project: box.project }),
  });
  box.env.PATH = pinnedBinFolder(host) + delimiter + box.env.PATH;
  return DRIVERS[host].env(modelUrl);
}

/** Claude Code reads a limit as a subscription's only when it is signed in with one. */
export const SUBSCRIBER = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'not-a-real-token' };

export const subscriptionLimit = (resetsAt: number): Refusal => ({
  status: 429,
  headers: {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(resetsAt),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  },
  json: { type: 'error', error: { type: 'rate_limit_error', message: 'No' } },
});

/** It calls the engine as its task spells it, so a task that is worded for another host fails. */
export const diligent: Script = function* ({ text }) {
  const { engine, role, target } = taskIn(text);
  for (const deed of [...(engine ? [{ engine: `brief ${role} ${target}` }] : []), ...deedsFor(text)]) {
    const { ok, output } = yield 'write' in deed
      ? write(deed.write, deed.text)
      : shell(`${engine} ${deed.engine}`);
    assert.ok(ok, output);
  }
};

export interface Scripted {
  hosts: HostId[];
  script?: Script;
  env?: object;
  /** Where the sessions work, if not in the sandbox's project. */
  cwd?: string;
  /** Answers in the model's place. `session` counts from 0 over the whole run. */
  refuse?: (host: HostId, session: number, request: ModelRequest) => Refusal | false;
}

/** Runs a verb of the installed engine that starts hosts, and plays `script` in each session. */
export async function runUnattended(
  box: Sandbox,
  line: string,
  { hosts, script = diligent, refuse, cwd = box.project, ...given }: Scripted,
) {
  const sessions: { host: HostId; opening: string; player: Player }[] = [];
  let requests = 0;
  const answer = (host: HostId) => async (request: ModelRequest) => {
    if (request.tools.length > 0 && !request.parts.some(({ callId }) => callId)) {
      const player = new Player(DRIVERS[host], { words: '', cwd, asksPermission: false }, script);
      sessions.push({ host, opening: textOf(request), player });
    }
    const refusal = refuse?.(host, sessions.length - 1, request);
    if (!refusal) requests++;
    return refusal || sessions.at(-1).player.answer(request);
  };
  const servers = await Promise.all(hosts.map((host) => startModelServer(answer(host))));
  const env = Object.assign(
    {},
    ...hosts.map((host, index) => signIn(box, host, servers[index].url)),
    given.env,
  );
  const argv = ['node', join(box.engineFolder, 'bin', 'pan-tools.cjs'), ...line.trim().split(' ')];
  const { stdout, stderr } = await box.exec(argv, { env });
  for (const { stop } of servers) stop();
  for (const { player } of sessions) assert.ifError(player.failure);
  return { sessions, requests, run: JSON.parse(stdout), log: stdout + stderr };
}
