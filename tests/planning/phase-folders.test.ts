import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findPhaseFile } from '../../src/planning/phase-folders';
import { comparePhaseIds, toPhaseId } from '../../src/planning/phase-id';
import { allPhases } from '../../src/planning/phases';
import { projectOf } from '../support/project';

const treeOf = (...paths) =>
  projectOf(Object.fromEntries(paths.map((path) => [`phases/${path}`, '']))).tree();
const plansOf = (...names) =>
  allPhases(treeOf(...names.map((name) => `03-oven/${name}`)))[0].plans.map(
    ({ id, summaryPath }) => `${id}${summaryPath ? ' done' : ''}`,
  );

test('phases are ordered by number, with decimals before letters', () => {
  const ids = ['10', '2A', '2.10', '3', '2.2', '02', '2.1.1', '2.1'].map(toPhaseId);
  assert.deepEqual(ids.sort(comparePhaseIds), ['2', '2.1', '2.1.1', '2.2', '2.10', '2A', '3', '10']);
});

test('a folder is a phase however it is padded, and loose files are none', () => {
  const tree = treeOf('03-oven/a', '4-boxes/a', '03.1-timer/notes/a', '05/a', 'notes/a', '06-loose.md');
  assert.deepEqual(
    allPhases(tree).map(({ id, slug }) => `${id} ${slug}`),
    ['3 oven', '3.1 timer', '4 boxes', '5 '],
  );
});

test('plans are known by each form of their name, and paired with their summaries', () => {
  assert.deepEqual(plansOf('03-01-PLAN.md', '03-01-summary.md', '03-02-plan.md'), ['03-01 done', '03-02']);
  assert.deepEqual(plansOf('03-PLAN.md', '03-SUMMARY.md'), ['03 done']);
  assert.deepEqual(plansOf('PLAN.md', 'SUMMARY.md'), ['03 done']);
  assert.deepEqual(plansOf('03-01-fit-door-PLAN.md', '03-01-SUMMARY.md'), ['03-01-fit-door done']);
  assert.deepEqual(plansOf('03-01-PLAN.md', '03-01b-PLAN.md', '03-01-SUMMARY.md'), ['03-01 done', '03-01b']);
  assert.deepEqual(plansOf('03-PLAN-NOTES.md', 'ROLLOUT-PLAN.md'), []);
});

test("a phase's verification is found under each of its names", () => {
  for (const name of [
    '03-VERIFICATION.md',
    'VERIFICATION.md',
    '03-01-VERIFICATION.md',
    '3-verification.md',
  ]) {
    const tree = treeOf(`03-oven/${name}`, '03-oven/03-reverification.md');
    assert.equal(
      findPhaseFile(tree, allPhases(tree)[0].folder, 'verification'),
      `.planning/phases/03-oven/${name}`,
    );
  }
});
