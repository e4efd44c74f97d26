import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  comparePhaseIds,
  expandPhaseRange,
  lastBefore,
  padPhase,
  toPhaseId,
} from '../../src/planning/phase-id';
import { membersIn, phasesNamedIn, renderPhaseList } from '../../src/planning/phase-lists';
import { parseRequirementIds } from '../../src/planning/requirement-ids';

const ids = (text: string) => text.split(' ').map(toPhaseId);

test('phases sort by number, then decimal, then letter, and a range holds the whole numbers between', () => {
  assert.equal(ids('10 2a 2.10 2 d2 2.2').sort(comparePhaseIds).join(' '), '2 2.2 2.10 2A 10 D2');
  assert.equal(
    lastBefore(toPhaseId('3'), ids('3 2.1 1 4'), (id) => id),
    '2.1',
  );
  assert.deepEqual(expandPhaseRange(toPhaseId('2.1'), toPhaseId('4.1')), ids('2.1 3 4 4.1'));
  assert.deepEqual(['2', '2.1', '12', 'D2', '9a'].map(padPhase), ['02', '02.1', '12', 'D2', '09a']);
});

test('a field lists phases, and not its quantities, remarks or asides', () => {
  for (const [text, named] of [
    ['2 (forms, after Phase 1), 5', '2 5'],
    ['Phases 1 - 3', '1 2 3'],
    ['Phase 1 - 3 ovens', '1'],
    ['Phase 4-2', '4'],
    ['Phases 1-2-4', '1 2'],
    ['Phase 1, 2 ovens', '1'],
    ['Phases 1, 2 mostly', '1 2'],
    ['Phase 1 and 2 mostly', '1 2'],
    ['Phase 1 and Phase 2 tests', '1 2'],
    ['Phases 1, 2 plans', '1'],
    ['Phase 1, D2', '1'],
    ['3 plans', ''],
    ['Phase 1, Phase 2. Runs beside Phase 4', '1 2'],
    ['Phase 1 (removed), Phase 2', '2'],
  ])
    assert.equal(phasesNamedIn(text).join(' '), named, text);
});

test('a mention has the place of its own word, and a count or a file name is no mention', () => {
  const text = 'See phase 1 and Phase 12';
  assert.deepEqual(
    membersIn(text).map(({ word }) => text.slice(word.start, word.end)),
    ['phase', 'Phase'],
  );
  for (const other of [
    'Plans in Phase: 3',
    'phases: 3',
    'each phase 2 times',
    'a/phase-2',
    'phase-2.md',
    'phase2',
  ])
    assert.deepEqual(membersIn(other), [], other);
  for (const mention of ['phase: 3', 'see phase-3 now', '[a](#phase-3-oven)', '阶段3'])
    assert.equal(membersIn(mention)[0]?.first.id, '3', mention);
});

test('a list of phases is written with ranges, and a whole number stands for its decimals', () => {
  assert.equal(renderPhaseList(ids('3 1 2 2.1 5.1 7')), 'Phases 1-3, 5.1, 7');
  assert.equal(renderPhaseList(ids('2 2.1')), 'Phase 2');
  assert.equal(renderPhaseList(ids('2 2.1'), 'every'), 'Phases 2, 2.1');
});

test('a range of requirements is spelled out, unless it runs backwards or from a lettered id', () => {
  assert.deepEqual(parseRequirementIds('[A-08 through A-10, B-1 (see C-1)]'), [
    'A-08',
    'A-09',
    'A-10',
    'B-1',
  ]);
  assert.deepEqual(parseRequirementIds('A-3 to A-1, B-1a to B-3'), ['A-3', 'B-1a']);
});
