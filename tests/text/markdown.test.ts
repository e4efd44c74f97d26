import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { applyEdits, insert, replace } from '../../src/text/edits';
import { fieldsIn, findField, setField } from '../../src/text/fields';
import { oneLine } from '../../src/text/lines';
import { listItems, wholeItemText } from '../../src/text/list-items';
import { appendBlock, findSection, scanMarkdown, textOf } from '../../src/text/markdown';
import { slugify } from '../../src/text/slug';
import { appendRow, setCell, tablesIn } from '../../src/text/tables';
import { findTags } from '../../src/text/tags';
import { awkwardText, holds, withCrlf } from '../support/properties';

const titles = (text: string) => scanMarkdown(text).sections.map(({ title }) => title);

test('headings in fences, comments and frontmatter are not structure', () => {
  const text =
    '---\n# a comment\n---\n# One\n````md\n```\n# fenced\n```\n````\n<!--\n# hidden\n-->\n  ~~~\n# tilde\n  ~~~\n## Two ##\n';
  assert.deepEqual(titles(text), ['One', 'Two']);
});

test('a fence or comment that never closes does not hide the rest', () => {
  assert.deepEqual(titles('# One\n```\n# Two\n<!-- oops\n# Three\n'), ['One', 'Two', 'Three']);
});

test('a second, stacked frontmatter block is not body text', () => {
  const document = scanMarkdown('---\na: 1\n---\n\n---\nstatus: stale\n---\n\nStatus: Ready\n');
  assert.equal(findField(fieldsIn(document), 'status').value, 'Ready');
});

test('a section runs to the next heading of its level, whatever decorates its title', () => {
  const document = scanMarkdown('## 🚧 **Notes** (old):\n\none\n### Inner\ntwo\n\n## Next\n');
  assert.equal(textOf(document, findSection(document, 'notes')), 'one\n### Inner\ntwo');
});

test('CRLF and LF give the same structure', () => {
  const line = fc.constantFrom(
    '# A',
    '## B',
    '```',
    '<!--',
    '-->',
    '',
    '- [x] item',
    '**K:** v',
    '| a | b |',
    '|-|-|',
    '---',
  );
  const structure = (text: string) => {
    const document = scanMarkdown(text);
    return [
      document.kinds,
      document.sections.map((section) => [section.title, textOf(document, section)]),
      fieldsIn(document).map(({ value }) => value),
      tablesIn(document).map(({ rows }) => rows.map(({ cells }) => cells.map((cell) => cell.text))),
    ];
  };
  holds(
    fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
      assert.deepEqual(structure(`\uFEFF${withCrlf(lines.join('\n'))}`), structure(lines.join('\n')));
    }),
  );
});

test('a field is read in each of its spellings, and only on its own line', () => {
  const fields = fieldsIn(
    scanMarkdown('**Goal:** a\n- **Depends On**: b\nStatus:\nOwner: c\nSee http://x.invalid\n'),
  );
  assert.deepEqual(
    fields.map(({ label, value }) => [label, value]),
    [
      ['goal', 'a'],
      ['depends on', 'b'],
      ['status', ''],
      ['owner', 'c'],
    ],
  );
});

test('any text set in a field reads back on one line, and nothing else changes', () => {
  holds(
    fc.property(awkwardText, fc.constantFrom('', ' old'), (text, old) => {
      const source = `# T\r\n**Note:**${old}\r\n**Next:** kept\r\n`;
      const edited = scanMarkdown(applyEdits(source, [setField(fieldsIn(scanMarkdown(source))[0], text)]));
      assert.deepEqual(
        fieldsIn(edited).map(({ value }) => value),
        [oneLine(text), 'kept'],
      );
      assert.equal(edited.lines.length, 3);
    }),
  );
});

test('any text set in a cell or a new row stays in its cell', () => {
  holds(
    fc.property(awkwardText, (text) => {
      const document = scanMarkdown('a|b|c\n-|-|-\n|1|2|3|\n');
      const [table] = tablesIn(document);
      const edited = applyEdits(document.source, [
        setCell(table.rows[0].cells[1], text),
        appendRow(document, table, ['1', text, '3']),
      ]);
      const rows = tablesIn(scanMarkdown(edited))[0].rows.map(({ cells }) => cells.map((cell) => cell.text));
      assert.deepEqual(rows, [
        ['1', oneLine(text), '3'],
        ['1', oneLine(text), '3'],
      ]);
    }),
  );
});

test('list items are read with any bullet, box and wrapping', () => {
  const document = scanMarkdown('* [X]**a**\n+ [ ] b\n  wraps\n1. c\n- [x](link)\n');
  const items = listItems(document).map((item) => [item.box?.ticked, wholeItemText(document, item)]);
  assert.deepEqual(items, [
    [true, '**a**'],
    [false, 'b wraps'],
    [undefined, 'c'],
    [undefined, '[x](link)'],
  ]);
});

test("a new block takes the document's line ending and keeps the blank lines after it", () => {
  const document = scanMarkdown('## A\r\ntext\r\n\r\n## B');
  assert.equal(
    applyEdits(document.source, [appendBlock(document, document.sections[0], 'x\ny')]),
    '## A\r\ntext\r\n\r\nx\r\ny\r\n\r\n## B',
  );
});

test('overlapping edits are refused, and insertions at one place keep their order', () => {
  assert.throws(() => applyEdits('abcd', [replace({ start: 0, end: 3 }, ''), insert(1, 'x')]), /overlap/);
  assert.equal(
    applyEdits('ab', [replace({ start: 1, end: 2 }, 'B'), insert(1, '1'), insert(1, '2')]),
    'a12B',
  );
});

test('tags are found around raw markup, and a quoted tag is not one', () => {
  const tags = findTags(
    'Use `<task>`.\n<tasks><task type="auto" tdd=true>a && <b/></task>\n<TASK>open',
    'task',
  );
  assert.deepEqual(
    tags.map(({ attributes, content, closed }) => [attributes, content, closed]),
    [
      [{ type: 'auto', tdd: 'true' }, 'a && <b/>', true],
      [{}, 'open', false],
    ],
  );
});

test('a slug keeps the letters of any script', () => {
  assert.deepEqual(['Dough & Oven!', 'Ψωμί και αλεύρι', '工具 🚀', '🚀'].map(slugify), [
    'dough-oven',
    'ψωμί-και-αλεύρι',
    '工具',
    '',
  ]);
});

test('every line of a fence or comment has that kind, not only its first', () => {
  const { kinds } = scanMarkdown('```\n<<<<<<< ours\n```\n<!--\nhidden\n-->\n');

  assert.deepEqual(kinds, ['fence', 'fence', 'fence', 'comment', 'comment', 'comment']);
});

test("a list item's box and text are found where they stand", () => {
  const source = 'a\n  12. [X]  Mix\n';
  const [{ box, textStart }] = listItems(scanMarkdown(source));

  assert.deepEqual([source.slice(box.mark.start, box.mark.end), source.slice(textStart)], ['X', 'Mix\n']);
});

test('lines with pipes are a table only over a row of dashes', () => {
  const tables = (second: string) => tablesIn(scanMarkdown(`a | b\n${second}\nc | d\n`)).length;

  assert.deepEqual(['- | -', 'e-f | g', '| |'].map(tables), [1, 0, 0]);
});
