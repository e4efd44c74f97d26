import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAllOrNothing } from '../../../support/faults';
import { projectWith } from '../../../support/project';
import { withCrlf } from '../../../support/properties';

const finished = (name) => ({
  name,
  complete: true,
  note: `<!-- model_tier: fast -->\n\n#### Notes\n\nHow the ${name} went.`,
});
const bakery = () => projectWith({ phases: [...['Dough', 'Oven', 'Boxes', 'Vans'].map(finished), 'Till'] });
const numbers = ({ archivable }) => archivable.map(({ number }) => number);

test('it only previews until it is told to apply, and keeps the two phases that finished last', async () => {
  const project = bakery();
  const before = project.snapshot();

  const preview = await project.run('roadmap compact');

  assert.deepEqual([numbers(preview), preview.applied, preview.dry_run], [['1', '2'], false, true]);
  assert.deepEqual(project.snapshot(), before);
  const { applied, bytes_after } = await project.run('roadmap compact --apply');
  assert.deepEqual([applied, bytes_after], [true, Buffer.byteLength(project.read('roadmap.md'))]);
  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test('a stub keeps the heading, goal, dependencies, requirements and tier', async () => {
  const project = bakery();
  await project.run('roadmap compact --apply');
  const stub =
    '### Phase 2: Oven\n<!-- model_tier: fast -->\n**Goal:** The bakery can rely on oven\n**Depends on:** Phase 1\n**Requirements:** BAKE-02\n*Details: [roadmap-history.md](roadmap-history.md)*\n\n### Phase 3';
  assert.ok(project.read('roadmap.md').includes(stub));
});

test('every reader answers as it did before, in a CRLF file too', async () => {
  const project = bakery();
  project.write('roadmap.md', withCrlf(project.read('roadmap.md')));
  const answers = () =>
    Promise.all(
      ['roadmap get-phase 2', 'roadmap slice 2', 'roadmap analyze', 'progress', 'init plan-phase 2'].map(
        (line) => project.run(line),
      ),
    );
  const before = await answers();

  await project.run('roadmap compact --apply --keep 0');

  assert.deepEqual(await answers(), before);
  assert.doesNotMatch(project.read('roadmap.md') + project.read('roadmap-history.md'), /(?<!\r)\n/);
});

test('a second run moves only what is new, and the current phase stays', async () => {
  const project = bakery();
  await project.run('roadmap compact --apply');
  project.edit('state.md', 'Current Phase:** 5', 'Current Phase:** 3');

  assert.equal(await project.run('roadmap compact --apply --raw'), 'Nothing to compact.');
  assert.deepEqual(numbers(await project.run('roadmap compact --apply --keep 0')), ['4']);
  assert.deepEqual(project.read('roadmap-history.md').match(/^### Phase \d/gm), [
    '### Phase 1',
    '### Phase 2',
    '### Phase 4',
  ]);
});

test('a section that is no longer than its stub stays', async () => {
  const project = projectWith();
  project.write('roadmap.md', '### Phase 7: Dough ✅\n**Goal:** Rise\n');
  assert.deepEqual(numbers(await project.run('roadmap compact --apply --keep 0')), []);
  assert.equal(project.has('roadmap-history.md'), false);
});

test('the history is renumbered with the roadmap', async () => {
  const project = bakery();
  await project.run('roadmap compact --apply --keep 0');

  await project.run('phase remove 2 --force');

  assert.match(
    await project.run('roadmap get-phase 2 --raw'),
    /Depends on:\*\* Phase 1\n[^]*02-01: Part 1[^]*How the Boxes went/,
  );
  assert.doesNotMatch(project.read('roadmap-history.md'), /Oven/);
});

test('a failure at any write leaves the old tree or the new', async () => {
  const setUp = () => projectWith({ phases: [{ name: 'Dough', complete: true }, 'Oven'] });
  assert.ok((await assertAllOrNothing(setUp, 'roadmap compact --apply --keep 0')) > 5);
});
