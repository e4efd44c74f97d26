import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mutantsOf } from '../../../../src/features/evidence/trials/mutants';

const faultsIn = (path: string, text: string) =>
  mutantsOf({ path, text, lines: new Set([2]) }).map(({ from, column }) => `${from} ${column}`);

test('a fault is put into code on a changed line, and never into a type, a string or a comment', () => {
  assert.deepEqual(faultsIn('a.ts', 'a && b;\na && b && "c < d" || false; // e + f'), [
    '&& 3',
    '&& 8',
    '|| 19',
    'false 22',
  ]);
  assert.deepEqual(faultsIn('a.ts', '\nlet a: Set<B> | false, c: true | D = true || c;'), [
    'true 38',
    '|| 43',
  ]);
  assert.deepEqual(faultsIn('a.py', '\nTrue and true'), ['True 1', 'and 6']);
});
