import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readBlocks } from '../../src/planning/merge/blocks';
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
