import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { valueAt } from '../../src/text/data';
import { readFrontmatter } from '../../src/text/frontmatter';
import { setFrontmatter, setFrontmatterKeys } from '../../src/text/frontmatter-edit';
import { awkwardText, holds, withCrlf } from '../support/properties';

const fenced = (yaml: string) => `---\n${yaml}\n---\n\nBody\n`;
const read = (yaml: string) => readFrontmatter(fenced(yaml)).data;
const yamlOf = (text: string) => text.slice(4, text.lastIndexOf('\n---\n\nBody') + 1);
const plain = (value) => JSON.parse(JSON.stringify(value));

const key = fc.stringMatching(/^[a-z][a-z_-]{0,8}$/);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    awkwardText,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3 }),
  ),
}));
const document = fc.dictionary(key, value, { minKeys: 1, maxKeys: 4 }).map(plain);
const layout = fc.record({
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 24, 80),
  minContentWidth: fc.constant(8),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE'),
  defaultKeyType: fc.constant('PLAIN'),
});

test('frontmatter reads as the yaml package reads it, however that package lays it out', () => {
  holds(
    fc.property(document, layout, (data, options) => {
      const yaml = stringify(data, options);
      const { data: ours, problems } = readFrontmatter(`---\n${yaml}---\n`);
      assert.deepEqual([ours, problems], [parse(yaml), []]);
    }),
    1500,
  );
});

test('bracketed values read as the yaml package reads them', () => {
  holds(
    fc.property(value.map(plain), (inner) => {
      const yaml = `key: ${stringify([inner], { collectionStyle: 'flow', lineWidth: 30 }).trimEnd().replaceAll('\n', '\n  ')}`;
      assert.deepEqual(read(yaml), parse(yaml));
    }),
    600,
  );
});

test('CRLF, a byte-order mark and leading blank lines read like a clean file', () => {
  holds(
    fc.property(document, layout, (data, options) => {
      const text = `---\n${stringify(data, options)}---\n`;
      assert.deepEqual(readFrontmatter(`\uFEFF${withCrlf(`\n${text}`)}`).data, readFrontmatter(text).data);
    }),
  );
});

test('set then get returns the value, to us and to the yaml package, and no other key changes', () => {
  holds(
    fc.property(document, layout, fc.nat(), key, value.map(plain), (data, options, pick, fresh, newValue) => {
      const keys = [...Object.keys(data), fresh];
      const target = keys[pick % keys.length];
      const yaml = stringify(data, options);
      const edited = setFrontmatter(`---\n${yaml}---\n\nBody\n`, [target], newValue);
      const expected = { ...parse(yaml), [target]: newValue };
      assert.deepEqual(readFrontmatter(edited).data, expected);
      assert.deepEqual(parse(yamlOf(edited)), expected);
    }),
    1500,
  );
});

test('an edit leaves every other byte alone', () => {
  const around = (line: string) =>
    withCrlf(
      `\uFEFF---\n# agreed\nplan:   01\n${line} # keep\nnote: "D:\\\\ovens"\n\nodd: [@a/b\n---\nBody  \n`,
    );
  holds(
    fc.property(awkwardText, (text) => {
      const edited = setFrontmatter(around('wave: 1'), ['wave'], text);
      const [before, after] = around('wave: \0').split('\0');
      assert.ok(edited.startsWith(before) && edited.endsWith(after));
      assert.equal(readFrontmatter(edited).data.wave, text);
    }),
  );
});

test('scalars stay strings, so a plan number keeps its zero', () => {
  assert.deepEqual(read('plan: 01\nwave: 2\nautonomous: true\nempty:'), {
    plan: '01',
    wave: '2',
    autonomous: 'true',
    empty: null,
  });
});

for (const [what, yaml, expected] of [
  [
    'a reserved first character',
    'added: [@scope/pkg, `x`]\nnote: **bold** move',
    { added: ['@scope/pkg', '`x`'], note: '**bold** move' },
  ],
  ['text after a closing quote', 'a:\n  - "cache" stays optional', { a: ['"cache" stays optional'] }],
  ['a second colon', 'note: limits (read: 5)', { note: 'limits (read: 5)' }],
  ['a bad escape', String.raw`pattern: "\bdb\.find"`, { pattern: String.raw`\bdb\.find` }],
  ['a lone dash', 'a: -\nb: 1', { a: '-', b: '1' }],
  ['text after a bracket', 'a: [Phase 1] kept the oven', { a: '[Phase 1] kept the oven' }],
  ['brackets in a path', 'a: [app/[id]/page.tsx, b]', { a: ['app/[id]/page.tsx', 'b'] }],
  ['a bracket closed at the margin', 'a: [\n  x, # first\n  y,\n]\nb: 1', { a: ['x', 'y'], b: '1' }],
  [
    'commas in a text inside braces',
    'a: {saw: f(1,000, "x"), a.js:3, and no more, b: [c, d], e: f, }',
    { a: { saw: 'f(1,000, "x"), a.js:3, and no more', b: ['c', 'd'], e: 'f' } },
  ],
  ['no space after the colon', 'a: 1\nwave:2', { a: '1', wave: '2' }],
  ['tabs for indentation', 'a:\n\t- x\n\t- y', { a: ['x', 'y'] }],
]) {
  test(`YAML with ${what} is read as its writer meant it`, () => {
    const { data, problems } = readFrontmatter(fenced(yaml));
    assert.deepEqual([data, problems], [expected, []]);
  });
}

