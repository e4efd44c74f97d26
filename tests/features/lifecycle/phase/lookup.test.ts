import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from '../../../support/project';

function bakery() {
  const project = projectWith({
    phases: [
      { name: 'Dough', number: '2', plans: 2, done: 1 },
      { name: 'Oven', number: '10', plans: 1 },
      { name: 'Boxes', number: '11' },
    ],
  });
  project.write('milestones/v0.9-phases/01-flour/01-01-plan.md', '');
  return project;
}

test('find-phase gives a folder and its files, from the archive too', async () => {
  const project = bakery();
  assert.deepEqual(await project.run('find-phase 2'), {
    found: true,
    directory: '.planning/phases/02-dough',
    phase_number: '02',
    phase_name: 'dough',
    plans: ['02-01-plan.md', '02-02-plan.md'],
    summaries: ['02-01-summary.md'],
  });
  assert.equal((await project.run('find-phase 1')).archived, 'v0.9');
  assert.equal((await project.run('find-phase 11')).found, false);
});

test('phases list gives folders in phase order, or the files in them', async () => {
  const project = bakery();
  assert.deepEqual((await project.run('phases list --include-archived')).directories, [
    '01-flour [v0.9]',
    '02-dough',
    '10-oven',
  ]);
  assert.equal(await project.run('phases list --type summaries --phase 2 --raw'), '02-01-summary.md');
  assert.equal((await project.fail('phases list --phase 7')).error, 'phase_not_found');
});

test('phase-plan-index groups plans into waves and says what a failure blocks', async () => {
  const { waves, incomplete, blocked } = await bakery().run('phase-plan-index 2 --failed 02-01');
  assert.deepEqual([waves, incomplete, blocked], [{ 1: ['02-01'], 2: ['02-02'] }, ['02-02'], ['02-02']]);
});
