import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { mergeThreeWays } from '../../src/text/merge';
import { holds } from '../support/properties';

const text = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n')).map((lines) => lines.join(''));

test('a change on one side, or the same change on both, is the result', () => {
  holds(
    fc.property(text, text, (base, changed) => {
      assert.equal(mergeThreeWays(base, changed, base), changed);
      assert.equal(mergeThreeWays(base, base, changed), changed);
      assert.equal(mergeThreeWays(base, changed, changed), changed);
    }),
  );
});

test('changes apart from each other are both kept', () => {
  assert.equal(mergeThreeWays('a\nb\nc\n', 'new\na\nb\nc\n', 'a\nb\n'), 'new\na\nb\n');
});

test('changes to the same line, to neighbours, or at the same place do not merge', () => {
  assert.equal(mergeThreeWays('a\nb\n', 'x\nb\n', 'y\nb\n'), undefined);
  assert.equal(mergeThreeWays('a\nb\n', 'x\nb\n', 'a\ny\n'), undefined);
  assert.equal(mergeThreeWays('a\n', 'a\nx\n', 'a\ny\n'), undefined);
});
