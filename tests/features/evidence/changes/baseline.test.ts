import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readBaseline } from '../../../../src/features/evidence/changes/baseline';
import { requirePhase } from '../../../../src/planning/phases';
import { BASELINE } from '../../../support/phase-story';
import { projectWith } from '../../../support/project';

function read(record: object) {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  project.write(BASELINE, JSON.stringify(record));
  const tree = project.tree();
  const { isOurs, status, wasConfigured, ran } = readBaseline(tree, requirePhase(tree, '1'));
  return [isOurs, status, wasConfigured, ran];
}

test("a baseline is read as ours or another tool's, with how many tests ran and who chose the command", () => {
  assert.deepEqual(read({ v: 1, status: 'failed', source: 'flag', passed: 3, failed: 2 }), [
    true,
    'failed',
    true,
    5,
  ]);
  assert.deepEqual(read({ v: 1, status: 'passed', source: 'config', passed: 3 }), [true, 'passed', true, 3]);
  assert.deepEqual(read({ status: 'odd', source: 'package.json' }), [false, 'skipped', false, undefined]);
});

/** Its tests print what result.tap holds, and note each run outside the project. */
async function begun(tap: string) {
  const command = 'echo run >> "$HOME/runs"; cat result.tap';
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 1 }],
    config: { workflow: { test_command: command } },
  });
  project.writeFile('result.tap', tap);
  await project.commitAll().run('test run --phase 1 --baseline');
  project.remove('.pan/test-runs');
  return project;
}

async function runsOfGate(project) {
  const runs = () => readFileSync(join(project.home, 'runs'), 'utf8').split('\n').length;
  const before = runs();
  await project.call('phase gate 1');
  return runs() - before;
}

test('the tests are run again at the base only if one fails or fewer run, and then only once', async () => {
  const project = await begun('1..2\nok 1 - loaf\nok 2 - dozen\n');
  assert.deepEqual([await runsOfGate(project), await runsOfGate(project)], [1, 0]);

  project.writeFile('result.tap', '1..1\nok 1 - loaf\n');
  assert.equal(await runsOfGate(project), 2);
  project.writeFile('result.tap', '1..2\nok 1 - loaf\nnot ok 2 - dozen\n');
  assert.deepEqual([await runsOfGate(project), await runsOfGate(project)], [1, 1]);
});

test('a failure at the base excuses nothing if our baseline saw that test pass', async () => {
  const project = await begun('1..2\nok 1 - loaf\nnot ok 2 - dozen\n');
  project.edit(BASELINE, /"failing": \[[^\]]*\]/, '"failing": []');
  const fact = async () => (await project.call('phase gate 1 --fresh')).json.facts.tests;

  assert.equal(await fact(), '1 passed, 1 newly failing');
  project.edit(BASELINE, '"v": 1', '"v": 0');
  assert.equal(await fact(), '1 passed, 1 older failure');
});

test('a baseline says how the tests stood, and one that found none is skipped, not failed', async () => {
  const statuses = [];
  for (const tap of [
    '1..1\nok 1 - loaf\n',
    '1..2\nok 1 - loaf\nnot ok 2 - dozen\n',
    'TAP version 13\n1..0\n',
  ])
    statuses.push(JSON.parse((await begun(tap)).read(BASELINE)).status);

  assert.deepEqual(statuses, ['passed', 'failed', 'skipped']);
});