test('what cannot be read is reported with its line, and the rest is still read', () => {
  const { data, problems } = readFrontmatter(fenced('a: 1\njust words\na: 2\nb: [open\nc: 3\n   d: 4'));
  assert.deepEqual(
    problems.map(({ line }) => line),
    [3, 4, 5, 7],
  );
  assert.deepEqual([data.a, data.c], ['1', '3']);
});

test('nesting past 64 levels is reported instead of followed', () => {
  for (const yaml of [`a: ${'['.repeat(5000)}\nb: 1`, `a:\n  ${'- '.repeat(5000)}x\nb: 1`]) {
    const { data, problems } = readFrontmatter(fenced(yaml));
    assert.match(problems[0].message, /64 levels/);
    assert.equal(data.b, '1');
  }
});

test('a sample in the body is not frontmatter', () => {
  assert.deepEqual(readFrontmatter('# Title\n\n---\nstatus: passed\n---\n').data, {});
});

test('a new value keeps the style of the one it replaces', () => {
  const text = fenced('files: # mine\n    - a\ntags: [a]\nname: "x"');
  const edited = [
    ['files', ['b', 'c']],
    ['tags', ['b', 'c']],
    ['name', 'y'],
  ].reduce((so, [name, to]) => setFrontmatter(so, [name], to), text);
  assert.equal(edited, fenced('files: # mine\n    - b\n    - c\ntags: [b, c]\nname: "y"'));
});

test('a nested key is set without touching its neighbours', () => {
  const edited = setFrontmatter(
    fenced('progress:\n  total: 04 # all\n  percent: 0\nz: 1'),
    ['progress', 'done'],
    2,
  );
  assert.equal(edited, fenced('progress:\n  total: 04 # all\n  percent: 0\n  done: 2\nz: 1'));
  assert.equal(valueAt(readFrontmatter(edited).data, ['progress', 'done']), '2');
});

test('a document without frontmatter gets a block after its byte-order mark', () => {
  assert.equal(
    setFrontmatter('\uFEFF# Title\r\n', ['wave'], 1),
    '\uFEFF---\r\nwave: 1\r\n---\r\n\r\n# Title\r\n',
  );
});

test('frontmatter that never closes is not edited', () => {
  assert.throws(() => setFrontmatter('---\na: 1\n\n# Title\n', ['a'], 2), /line 1 never closes/);
});

test('a badly indented line costs only itself, not the rest of its list', () => {
  const { data, problems } = readFrontmatter(fenced('a:\n  - path: x\n   min: 1\n  - path: y'));
  assert.deepEqual([data.a, problems.map(({ line }) => line)], [[{ path: 'x' }, { path: 'y' }], [4]]);
});

test('a word boundary in a quoted pattern is not a backspace, and a backspace still reads back', () => {
  assert.equal(read(String.raw`pattern: "\bfoo\b"`).pattern, String.raw`\bfoo\b`);
  assert.equal(readFrontmatter(setFrontmatter('', ['a'], 'x\b')).data.a, 'x\b');
});

test('a key inside braces, or one with no space after its colon, is set in place', () => {
  const text = fenced('m: {a: 1 , b: true, c: {d: 01}} # mine\nw:2');
  const edits = [
    [['m', 'a'], 2],
    [['m', 'c', 'd'], 'x, y'],
    [['m', 'e'], false],
    [['w'], 'c d'],
  ];
  assert.equal(
    edits.reduce((so, [path, to]) => setFrontmatter(so, path, to), text),
    fenced('m: {e: false, a: 2 , b: true, c: {d: "x, y"}} # mine\nw: c d'),
  );
});

test('a folded text keeps the breaks around an indented line, and a backslash in a flow list is no escape', () => {
  for (const yaml of ['a: >\n  one\n    indented\n  two\n  three', 'a: [one\\\n  two]'])
    assert.deepEqual(plain(read(yaml)), parse(yaml + '\n'));
});

test('setting several keys at once gives what setting them in turn does', () => {
  const anyKey = fc.constantFrom('phase', 'status', 'files', 'added', 'other');
  const anyValue = fc.oneof(
    awkwardText,
    fc.array(awkwardText, { maxLength: 2 }),
    fc.record({ inner: awkwardText }),
  );
  const source = fc.constantFrom(
    '# No block\n',
    '---\n---\n',
    '---\nphase: 02 # kept\nstatus:\nfiles:\n  - a.js\n---\n# Plan\n',
    '\uFEFF---\r\nfiles: [a.js]\r\nstatus: "done"\r\n---\r\n',
  );
  holds(
    fc.property(
      source,
      fc.uniqueArray(fc.tuple(anyKey, anyValue), { selector: ([name]) => name }),
      (text, entries) => {
        const inTurn = entries.reduce((before, [name, data]) => setFrontmatter(before, [name], data), text);
        assert.equal(setFrontmatterKeys(text, entries), inTurn);
      },
    ),
  );
});
