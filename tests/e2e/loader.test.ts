import assert from 'node:assert/strict';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { panTools, runNode } from '../support/built';
import { projectOf, projectWith } from '../support/project';
import { checkout, scratchFolder } from '../support/scratch';

function engineCopy() {
  const [project, copy] = [projectWith(), scratchFolder('engine')];
  for (const name of ['bin', 'dist/loader.js', 'dist/modules.js', 'package.json'])
    cpSync(join(checkout, name), join(copy, name), { recursive: true });
  const launcher = join(copy, 'bin', 'pan-tools.cjs');
  const call = (...words: string[]) => runNode(project, [launcher, ...words]);
  const answersRight = async () =>
    assert.deepEqual(JSON.parse((await call('progress')).stdout), await project.run('progress'));
  const dist = join(copy, 'dist');
  return { project, launcher, call, answersRight, dist, pack: join(dist, 'packs', 'cli-main.progress') };
}

test('a pack is written by the first call, compiled by the second, and then left alone', async () => {
  const { answersRight, pack } = engineCopy();
  const after = async () => (await answersRight(), readFileSync(pack));
  const [first, second, third] = [await after(), await after(), await after()];

  assert.ok(second.length > first.length * 1.5);
  assert.ok(third.equals(second));
});

test('a call that gives Node options of its own leaves the pack of the ordinary calls alone', async () => {
  const { project, launcher, answersRight, pack } = engineCopy();
  await answersRight();
  await answersRight();
  const compiled = readFileSync(pack);

  const { stdout } = await runNode(project, ['--max-old-space-size=512', launcher, 'progress']);

  assert.deepEqual(JSON.parse(stdout), await project.run('progress'));
  assert.ok(readFileSync(pack).equals(compiled));
});

test('a pack that is cut short, is not a pack or cannot be written changes no answer', async () => {
  const { answersRight, pack, dist } = engineCopy();
  await answersRight();
  await answersRight();
  const whole = readFileSync(pack);

  for (const damaged of [whole.subarray(0, -5000), whole.subarray(0, 5000), 'null\n']) {
    writeFileSync(pack, damaged);
    await answersRight();
  }
  rmSync(join(dist, 'packs'), { recursive: true });
  writeFileSync(join(dist, 'packs'), 'in the way');
  await answersRight();
});

test('a pack made from another archive is never run', async () => {
  const { answersRight, pack, dist } = engineCopy();
  await answersRight();
  writeFileSync(pack, readFileSync(pack, 'latin1').replaceAll('percent', 'spoiled'), 'latin1');
  appendFileSync(join(dist, 'modules.js'), '\n');

  await answersRight();
  assert.doesNotMatch(readFileSync(pack, 'latin1'), /spoiled/);
});

test('a failed call leaves no pack, and only the newest packs are kept', async () => {
  const { call, answersRight, pack, dist } = engineCopy();
  await call('no-such-verb');
  assert.equal(existsSync(join(dist, 'packs')), false);

  await call('version');
  for (let index = 0; index < 40; index++) writeFileSync(`${pack}${index}`, '');
  await answersRight();
  assert.equal(readdirSync(join(dist, 'packs')).length, 33);
  assert.ok(existsSync(pack));
});

test('an archive that git gave CRLF line endings works, and a package with no build says so', async () => {
  const { call, answersRight, dist } = engineCopy();
  writeFileSync(
    join(dist, 'modules.js'),
    readFileSync(join(dist, 'modules.js'), 'utf8').replaceAll('\n', '\r\n'),
  );
  for (let round = 0; round < 3; round++) await answersRight();

  rmSync(dist, { recursive: true });
  assert.match((await call('progress')).stderr, /PAN is not built/);
});

test('the packed patterns still read letters and symbols beyond ASCII', async () => {
  const project = projectOf({
    'roadmap.md': '## v1.0 Opening\n\n### Étape 1 — Pâte ✅\n\n### Фаза 2: Печь\n',
  });
  const { phases } = JSON.parse((await runNode(project, [panTools, 'progress'])).stdout);

  assert.deepEqual(
    phases.map(({ name, status }) => [name, status === 'Complete']),
    [
      ['Pâte', true],
      ['Печь', false],
    ],
  );
});
