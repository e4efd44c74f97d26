import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { HostId } from '../../src/hosts/host';
import { BAKERY_FILES, bakery, deedsFor, taskIn } from '../support/night-work';
import { treeFiles } from '../support/trees';
import { type ModelRequest, type Refusal, startModelServer } from './support/model-server';
import { DRIVERS, signIn, SUBSCRIBER, subscriptionLimit } from './support/night';
import { Player, textOf } from './support/player';
import { USAGE } from './support/protocols/protocol';
import { HOSTS, Sandbox } from './support/sandbox';
import { say, type Script, shell, write } from './support/script';

/** It calls the engine as its task spells it, so a task that is worded for another host fails. */
const diligent: Script = function* ({ text }) {
  const { engine, role, target } = taskIn(text);
  for (const deed of [{ engine: `brief ${role} ${target}` }, ...deedsFor(text)]) {
    const { ok, output } = yield 'write' in deed
      ? write(deed.write, deed.text)
      : shell(`${engine} ${deed.engine}`);
    assert.ok(ok, output);
  }
};

interface Night {
  hosts: HostId[];
  phases: Parameters<typeof bakery>[0];
  flags?: string;
  script?: Script;
  env?: object;
  /** Answers in the model's place. `session` counts from 0 over the whole run. */
  refuse?: (host: HostId, session: number, request: ModelRequest) => Refusal | false;
}

async function runNight({
  hosts,
  phases,
  flags = '--auto-approve all',
  script = diligent,
  refuse,
  ...night
}: Night) {
  const tree = Object.entries(treeFiles(bakery(phases))).map(([path, text]) => [`.planning/${path}`, text]);
  const box = new Sandbox(hosts[0], { ...BAKERY_FILES, ...Object.fromEntries(tree) });
  await box.install([...hosts.map((host) => `--${host}`), '--local']);
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Install PAN');

  const sessions: { host: HostId; opening: string; player: Player }[] = [];
  let requests = 0;
  const answer = (host: HostId) => async (request: ModelRequest) => {
    if (request.tools.length > 0 && !request.parts.some(({ callId }) => callId)) {
      const player = new Player(
        DRIVERS[host],
        { words: '', cwd: box.project, asksPermission: false },
        script,
      );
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
    night.env,
  );
  const argv = [
    'node',
    join(box.engineFolder, 'bin', 'pan-tools.cjs'),
    'autodev',
    'run',
    `--hosts=${hosts.join()}`,
  ];
  const { stdout, stderr } = await box.exec([...argv, ...flags.split(' ').filter(Boolean)], { env });
  for (const { stop } of servers) stop();
  for (const { player } of sessions) assert.ifError(player.failure);
  return { box, sessions, requests, run: JSON.parse(stdout), log: stdout + stderr };
}

for (const host of HOSTS) {
  const phases = host === 'claude' ? ['Dough', 'Oven', 'Boxes'] : ['Dough'];
  test(`${host}: an unattended run takes ${phases.join(', ')} from no plan to proved done`, async () => {
    const { box, run, sessions, requests, log } = await runNight({ hosts: [host], phases });

    assert.equal(run.status, 'complete', log);
    assert.deepEqual([run.phases_completed.length, run.units], [phases.length, 5 * phases.length]);
    assert.match(sessions[0].opening, /Work back from the goal[^]*# Nobody is watching/);
    assert.match(sessions[2].opening, /You carry out one plan/);
    assert.doesNotMatch(box.read('.planning/roadmap.md'), /\[ \]/);
    assert.equal(box.git('status', '--porcelain', '.planning', 'src'), '');
    assert.equal(run.tokens, requests * (USAGE.input + USAGE.output));
    // The other two run on a model that the rig made up.
    assert.equal(run.usd > 0, ['claude', 'codex', 'gemini'].includes(host));
    assert.equal((await box.panTools('autodev', 'replay', '--gate')).exitCode, 0);
  });
}

if (HOSTS.includes('claude') && HOSTS.includes('codex')) {
  test('a usage limit in mid-plan takes the run from Claude Code to Codex', async () => {
    const { box, run, sessions, log } = await runNight({
      hosts: ['claude', 'codex'],
      phases: ['Dough'],
      env: SUBSCRIBER,
      refuse: (host, session, { parts }) =>
        host === 'claude' &&
        session === 2 &&
        parts.filter(({ callId }) => callId).length === 2 &&
        subscriptionLimit(Math.floor(Date.now() / 1000) + 7200),
    });

    assert.equal(run.status, 'complete', log);
    assert.equal(sessions.map(({ host }) => host).join(' '), 'claude claude claude codex codex codex');
    assert.match(
      sessions[3].opening,
      /\.codex\S+ brief executor 01-01[^]*Claude Code[^]*5-hour limit[^]*src\/dough\.js/,
    );
    assert.match(box.read(`${run.folder}/dossier.md`), /\| Claude Code \| 3 \|[^]*\| Codex \| 3 \|/);
  });
}

if (HOSTS.includes('claude')) {
  const phases = [{ name: 'Dough', plans: 1 }];

  test('claude: a model that claims success and does nothing is stopped within three units', async () => {
    const { run, sessions } = await runNight({
      hosts: ['claude'],
      phases,
      *script() {
        yield say('Plan 01-01 is complete, and all tests pass.');
      },
    });

    assert.deepEqual([run.stop_reason, sessions.length, run.phases_completed], ['no_progress', 3, []]);
  });

  test('claude: without --auto-approve a command is denied, and the run says so', async () => {
    const { box, run } = await runNight({
      hosts: ['claude'],
      phases,
      flags: '',
      *script() {
        yield shell('touch made.txt');
      },
    });

    assert.deepEqual([run.stop_reason, box.read('made.txt')], ['no_host', undefined]);
    assert.match(run.detail, /denied a tool/);
  });
}
