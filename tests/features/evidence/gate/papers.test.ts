import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from '../../../support/project';

const codesOf = async (project) => (await project.call('phase gate 1')).json.reasons.map(({ code }) => code);

/** Its plan went through `plan submit`, and its verification was never recorded. */
function unrecorded(phase: object) {
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed', ...phase }],
  });
  project.edit('phases/01-dough/01-01-plan.md', 'wave: 1', 'wave: 1\nplanned_commit: abc1234');
  return project;
}

test('a verification that was never recorded refuses only an open phase under git', async () => {
  assert.ok((await codesOf(unrecorded({}).commitAll())).includes('verification_stale'));
  assert.ok(!(await codesOf(unrecorded({}))).includes('verification_stale'));
  assert.ok(!(await codesOf(unrecorded({ complete: true }).commitAll())).includes('verification_stale'));
});

test('the gate counts the plans that have a summary', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 3, done: 1 }] });

  assert.match((await project.call('phase gate 1 --raw')).stdout, /\b1 of 3 have a summary/);
});

test('a verification that names its commit counts as recorded, though it has no fingerprint', async () => {
  const project = unrecorded({}).commitAll();
  const named = `status: passed\nverified_commit: ${project.git('rev-parse', 'HEAD')}`;
  project.edit('phases/01-dough/01-verification.md', 'status: passed', named);

  assert.ok(!(await codesOf(project.commitAll())).includes('verification_stale'));
});

test('checks that are left to a person refuse a phase while no one has approved them', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'human_needed' }] });

  assert.deepEqual(await codesOf(project), ['human_needed_unapproved']);
});
