import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asBoolean, asList, parseTypedValue } from '../../src/text/data';
import { readFrontmatter } from '../../src/text/frontmatter';
import { setFrontmatter } from '../../src/text/frontmatter-edit';
import { renderFrontmatter } from '../../src/text/yaml-render';

test('a typed value is JSON if it is that, but a number that would lose its spelling stays text', () => {
  assert.deepEqual(['1', '1.10', '01', 'true', '["a"]', 'a b'].map(parseTypedValue), [
    1,
    '1.10',
    '01',
    true,
    ['a'],
    'a b',
  ]);
});

test('yes and no are booleans, and a lone value is a list of one', () => {
  assert.deepEqual(['Yes', 'off', 'maybe'].map(asBoolean), [true, false, undefined]);
  assert.deepEqual([null, '', 0].map(asList), [[], [], [0]]);
});

test('a list of scalars is written on one line, and one that holds more as a block', () => {
  assert.equal(
    renderFrontmatter({ 'a,b': ['c,d', 'e'], f: [{ g: 'h,i' }], j: [['k']], l: {}, m: ['n,o', {}] }),
    '---\na,b: ["c,d", e]\nf:\n  - g: h,i\nj:\n  - [k]\nl: {}\nm:\n  - n,o\n  - {}\n---\n',
  );
});

test('a key deep inside braces is set without touching its neighbours, and what is new there is quoted', () => {
  const set = (path: string[], value) => setFrontmatter('---\na: {b: {c: 1, d: true}}\n---\n', path, value);

  assert.equal(set(['a', 'b', 'c'], 2), '---\na: {b: {c: 2, d: true}}\n---\n');
  assert.equal(set(['a', 'b'], { 'e,f': 'g,h' }), '---\na: {b: {"e,f": "g,h"}}\n---\n');
});

test('only a rule at the top opens frontmatter, and either kind of quote holds a comma in brackets', () => {
  assert.deepEqual(readFrontmatter('Title\na: 1\n---\n'), {
    block: undefined,
    root: undefined,
    data: {},
    problems: [],
  });
  assert.deepEqual(readFrontmatter(`---\na: ['b, c', "d, e"]\n---\n`).data, { a: ['b, c', 'd, e'] });
});
