import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { HostId } from '../../src/hosts/host';
import { BAKERY_FILES } from '../support/night-work';
import { treeFiles } from '../support/trees';
import { diligent, runUnattended } from './support/night';
import { HOSTS, Sandbox } from './support/sandbox';
import { say, shell, spawn } from './support/script';

const RULE = 'Preheat before the first order is taken, since a cold oven fails in silence.';

/** A project with PAN installed, whose engine has made the experiment "rye". */
async function withExperiment(host: HostId, idea = '# Bakery\n\nTake orders for bread.\n') {
  const tree = Object.entries(treeFiles({ phases: ['Oven', 'Boxes'] })).map(([path, text]) => [
    `.planning/${path}`,
    text,
  ]);
  const box = new Sandbox(host, { 'idea.md': idea, ...Object.fromEntries(tree) });
  await box.install();
  const engine = async (...args: string[]) => {
    const { exitCode, stdout, stderr } = await box.panTools(...args);
    assert.equal(exitCode, 0, stdout + stderr);
    return stdout;
  };
  const { path: cwd } = JSON.parse(await engine('experiment', 'new', 'rye', '--idea', 'idea.md'));
  return {
    box,
    engine,
    cwd,
    set: (key: string, value: string) => engine('config-set', key, value, '--cwd', cwd),
  };
}

if (HOSTS.includes('claude')) {
  test('claude: an experiment is built and harvested, and its lesson reaches the brief that calls for it', async () => {
    const { box, engine, cwd, set } = await withExperiment('claude');
    await set('workflow.test_command', BAKERY_FILES['check.sh']);
    let isFirst = true;

    const { run, log } = await runUnattended(box, 'experiment run rye --auto-approve', {
      hosts: ['claude'],
      cwd,
      *script(opening) {
        if (!isFirst) return yield* diligent(opening);
        isFirst = false;
        yield say('The oven was cold.');
      },
    });
    assert.deepEqual([run.stop_reason, run.run?.phases_completed], ['success', ['1']], log);
    await engine('experiment', 'harvest', 'rye');

    await box.run('learn', '--experiment rye', function* ({ text }) {
      const callOf = (verb: string) => box.engineCalls(text).find((call) => call.includes(verb));
      yield spawn({
        agent: 'pan-optimizer',
        prompt: 'Start with the analysis.',
        *script() {
          const { output } = yield shell(`${callOf('optimize learn')} --experiment rye`);
          assert.match(output, /no_progress[^]*The oven was cold/);
        },
      });
      const filled = {
        id: 'P-900',
        topic: 'ovens',
        summary: 'Preheat',
        rule: RULE,
        words: 'oven',
        evidence: 'One build',
        name: 'rye',
      };
      const { ok, output } = yield shell(
        callOf('learn promote').replace(/<(\w+)>/g, (_, key) => filled[key]),
      );
      assert.ok(ok, output);
    });

    assert.ok((await engine('brief', 'planner', '1')).includes(RULE));
    assert.ok(!(await engine('brief', 'planner', '2')).includes(RULE));
  });
}

for (const host of HOSTS) {
  test(`${host}: an experiment works in its own folder, and the host's own opinion ends it`, async () => {
    const { box, cwd, set } = await withExperiment(
      host,
      '---\nevaluator_goal: There is a menu\n---\nWrite a menu.\n',
    );
    await set('experiment.evaluator.enabled', 'true');

    const { run, log } = await runUnattended(box, 'experiment run rye --auto-approve --max-units 1', {
      hosts: [host],
      cwd,
      *script({ text }) {
        if (text.includes('# Is the goal met?')) yield say('{"done": true, "reason": "It lists rye."}');
        else yield shell('echo rye > menu.txt');
      },
    });

    assert.deepEqual(
      [run.stop_reason, box.read(`${cwd}/menu.txt`), box.read('menu.txt')],
      ['evaluator_done', 'rye\n', undefined],
      log,
    );
  });
}
