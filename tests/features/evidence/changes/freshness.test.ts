import assert from 'node:assert/strict';
import { renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VERIFICATION } from '../../../support/phase-story';
import { emptyProject, projectWith } from '../../../support/project';
import { verificationText } from '../../../support/trees';

const executed = (config = {}) => projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1 }], config });

/** Records a verification that names no commit, written some seconds after or before an uncommitted edit. */
async function recordedAfter(seconds: number) {
  const project = executed().commitAll();
  project.writeFile('src/dough.js', 'exports.flour = 500;\n');
  project.write(VERIFICATION, verificationText());
  const written = Date.now() / 1000 + seconds;
  utimesSync(join(project.dir, '.planning', VERIFICATION), written, written);
  await project.call(`findings record --phase 1 --file .planning/${VERIFICATION}`);
  return project;
}

test('a verification covers the uncommitted work that was there when it was written', async () => {
  const project = await recordedAfter(5);
  assert.equal(await project.commitAll().run('verify stale 1 --raw'), 'fresh');
  project.removeFile('src/dough.js');
  assert.equal(await project.run('verify stale 1 --raw'), 'stale');
});

test('recording does not make a verification cover a later edit', async () => {
  assert.equal(await (await recordedAfter(-5)).run('verify stale 1 --raw'), 'stale');
});

test('a name that moves, such as HEAD, vouches for nothing', async () => {
  const project = executed();
  project.write(VERIFICATION, verificationText({ more: 'verified_commit: HEAD\n' }));
  project.commitAll().writeFile('src/dough.js', 'exports.flour = 500;\n');
  assert.equal(await project.commitAll().run('verify stale 1 --raw'), 'stale');
});

/** A repository with the project in its folder shop/, whose tests print what result.tap holds. */
function inRepository(files: Record<string, string>) {
  const repository = emptyProject(files);
  renameSync(executed({ workflow: { test_command: 'cat result.tap' } }).dir, join(repository.dir, 'shop'));
  repository.writeFile('shop/result.tap', '1..2\nok 1 - loaf\nnot ok 2 - dozen\n');
  const call = async (line: string) => (await repository.call(line, { in: 'shop' })).json;
  return { ...repository.commitAll(), call };
}

test('a project below the root of its repository is judged by its own files', async () => {
  const { call, writeFile } = inRepository({ 'other/a.js': '' });
  await call('test run --phase 1 --baseline');
  writeFile('other/a.js', 'changed');
  writeFile('shop/src/oven.js', 'exports.heat = 220;\n');
  assert.deepEqual((await call('verify scope 1')).changed, ['src/oven.js']);
  const { facts, not_checked } = await call('phase gate 1 --fresh');
  assert.deepEqual(
    [facts.tests, not_checked.some(({ check }) => check === 'tests')],
    ['1 passed, 1 older failure', false],
  );
});

test('no run is reused in a folder that git ignores', async () => {
  const { call, writeFile } = inRepository({ '.gitignore': 'shop\n' });
  writeFile('shop/result.tap', '1..1\nok 1 - loaf\n');
  await call('test run --phase 1');
  writeFile('shop/result.tap', '1..1\nnot ok 1 - loaf\n');
  assert.ok((await call('phase gate 1')).failed_checks.includes('tests'));
});

test('an edit inside a submodule, or a new file in src/target, makes a verification stale', async () => {
  const project = executed();
  project.writeFile('scales/weigh.js', 'exports.grams = 1;\n');
  for (const words of ['init -q', 'add .', 'commit -qm Weigh'])
    project.git('-C', 'scales', ...words.split(' '));
  project.commitAll().write(VERIFICATION, verificationText());
  await project.run(`findings record --phase 1 --file .planning/${VERIFICATION}`);
  assert.equal(await project.run('verify stale 1 --raw'), 'fresh');

  project.editFile('scales/weigh.js', '1', '2');
  assert.equal(await project.run('verify stale 1 --raw'), 'stale');
  project.editFile('scales/weigh.js', '2', '1');
  project.writeFile('src/target/aim.js', 'exports.aim = 1;\n');
  assert.equal(await project.run('verify stale 1 --raw'), 'stale');
});
