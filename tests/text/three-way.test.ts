import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  compareTexts,
  inFormOf,
  inPlainForm,
  interleaved,
  madeUnique,
  mergeOrder,
  withConflictMarkers,
} from '../../src/text/three-way';

const order = (base: string, ours: string, theirs: string) =>
  mergeOrder({ base: base.split(''), ours: ours.split(''), theirs: theirs.split('') }, 'ours', (a, b) =>
    interleaved(a, b, compareTexts),
  ).join('');

test("one side's new order stands, and what each side added stays after its neighbour", () => {
  assert.equal(order('ab', 'aybz', 'baxw'), 'bzaxwy');
  assert.equal(order('abc', 'bac', 'acb'), 'bac');
  assert.equal(order('ab', 'nab', 'ban'), 'ban');
});

test('a key that occurs again stands for another thing each time', () => {
  assert.deepEqual(madeUnique('abaa'.split('')), ['a', 'b', 'a\u00001', 'a\u00002']);
});

test('a merged text is saved as its model was, and the lines that they share keep their bytes', () => {
  const model = '\uFEFFa\r\nb\nc';
  assert.deepEqual([model, 'a\n', ''].map(inPlainForm), ['a\nb\nc\n', 'a\n', '']);
  assert.equal(inFormOf(model, 'a\nb\nc\nd\n'), '\uFEFFa\r\nb\nc\r\nd');
});

test('conflict markers stand around only the lines that differ', () => {
  assert.deepEqual(withConflictMarkers('a\nb\nc\n', 'a\nx\nc\n'), {
    text: 'a\n<<<<<<< ours\nb\n=======\nx\n>>>>>>> theirs\nc\n',
    conflicts: 1,
  });
});
