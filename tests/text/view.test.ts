import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clipped, widthOf, wrapped } from '../../src/text/columns';
import { inked, lines, renderView } from '../../src/text/view';
import { counted, estimateTokens, someOf } from '../../src/text/wording';

const shown = (block, columns: number) =>
  renderView({ blocks: [block] }, { columns, colour: false }).split('\n');

test('text is measured, clipped and wrapped by the columns that it takes', () => {
  assert.equal(widthOf('e\u0301 工具'), 6);
  assert.deepEqual(
    [clipped('rye', 3), clipped('sourdough', 5), clipped('工具箱', 5)],
    ['rye', 'sour…', '工具…'],
  );
  assert.deepEqual(wrapped('a rye sourdough', 5), ['a rye', 'sourd', 'ough']);
  assert.deepEqual(wrapped('工具', 1), ['工', '具']);
});

test('a table lines up under its title, with its numbers to the right', () => {
  const rows = [
    ['Rye', '7', 'sold'],
    ['工具', '12', 'kept'],
  ];
  assert.deepEqual(shown({ title: 'Stock', rows, numbers: [1] }, 16), [
    'Stock',
    '  Rye    7  sold',
    '  工具  12  kept',
  ]);
});

test('a narrow window drops a spare column before it folds text, which hangs past its arrow', () => {
  const block = { rows: [['Dough', 'since Monday', 'done']], spare: [1] };
  assert.deepEqual(shown(block, 25), ['Dough  since Monday  done']);
  assert.deepEqual(shown(block, 24), ['Dough  done']);
  assert.deepEqual(shown(lines('-> weigh the flour'), 11), ['-> weigh', '   the', '   flour']);
});

test('only an inked cell on a colour screen is painted, and the next command is never folded', () => {
  const view = {
    blocks: [lines('a', inked('bad', 'b')), { title: 'None', rows: [] }],
    next: { command: 'c d e' },
  };
  assert.equal(renderView(view), 'a\nb\n\nNext: c d e');
  assert.equal(
    renderView(view, { columns: 3, colour: true }),
    'a\n\x1b[31mb\x1b[0m\n\nNext: \x1b[36mc d e\x1b[0m',
  );
});

test('counts and cut lists are worded by their number', () => {
  assert.deepEqual([counted(1, 'plan'), counted(0, 'plan')], ['1 plan', '0 plans']);
  assert.deepEqual([someOf('abc'.split('')), someOf('abcde'.split(''))], ['a, b, c', 'a, b, c and 2 more']);
  assert.equal(estimateTokens('123456789'), 3);
});
