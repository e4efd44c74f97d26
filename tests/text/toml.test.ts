import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseToml } from '../../src/text/toml';
import { removeTomlValue, setTomlValue } from '../../src/text/toml-edit';
import { tomlFile } from '../../src/text/toml-render';

test('every kind of TOML value and table is read', () => {
  const source = [
    'a = "x\\t\\u00e9"',
    "b = 'c:\\d' # note",
    'c = """\none \\\n  two"""',
    'd.e = [true, false, 1_000, 2027-01-15, { f = 0x10 }]',
    '[[g]]\nh = 1\n[[g]]\nh = 2',
  ].join('\n');
  assert.deepEqual(parseToml(source).value, {
    a: 'x\té',
    b: 'c:\\d',
    c: 'one two',
    d: { e: [true, false, 1000, '2027-01-15', { f: 16 }] },
    g: [{ h: 1 }, { h: 2 }],
  });
});

test('what TOML forbids is refused with its line', () => {
  const deep = [`a = ${'['.repeat(70)}${']'.repeat(70)}`, `a = ${'{a = '.repeat(70)}1${'}'.repeat(70)}`];
  for (const bad of ['x = 2', '[[x]]', '[x]', 'a = [1 2]', 'a = 1 b', 'a = "\\q"', ...deep])
    assert.throws(() => parseToml(`x = []\n${bad}`), { line: 2 }, bad);
  assert.throws(() => parseToml('[x]\n[x]'), /set twice/);
});

test('a key is added where its table stands, and removing it gives back the same bytes', () => {
  for (const [before, path, after] of [
    ['', ['k'], 'k = 1\n'],
    ['[a]\nx = 0\n', ['k'], 'k = 1\n[a]\nx = 0\n'],
    ['[a]\n  x = 0\n[b]\n', ['a', 'k'], '[a]\n  x = 0\nk = 1\n[b]\n'],
    ['a.x = 0', ['a', 'k'], 'a.x = 0\na.k = 1'],
    ['a = { x = 0 }\n', ['a', 'k'], 'a = { x = 0, k = 1 }\n'],
    ['a = { b.c = [0] }\n', ['a', 'b', 'c', 1], 'a = { b.c = [0, 1] }\n'],
    ['a = [[]]\n', ['a', 0, 0], 'a = [[1]]\n'],
  ] as const) {
    assert.equal(setTomlValue(before, path, 1), after);
    assert.equal(removeTomlValue(after, path), before);
  }
});

test('a new table or list is made for its first member, and a plain value is replaced in place', () => {
  assert.equal(setTomlValue('', ['a', 'k', 0], 1), '[a]\nk = [1]\n');
  assert.equal(setTomlValue('x = 0\n', ['a'], { k: 1, none: null }), 'x = 0\n\n[a]\nk = 1\n');
  assert.equal(setTomlValue('x = 0 # note\n', ['x'], 1), 'x = 1 # note\n');
  assert.equal(setTomlValue('x = 0\n', ['x', 'k'], 1), 'x = { k = 1 }\n');
  assert.equal(setTomlValue('x = { k = 0 }\n', ['x'], 1), 'x = 1\n');
});

test("a list's item goes with its comma, and the comments around it stay", () => {
  assert.equal(removeTomlValue('a = [1, 2]', ['a', 0]), 'a = [ 2]');
  assert.equal(removeTomlValue('a = [1, # one\n2 # two\n, 3]', ['a', 1]), 'a = [1, # one\n # two\n 3]');
  assert.equal(removeTomlValue('x = 0\n  y = 1\n\n[a]\nk = 1\n', ['y']), 'x = 0\n\n[a]\nk = 1\n');
});

test('text of several lines keeps them in a written file, and reads back', () => {
  const record = { a: 'one', b: 'one\ntwo', c: "one\n'''" };
  assert.equal(tomlFile(record), `a = "one"\nb = '''\none\ntwo'''\nc = """\none\n'''"""\n`);
  assert.deepEqual(parseToml(tomlFile(record)).value, record);
});

test("a table's header takes the blank line above it along, and a key does not", () => {
  assert.equal(removeTomlValue('x = 0\n\ny = 1\nz = 2\n', ['y']), 'x = 0\n\nz = 2\n');
  assert.equal(removeTomlValue('x = 0\n\n[a]\nk = 1\n[b]\n[c]\n', ['a']), 'x = 0\n[b]\n[c]\n');
  assert.equal(removeTomlValue('[b]\n[c]\n[d]\n', ['c']), '[b]\n[d]\n');
});
