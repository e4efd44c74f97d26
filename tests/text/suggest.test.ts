import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closest } from '../../src/text/suggest';

test('a short word may have one slip: a letter missing, added, wrong or swapped, anywhere in it', () => {
  for (const typed of [
    'hase',
    'phse',
    'xphase',
    'phasex',
    'xhase',
    'phasx',
    'hpase',
    'pahse',
    'phaes',
    'PHASE',
  ])
    assert.equal(closest(typed, ['state', 'phase']), 'phase', typed);
  for (const typed of ['ase', 'xxase', 'phxxe', 'paxse', 'pxhse', 'hpaes', ''])
    assert.equal(closest(typed, ['state', 'phase']), undefined, typed);
});

test('a longer word may have more slips, and never more than three', () => {
  assert.equal(closest('rxadmxp', ['roadmap']), 'roadmap');
  assert.equal(closest('rxxdmxp', ['roadmap']), undefined);
  assert.equal(closest('xxxse-completeness', ['phase-completeness']), 'phase-completeness');
  assert.equal(closest('xxxxe-completeness', ['phase-completeness']), undefined);
});

test('three letters that begin a word suggest it, and of two equals the first wins', () => {
  assert.equal(closest('mil', ['roadmap', 'milestone']), 'milestone');
  assert.equal(closest('mi', ['milestone']), undefined);
  assert.equal(closest('plam', ['plan', 'plat']), 'plan');
});
