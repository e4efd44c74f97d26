import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf, projectWith } from '../../../support/project';
import { GROUPED } from '../../../support/roadmaps';

const phases = [
  { name: 'Dough', complete: true },
  { name: 'Oven', plans: 2, done: 1 },
  { name: 'Boxes | bags', plans: 1 },
  'Vans',
];

test('every phase of the milestone weighs the same, planned or not', async () => {
  const project = projectWith({ phases });
  const report = await project.run('progress');
  assert.deepEqual(
    report.phases.map(({ status }) => status),
    ['Complete', 'In Progress', 'Planned', 'Pending'],
  );
  assert.deepEqual([report.percent, report.total_plans, report.total_summaries], [38, 4, 2]);
  assert.match(await project.run('progress bar --raw'), /38% \(1 of 4 phases, 2 of 4 plans\)$/);
  assert.match(
    await project.run('progress table --raw'),
    /^\| 03 \| Boxes \\\| bags \| 0\/1 \| Planned \|$/m,
  );
});

test('other milestones and the backlog do not count', async () => {
  const report = await projectOf({ 'roadmap.md': `${GROUPED}\n### Phase 999.1: Pies\n` }).run('progress');
  assert.deepEqual(
    [report.milestone_version, report.phases.map(({ number }) => number), report.percent],
    ['v1.1', ['03', '04'], 50],
  );
});

test('roadmap analyze says how far each phase is on disk, and summaries alone complete none', async () => {
  const project = projectWith({ phases: [...phases, 'Till', 'Cafe', { name: 'Sign', plans: 1, done: 1 }] });
  project.write('phases/05-till/05-context.md', '');
  project.write('phases/06-cafe/06-research.md', '');
  project.edit('roadmap.md', '\n\n## Phase Details', '\n- [ ] Phase 8: Awning$&');

  const answer = await project.run('roadmap analyze');

  assert.deepEqual(
    answer.phases.map(({ disk_status }) => disk_status),
    ['complete', 'partial', 'planned', 'no_directory', 'discussed', 'researched', 'partial', 'no_directory'],
  );
  assert.deepEqual(
    [answer.current_phase, answer.next_phase, answer.missing_phase_details],
    ['2', '4', ['8']],
  );
});

test("a slice holds one phase's section, its dependency's goal and its requirements, and no other's", async () => {
  const slice = await projectWith({ phases }).run('roadmap slice 2 --raw');
  assert.match(
    slice,
    /### Phase 2: Oven[^]*Goal: The bakery can rely on dough[^]*BAKE-02\*\*: A baker can use oven/,
  );
  assert.doesNotMatch(slice, /rely on vans|BAKE-04/);
});

test('a milestone is not at 100% until its last phase is closed', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 2, done: 2 }] });
  assert.equal((await project.run('progress')).percent, 99);
});
