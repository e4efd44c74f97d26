import assert from 'node:assert/strict';
import { test } from 'node:test';
import { logSession } from '../../src/features/telemetry/cost/log-session';
import { RECORDS } from '../../src/hosts/records/all';
import { resolveRoot } from '../../src/planning/root';
import { Tree } from '../../src/planning/tree';
import { DiskView } from '../../src/store/view';
import { samplePackage } from '../install/sample-package';
import { jsonLines } from './support/driver';
import { HOSTS, Sandbox } from './support/sandbox';
import { shell, spawn } from './support/script';

const pan = samplePackage({ runnable: true });
const PLAN = { '.planning/config.json': '{}\n' };

/** A model that reports different counts for every request, side requests too, and adds them up. */
function meter(host = 'claude') {
  const reported = {
    calls: 0,
    input_tokens: 0,
    output_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
  };
  async function model(_request, play) {
    const turn = await play();
    const serial = ++reported.calls;
    const usage = {
      input: 1000 + 37 * serial,
      output: 50 + 3 * serial,
      cached: 400 + 101 * serial,
      reasoning: 7,
    };
    const written = { forMinutes: 200 + serial, forAnHour: 3000 };
    if (host === 'claude') reported.cache_write_tokens += written.forMinutes + written.forAnHour;
    reported.input_tokens += usage.input;
    reported.output_tokens += usage.output;
    reported.cache_read_tokens += usage.cached;
    return { ...turn, usage: { ...usage, written } };
  }
  return { reported, model };
}

const countsIn = (totals) =>
  Object.fromEntries(Object.entries(totals).filter(([name]) => /^calls$|_tokens$/.test(name)));
const tokensIn = (totals) => ({ ...countsIn(totals), calls: undefined });

async function answer(box: Sandbox, ...args: string[]) {
  const { stdout, stderr, exitCode } = await box.panTools(...args);
  assert.equal(exitCode, 0, stdout + stderr);
  return JSON.parse(stdout);
}

for (const host of HOSTS) {
  test(`${host}: the ledger holds exactly the tokens that the model reported, subagents included`, async () => {
    const box = new Sandbox(host, PLAN);
    await box.install([`--${host}`], pan);
    const { reported, model } = meter(host);
    const baker = (prompt: string) => ({
      agent: 'pan-baker',
      prompt,
      *script() {
        yield shell('echo kneading');
      },
    });

    await box.run(
      'bake',
      'some buns',
      function* () {
        yield shell(`${box.engine} next-action --phase 3`);
        yield spawn(baker('Bake a bun.'), baker('Bake a roll.'));
      },
      { model },
    );

    // What a hook does at the end of a turn, whether or not one is installed.
    const place = { dir: box.project, env: box.env };
    const [session] = RECORDS[host].sessionsIn(place);
    const tree = new Tree(resolveRoot(place), new DiskView(box.project));
    logSession(tree, box.env, { host, session: session.id, transcript: session.files.at(-1) });
    const logged = await answer(box, 'cost', 'report');
    await answer(box, 'cost', 'rebuild', '--apply');
    const rebuilt = await answer(box, 'cost', 'report');

    assert.deepEqual(countsIn(rebuilt.totals), reported);
    assert.deepEqual(logged.totals, rebuilt.totals);
    assert.deepEqual(Object.keys(rebuilt.by_agent), ['main', 'pan-baker']);
    assert.equal(rebuilt.by_agent['pan-baker'].calls, 4);
    assert.deepEqual(Object.keys(rebuilt.by_phase), ['3']);
    // The sample command opens with its arguments, and OpenCode keeps nothing else to know a command by.
    if (host !== 'opencode') assert.deepEqual(Object.keys(rebuilt.by_command), ['bake']);
  });
}

if (HOSTS.includes('claude')) {
  test('claude: our dollars are its own, for each model that PAN asks for', async () => {
    const box = new Sandbox('claude', PLAN);
    await box.install(['--claude'], pan);
    const tasters = ['sonnet', 'haiku'].map((model) => ({
      agent: 'pan-taster',
      prompt: `Taste it as ${model}.`,
      model,
    }));

    const { stdout } = await box.run('bake', '', () => [spawn(...tasters)].values(), {
      model: meter().model,
      flags: ['--output-format=json'],
    });

    await answer(box, 'cost', 'rebuild', '--apply');
    const { by_model } = await answer(box, 'cost', 'report');
    const { modelUsage } = jsonLines(stdout).find(({ type }) => type === 'result');
    assert.equal(Object.keys(modelUsage).length, 3);
    for (const [model, { costUSD }] of Object.entries<any>(modelUsage))
      assert.ok(
        Math.abs(by_model[model].cost - costUSD) < 1e-6,
        `${model}: ${by_model[model].cost}, ${costUSD}`,
      );
  });

  test('claude: a compaction is counted, and what a fork repeats is not', async () => {
    const box = new Sandbox('claude', PLAN);
    await box.install(['--claude'], pan);
    const { reported, model } = meter();
    await box.run('bake', '', () => [spawn({ agent: 'pan-baker', prompt: 'Bake a bun.' })].values(), {
      model,
    });
    await box.prompt('And a loaf.', undefined, { model, flags: ['--continue', '--fork-session'] });
    await box.prompt('/compact', undefined, { model, flags: ['--continue'] });
    await box.prompt('And a cake.', undefined, { model, flags: ['--continue'] });
    assert.deepEqual(tokensIn((await answer(box, 'cost', 'rebuild')).totals), tokensIn(reported));
  });
}
