import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readBlocks } from '../../src/planning/merge/blocks';
import { withEditsRecognised } from '../../src/planning/merge/rewording';
import { scanMarkdown } from '../../src/text/markdown';

const shapeOf = (blocks) =>
  blocks.flatMap(({ kind, head, children }) => [
    `${kind} ${head.trim()}`,
    ...(children.length > 0 ? [shapeOf(children)] : []),
  ]);
const blocksOf = (text: string) => readBlocks(scanMarkdown(text), () => undefined);

test('a document is merged as blocks: keys, paragraphs, fields, items, rows and sections', () => {
  for (const [text, shape] of [
    [
      '---\na:\n  b: 1\nc:\n- d\ne: 2\n---\n',
      ['prose ---', 'field a:', ['field b: 1'], 'field c:', ['prose - d'], 'field e: 2', 'prose ---'],
    ],
    [
      'a\nb\nC: d\ne\n- f\n  - g\nh\n# I\nj\n',
      [
        'prose a\nb',
        'field C: d',
        'prose e',
        'item - f',
        ['item - g'],
        'prose h',
        'section # I',
        ['prose j'],
      ],
    ],
    ['| a |\n|-|\n| b |\n| - |\n', ['prose | a |\n|-|', 'row | b |', 'placeholder | - |']],
    [
      'a\n---\nb\n\n```\n- c\n\n```\nNone\n',
      ['prose a', 'prose ---', 'prose b', 'prose ```\n- c\n\n```', 'placeholder None'],
    ],
  ] as const)
    assert.deepEqual(shapeOf(blocksOf(text)), shape);
});

test('a block is known by its name if it has one, and otherwise only by its wording', () => {
  const blocks = blocksOf('- **Rye** is dark\n- Oat\n\n| Rye | 1 |\n| 2027-01-15 | 1 |\n\nSize: 1\n');

  assert.deepEqual(
    blocks.map(({ isLoose }) => isLoose),
    [false, true, false, true, false],
  );
});

test('an entry is taken for the rewording of the one most like it, and a moved or named one never is', () => {
  const keysIn = (base: string, side: string, other = '') =>
    withEditsRecognised(blocksOf(base), blocksOf(side), blocksOf(other)).map(({ key }) =>
      key.slice('item '.length),
    );

  assert.deepEqual(keysIn('- mix rye dough\n', '- mix rye buns\n- mix rye dough well\n'), [
    'mix rye buns',
    'mix rye dough',
  ]);
  assert.deepEqual(keysIn('- a\n- b\n- c\n- d\n', '- d\n- b\n- c\n'), ['d', 'b', 'c']);
  assert.deepEqual(keysIn('- a\n', '- **Rye**\n- b\n', '- b\n'), ['rye', 'b']);
});

test('a key of the frontmatter is known by its name, whatever its value', () => {
  assert.deepEqual(
    blocksOf('---\na: 1\n---\n').map(({ isLoose }) => isLoose),
    [true, false, true],
  );
  assert.equal(blocksOf('---\na: 1\n---\n')[1].key, 'field a:');
});
