import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters as uncoloured } from 'node:util';
import { widthOf } from '../../src/text/columns';
import { bakery } from '../support/judges';
import { projectWith } from '../support/project';

const TERMINAL = { NO_COLOR: undefined, FORCE_COLOR: undefined, TERM: 'xterm' };
const VIEWS = {
  progress: '/pan:exec-phase 1',
  dashboard: '/pan:exec-phase 1',
  'phase gate 1': 'pan-tools phase gate 1 --raw',
  'validate health': 'pan-tools validate health --raw --repair',
  'cost report': 'pan-tools hud --open',
};

async function busyBakery() {
  const project = bakery();
  project.edit(
    'roadmap.md',
    /Oven/g,
    '窯を温めて、生地を焼き、きれいに片づける and a very long name besides',
  );
  project.remove('config.json');
  await project.run('cost append --agent pan-executor --phase 1 --input-tokens 9000 --cost-usd 3');
  await project.run('cost append --agent pan-planner --phase 2 --input-tokens 500 --cost-usd 0.75');
  return project;
}

for (const [verb, next] of Object.entries(VIEWS)) {
  test(`${verb} --raw is coloured on a terminal only, fits the window, and ends with what to type`, async () => {
    const project = await busyBakery();
    const shown = async (columns?: number, env = {}) =>
      (await project.call(`${verb} --raw`, { columns, env: { ...TERMINAL, ...env } })).stdout;

    const [piped, wide, narrow] = [await shown(), await shown(500), uncoloured(await shown(40))];

    assert.equal(piped.split('\n').at(-1), `Next: ${next}`);
    assert.equal(piped, uncoloured(piped));
    assert.notEqual(wide, piped);
    assert.equal(uncoloured(wide), piped);
    assert.equal(await shown(500, { NO_COLOR: '1' }), piped);
    assert.equal(await shown(500, { TERM: 'dumb' }), piped);
    assert.equal(await shown(undefined, { FORCE_COLOR: '1' }), wide);
    assert.deepEqual(
      narrow.split('\n').filter((line) => widthOf(line) > 40 && line !== `Next: ${next}`),
      [],
    );
  });
}

test('progress lines up wide letters, and folds a long name within its column', async () => {
  const project = projectWith({
    phases: [
      { name: '生地', complete: true },
      { name: 'Heat the oven and bake the first batch', plans: 2, done: 1 },
      'Boxes',
    ],
  });

  const text = await project.run('progress --raw', { columns: 44, env: { NO_COLOR: '1' } });

  assert.equal(
    text.split('\n\n')[1],
    [
      '  01  生地                  1/1  Complete',
      '  02  Heat the oven and     1/2  In Progress',
      '      bake the first batch',
      '  03  Boxes                      Pending',
    ].join('\n'),
  );
});

test('a narrow window keeps the dollars of the cost report and gives up its other figures', async () => {
  const project = await busyBakery();
  const byAgent = (columns: number) =>
    project.run('cost report --raw --by agent', { columns, env: { NO_COLOR: '1' } });

  assert.match(await byAgent(80), /^ {2}pan-planner {3}\$0\.75 {2}1 call {3}500 tokens {2}█{5}$/m);
  assert.match(await byAgent(30), /^ {2}pan-planner {3}\$0\.75$/m);
  assert.match(
    await bakery().run('cost report --raw'),
    /^No such spending[^]*Next: pan-tools cost rebuild --raw$/,
  );
});

test("an escape sequence in a phase's name does not reach the terminal", async () => {
  const project = projectWith({ phases: ['Dough\x1b]0;owned\x07\x1b[2J'] });

  for (const verb of ['progress', 'dashboard'])
    assert.doesNotMatch(await project.run(`${verb} --raw`), /[^\P{Cc}\n]/u);
});

test('the command at the end works on the same tree', async () => {
  const project = projectWith();
  project.write('tracks/cafe/roadmap.md', project.read('roadmap.md'));

  assert.match(
    await project.run('cost report --raw --track cafe'),
    /Next: pan-tools cost rebuild --raw --track cafe$/,
  );
  assert.match(await project.run('progress --raw --all-tracks'), /^cafe: Progress$/m);
});

test('a gate that passes ends with the call that closes the phase', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  project.writeFile('src/dough.js', 'exports.knead = (order) => order.items.length;\n');

  assert.match(await project.run('phase gate 1 --raw'), /^pass\n[^]*\nNext: pan-tools phase complete 1$/);
  await project.run('phase complete 1');
  assert.match(await project.run('phase gate 1 --raw'), /\nNext: pan-tools report phase 1 --open$/);
});
