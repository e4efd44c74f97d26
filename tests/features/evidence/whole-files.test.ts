import assert from 'node:assert/strict';
import { test } from 'node:test';
import { namesItsTests } from '../../../src/features/evidence/integrity/not-run';
import { reportOf } from '../../../src/features/evidence/testing/formats/report';
import { BASELINE, breakDozen, playPhase } from '../../support/phase-story';
import { scratchFolder, writeFiles } from '../../support/scratch';

test('a run that reports each file as one test is no witness to which tests ran', () => {
  const names = ['/my app/test/a.test.js', 'C:\\app\\a.test.mjs', 'test/a.test.ts', 'it loads index.js'];
  assert.deepEqual(
    names.map((name) => namesItsTests(reportOf([{ name, outcome: 'passed' }]))),
    [false, false, false, true],
  );
});

/** Variables under which, as in Codex's sandbox, a Node child prints nothing into a pipe. */
function sandbox() {
  const folder = scratchFolder();
  writeFiles(folder, {
    'mute.cjs': `if (!require('node:fs').fstatSync(1).isFile())
      process.stdout._write = process.stdout._writev = (...args) => args.at(-1)();`,
  });
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(`${folder}/mute.cjs`)}` } };
}

test('in a sandbox a file stands for its tests, and that run is not reused outside', async () => {
  const project = await playPhase();

  const inside = await project.run('phase gate 1', sandbox());
  assert.equal(inside.facts.tests, '2 passed');
  assert.match(JSON.stringify(inside.not_checked), /whole files/);
  assert.equal((await project.run('phase gate 1')).facts.tests, '3 passed');
});

test('an older failure stays excused whichever run was made in the sandbox', async () => {
  const project = await playPhase({
    before(played) {
      breakDozen(played);
      played.writeFile('test/oven.test.js', "require('node:test')('it heats', () => {});\n");
    },
  });
  const excused = async (options?: object) =>
    (await project.run('test run --phase 1', options)).preexisting_failures;
  assert.deepEqual(await excused(sandbox()), ['test/price.test.js']);

  project.remove('.pan/test-runs');
  project.edit(BASELINE, ' > a dozen is cheaper', '');
  assert.deepEqual(await excused(), ['test/price.test.js > a dozen is cheaper']);
});
