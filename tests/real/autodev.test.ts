import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BAKERY_FILES, bakery } from '../support/night-work';
import { treeFiles } from '../support/trees';
import { runUnattended, type Scripted, SUBSCRIBER, subscriptionLimit } from './support/night';
import { USAGE } from './support/protocols/protocol';
import { HOSTS, Sandbox } from './support/sandbox';
import { say, shell } from './support/script';

interface Night extends Scripted {
  phases: Parameters<typeof bakery>[0];
  flags?: string;
}

async function runNight({ phases, flags = '--auto-approve all', ...scripted }: Night) {
  const { hosts } = scripted;
  const tree = Object.entries(treeFiles(bakery(phases))).map(([path, text]) => [`.planning/${path}`, text]);
  const box = new Sandbox(hosts[0], { ...BAKERY_FILES, ...Object.fromEntries(tree) });
  await box.install([...hosts.map((host) => `--${host}`), '--local']);
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Install PAN');
  return { box, ...(await runUnattended(box, `autodev run --hosts=${hosts.join()} ${flags}`, scripted)) };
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
    // A model that the price list lacks is named, and never counted as free.
    assert.equal(run.usd > 0, run.unpriced.length === 0, log);
    assert.doesNotMatch(run.unpriced.join(), /the model of/);
    assert.equal((await box.panTools('autodev', 'replay', '--gate')).exitCode, 0);
  });
}

if (HOSTS.includes('codex')) {
  test('codex: the model whose price a cap asks for is the one that it then uses', async () => {
    const flags = '--auto-approve all --max-usd 5 --max-units 1';
    const phases = [{ name: 'Dough', plans: 1 }];
    const { box, run: refusal, requests } = await runNight({ hosts: ['codex'], phases, flags });
    assert.deepEqual([refusal.error, requests], ['cost_unknown', 0]);

    for (const kind of ['input', 'output'])
      await box.panTools('config-set', `cost.rates.${refusal.unpriced[0]}.${kind}`, '1');
    const { run, log } = await runUnattended(box, `autodev run --hosts=codex ${flags}`, { hosts: ['codex'] });

    assert.deepEqual([run.stop_reason, run.unpriced, run.usd > 0], ['max_units', [], true], log);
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
