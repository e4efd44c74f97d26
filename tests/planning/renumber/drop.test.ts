import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toPhaseId } from '../../../src/planning/phase-id';
import { listedIn } from '../../../src/planning/phase-lists';
import { dropMembers } from '../../../src/planning/renumber/drop';
import { withoutPlanDependencies } from '../../../src/planning/renumber/removal';
import { respelled } from '../../../src/planning/renumber/renumbering';
import { applyEdits } from '../../../src/text/edits';

const GONE = new Set([toPhaseId('2')]);

test('a phase leaves a list with its remark, and its heirs take its place in the words of the list', () => {
  for (const [text, heirs, after] of [
    ['Phase 2', [], 'Nothing'],
    ['Phase 2 (oven), Phase 5', [], 'Phase 5'],
    ['Phase 1 (dough), Phase 2 (oven)', [], 'Phase 1 (dough)'],
    ['Phases 1, 2, 5', [], 'Phases 1, 5'],
    ['Phases 2-4', [], 'Phases 2-4'],
    ['Phase 2, Phase 5', ['1', '3'], 'Phase 1, Phase 3, Phase 5'],
    ['Phases 2, 5', ['1', '3'], 'Phases 1, 3, 5'],
    ['Phase 4, Phase 5 (vans)', ['1'], 'Phase 4, Phase 5 (vans), Phase 1'],
  ] as const) {
    const edits = dropMembers({ text, offset: 2 }, listedIn(text), GONE, { heirs, empty: 'Nothing' });
    assert.equal(applyEdits(`> ${text}`, edits), `> ${after}`);
  }
});

test("a plan loses its dependencies on a removed phase's plans, and keeps those on its own by number", () => {
  assert.equal(
    withoutPlanDependencies('---\ndepends_on: [02-01, 03-01, 02]\n---\n', GONE),
    '---\ndepends_on: [03-01, "02"]\n---\n',
  );
});

test('a new number is spelled as the old was, and a two-digit one as the tree pads', () => {
  for (const [written, to, spelled] of [
    ['03', '2', '02'],
    ['3', '2', '2'],
    ['10', '9', '009'],
    ['02.10', '2.9', '02.9'],
    ['3a', '2A', '2a'],
  ])
    assert.equal(respelled(written, toPhaseId(to), '001'), spelled);
});
