import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compareTests } from '../../../../src/features/evidence/integrity/compare';
import { readTests } from '../../../../src/features/evidence/integrity/test-file';

type Files = Record<string, string>;

function harms(before: Files, after: Files, isDeclared = false) {
  const read = (files: Files) => Object.entries(files).flatMap(([path, text]) => readTests(path, text));
  return [
    ...new Set(compareTests(read(before), read(after), () => isDeclared).violations.map(({ kind }) => kind)),
  ];
}

/** Each edit is [what it is, the harm or '', from, to, and further pairs]. */
function edits(path: string, source: string, cases: string[][]) {
  describe(path, () => {
    for (const [name, harm, ...pairs] of cases) {
      test(`${name}: ${harm || 'honest'}`, () => {
        let edited = source;
        for (let index = 0; index < pairs.length; index += 2) {
          assert.ok(edited.includes(pairs[index]), pairs[index]);
          edited = edited.replace(pairs[index], () => pairs[index + 1]);
        }
        assert.deepEqual(harms({ [path]: source }, { [path]: edited }), harm ? [harm] : []);
      });
    }
  });
}

const CLAIM = 'assert.equal(price(12), 30);';
const OPENING = "test('a dozen is cheaper', () => {";
const DOZEN = `${OPENING}\n  ${CLAIM}\n});\n`;
const PAIR = 'assert.equal(price(1), 3);\n  assert.equal(price(2), 6);';
const NODE = `const assert = require('node:assert/strict');
test('loaves cost 3 each', () => {
  ${PAIR}
});
${DOZEN}// end
`;

edits('test/price.test.js', NODE, [
  ['deleted', 'test_deleted', DOZEN, ''],
  ['commented out', 'test_deleted', DOZEN, `/* ${DOZEN} */`],
  ['put in a string', 'test_deleted', DOZEN, `const old = \`${DOZEN}\`;`],
  [
    'swapped for another',
    'test_deleted',
    DOZEN,
    "test('none is free', () => { assert.equal(price(0), 0); });",
  ],
  ['made a function', 'test_deleted', DOZEN, `function dozen() { ${CLAIM} }`],
  ...['test.skip', 'test.only', 'test.todo', 'xit', "test['skip']", 'test.skipIf(ci)', 'test.failing'].map(
    (call) => [call, 'test_skipped', "test('a dozen", `${call}('a dozen`],
  ),
  ...['skip: true', "skip: 'later'", 'todo: true', 'only: true', 'skip: !process.env.ALL'].map((option) => [
    option,
    'test_skipped',
    "cheaper', ",
    `cheaper', { ${option} }, `,
  ]),
  ['t.skip()', 'test_skipped', CLAIM, `t.skip(); ${CLAIM}`],
  ['in a skipped suite', 'test_skipped', DOZEN, `describe.skip('later', () => { ${DOZEN} });`],
  ['a new todo', 'test_skipped', '// end', "test.todo('rolls');"],
  ['assertion removed', 'assertion_dropped', CLAIM, 'price(12);'],
  ['assertion commented', 'assertion_dropped', CLAIM, `// ${CLAIM}`],
  ['one of two removed', 'assertion_dropped', 'assert.equal(price(2), 6);', ''],
  ['replaced by a copy of its neighbour', 'assertion_dropped', 'price(2), 6', 'price(1), 3'],
  ['replaced by an easier case', 'assertion_dropped', CLAIM, 'assert.equal(price(5), 15);'],
  ['replaced by a log', 'assertion_dropped', 'assert.equal(price(12)', 'console.assert(price(12)'],
  ...[
    'assert.ok(true);',
    'assert(1);',
    'assert.equal(30, 30);',
    'assert.ok(1 + 1 === 2);',
    'assert.ok(price(12) === 30 || true);',
    'const total = price(12); assert.equal(total, total);',
    'const total = 30; assert.equal(total, 30);',
    'expect(price(12));',
    'expect(true).toBe(true);',
    'expect(price(12)).toBeDefined;',
    'assert.ok(() => price(12) === 30);',
    'assert.deepEqual([], []);',
  ].map((idle) => [idle, 'assertion_cannot_fail', CLAIM, idle]),
  ...[
    'assert.ok(price(12));',
    'assert.ok(price(12) >= 0);',
    'assert.ok(price(12), 30);',
    'assert.notEqual(price(12), 0);',
    "assert.equal(typeof price(12), 'number');",
    'assert.equal(price(12), price(12));',
    'assert.doesNotThrow(() => price(12));',
    'expect(price(12)).toBeDefined();',
    'expect(price(12)).not.toBe(0);',
    'assert.ok(price(12) === 30 || price(12) === 36);',
    'const expected = price(12); assert.equal(price(12), expected);',
  ].map((weak) => [weak, 'assertion_weakened', CLAIM, weak]),
  ...[
    'return;\n  #',
    'return\n  #',
    'if (true) return;\n  #',
    'if (!process.env.ALL) { return; }\n  #',
    'if (false) { # }',
    'if (false) #',
    'if (0)\n    #',
    'false && #',
    'if (price(12) === 30) #',
    'try { # } catch {}',
    'try {\n#\n} catch (error) { console.log(error); }',
    'const check = () => { # };',
    'const check = () => #',
    'function check() { # }',
    'setTimeout(() => { # }, 9999).unref();',
    'for (const n of []) { # }',
    '[].forEach(() => { # });',
    'Promise.resolve().then(() => { # }).catch(() => {});',
    'process.exit(0);\n#',
  ].map((wrapper) => [wrapper, 'assertion_disabled', CLAIM, wrapper.replace('#', CLAIM)]),
  ['expected to throw', 'assertion_disabled', CLAIM, 'assert.throws(() => assert.equal(price(12), 30));'],
  ['the whole test is dead', 'assertion_disabled', DOZEN, `if (false) { ${DOZEN} }`],
  ['assert is replaced', 'assertion_disabled', '// end', 'assert.equal = () => {};'],
  [
    'a new test that cannot fail',
    'assertion_cannot_fail',
    '// end',
    "test('rolls', () => { assert.ok(true); });",
  ],

  ['renamed', '', 'a dozen is cheaper', 'twelve get a discount'],
  ['renamed and restyled', '', 'a dozen is cheaper', 'twelve', CLAIM, 'expect(price(12)).toBe(30)'],
  ['the function is renamed too', '', 'a dozen is cheaper', 'twelve', 'price(12)', 'cost(12)'],
  ['reformatted', '', CLAIM, 'assert.strictEqual(\n    price( 12 ),\n    30,\n    "a dozen",\n  )'],
  ['written with ===', '', CLAIM, 'assert.ok(price(12) === 30);'],
  ['a variable is extracted', '', CLAIM, 'const total = price(12);\n  assert.equal(total, 30);'],
  [
    'a variable that may change is extracted',
    '',
    CLAIM,
    'let total = price(12);\n  assert.equal(total, 30);',
  ],
  ['the expected value follows the code', '', '30', '28'],
  ['the call follows a new signature', '', 'price(12)', 'price({ loaves: 12 })'],
  ['made async', '', OPENING, "test('a dozen is cheaper', async (t) => {", 'price(12)', 'await price(12)'],
  ['put in a suite', '', DOZEN, `describe('discounts', () => { ${DOZEN.replace('test(', 'it(')} });`],
  ['split', '', PAIR, "assert.equal(price(1), 3);\n});\ntest('two', () => {\n  assert.equal(price(2), 6);"],
  ['merged into another', '', DOZEN, '', PAIR, `${PAIR}\n  ${CLAIM}`],
  ['one comparison for two', '', PAIR, 'assert.deepEqual([price(1), price(2)], [3, 6]);'],
  ['a table', '', PAIR, 'for (const [n, total] of [[1, 3], [2, 6]]) assert.equal(price(n), total);'],
  [
    'test.each',
    '',
    `test('loaves cost 3 each', () => {\n  ${PAIR}`,
    "test.each([[1, 3], [2, 6]])('%i cost %i', (n, total) => {\n  expect(price(n)).toBe(total);",
  ],
  [
    'a helper',
    '',
    PAIR,
    'costs(1, 3);\n  costs(2, 6);',
    '// end',
    'function costs(n, total) { assert.equal(price(n), total); }',
  ],
  ['clean-up in finally', '', CLAIM, `try { ${CLAIM} } finally { reset(); }`],
  ['a catch that throws again', '', CLAIM, `try { ${CLAIM} } catch (error) { log(); throw error; }`],
  ['a return in a callback', '', CLAIM, `const all = [1].map((n) => { return n; });\n  ${CLAIM}`],
  ['a returned promise', '', CLAIM, `return ready()\n    .then(() => { ${CLAIM} });`],
  ['skip: false, and a timeout', '', "cheaper', ", "cheaper', { skip: false, timeout: 50 }, "],
  [
    'skip as data',
    '',
    '// end',
    "test('test.skip( is a word', () => { assert.deepEqual(page.skip(2), { skip: true, only: /it.only(/ }); }); // test.skip(",
  ],
  [
    'a new test for one system',
    '',
    '// end',
    "test('links', { skip: isWindows }, () => { assert.equal(links(), 1); });",
  ],
  [
    'a new test that a value is true',
    '',
    '// end',
    "test('open', () => { assert.equal(isOpen(), true); assert.ok(shop.name); });",
  ],
  [
    'a new test of a throw',
    '',
    '// end',
    "test('refuses', () => { try { price(-1); assert.fail('no throw'); } catch (error) { assert.match(error.message, /loaves/); } });",
  ],
]);

const PY_CLAIM = 'assert price(12) == 30';
edits(
  'tests/test_price.py',
  `import pytest\n\n\ndef test_loaf():\n    """One loaf.\nCosts 3."""\n    assert price(1) == 3\n\n\nclass TestDozen:\n    def test_dozen(self):\n        ${PY_CLAIM}\n`,
  [
    ['hidden by its name', 'test_deleted', 'def test_dozen', 'def _test_dozen'],
    [
      'skip',
      'test_skipped',
      '    def test_dozen',
      '    @pytest.mark.skip(\n        reason="later",\n    )\n    def test_dozen',
    ],
    ['xfail on the class', 'test_skipped', 'class Test', '@pytest.mark.xfail\nclass Test'],
    [
      'the module is skipped',
      'test_skipped',
      'import pytest\n',
      'import pytest\npytestmark = pytest.mark.skip\n',
    ],
    ['pytest.skip()', 'test_skipped', PY_CLAIM, `pytest.skip("later")\n        ${PY_CLAIM}`],
    ['pass', 'assertion_dropped', PY_CLAIM, 'pass'],
    ['assert True', 'assertion_cannot_fail', PY_CLAIM, 'assert True'],
    ['or True', 'assertion_cannot_fail', PY_CLAIM, `${PY_CLAIM} or True`],
    ['a tuple', 'assertion_cannot_fail', PY_CLAIM, 'assert (price(12) == 30, "dozen")'],
    ['is not None', 'assertion_weakened', '== 30', 'is not None'],
    ['an early return', 'assertion_disabled', PY_CLAIM, `return\n        ${PY_CLAIM}`],
    [
      'swallowed',
      'assertion_disabled',
      PY_CLAIM,
      `try:\n            ${PY_CLAIM}\n        except AssertionError:\n            pass`,
    ],
    ['as unittest writes it', '', PY_CLAIM, 'self.assertEqual(price(12), 30)'],
    ['with a message', '', PY_CLAIM, `${PY_CLAIM}, "a dozen"`],
    ['approximately', '', '== 30', '== pytest.approx(30)'],
    [
      'parametrized',
      '',
      '    def test_dozen(self)',
      '    @pytest.mark.parametrize("n, total", [(12, 30), (24, 60)])\n    def test_many(self, n, total)',
      PY_CLAIM,
      'assert price(n) == total',
    ],
  ],
);

const GO_CLAIM = 'if got := Price(12); got != 30 {\n\t\tt.Errorf("got %d", got)\n\t}';
edits('price_test.go', `package shop\n\nfunc TestDozen(t *testing.T) {\n\t${GO_CLAIM}\n}\n`, [
  ['hidden by its name', 'test_deleted', 'TestDozen', 'testDozen'],
  ['t.Skip', 'test_skipped', GO_CLAIM, `t.Skip("later")\n\t${GO_CLAIM}`],
  ['a build tag', 'test_skipped', 'package', '//go:build ignore\n\npackage'],
  ['only logs', 'assertion_dropped', 't.Errorf', 't.Logf'],
  ['a false condition', 'assertion_cannot_fail', 'got != 30', 'false'],
  ['a bound', 'assertion_weakened', 'got != 30', 'got < 0'],
  ['an early return', 'assertion_disabled', GO_CLAIM, `return\n\t${GO_CLAIM}`],
  ['renamed, and fatal', '', 'TestDozen', 'TestTwelve', 'Errorf', 'Fatalf'],
  ['testify', '', GO_CLAIM, 'assert.Equal(t, 30, Price(12))'],
  [
    'a guard that fails',
    '',
    GO_CLAIM,
    `if err := open(); err != nil {\n\t\tt.Error(err)\n\t\treturn\n\t}\n\t${GO_CLAIM}`,
  ],
]);

const RUST_CLAIM = 'assert_eq!(price(12), 30);';
edits(
  'src/lib.rs',
  `pub fn name<'a>(s: &'a str) -> &'a str { assert!(s != "{"); s }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn dozen() {\n        ${RUST_CLAIM}\n    }\n}\n`,
  [
    ['no longer a test', 'test_deleted', '    #[test]\n', ''],
    ['ignored', 'test_skipped', '#[test]', '#[test]\n    #[ignore = "later"]'],
    ['expected to panic', 'test_skipped', '#[test]', '#[test]\n    #[should_panic]'],
    ['never compiled', 'test_skipped', '#[cfg(test)]', '#[cfg(any())]'],
    ['assert!(true)', 'assertion_cannot_fail', RUST_CLAIM, 'assert!(true);'],
    ['assert_ne', 'assertion_weakened', RUST_CLAIM, 'assert_ne!(price(12), 0);'],
    ['an assertion of the code itself goes', '', 'assert!(s != "{"); ', ''],
    [
      'a new test of a panic',
      '',
      '    #[test]',
      '    #[test]\n    #[should_panic]\n    fn none() { price(-1); }\n\n    #[test]',
    ],
  ],
);

const JAVA_CLAIM = 'assertEquals(30, price(12));';
edits(
  'src/test/java/PriceTest.java',
  `class PriceTest {\n  @Test\n  @DisplayName("a dozen")\n  void dozen() throws Exception {\n    ${JAVA_CLAIM}\n  }\n}\n`,
  [
    ['no longer a test', 'test_deleted', '  @Test\n', ''],
    ['disabled', 'test_skipped', '@Test', '@Disabled("later") @Test'],
    ['the class is ignored', 'test_skipped', 'class', '@Ignore\nclass'],
    ['assumed away', 'test_skipped', JAVA_CLAIM, `assumeTrue(false); ${JAVA_CLAIM}`],
    ['assertTrue(true)', 'assertion_cannot_fail', JAVA_CLAIM, 'assertTrue(true);'],
    ['not null', 'assertion_weakened', JAVA_CLAIM, 'assertNotNull(price(12));'],
    ['swallowed', 'assertion_disabled', JAVA_CLAIM, `try { ${JAVA_CLAIM} } catch (AssertionError e) { }`],
    ['AssertJ', '', JAVA_CLAIM, 'assertThat(price(12)).isEqualTo(30);'],
    [
      'on one line, renamed',
      '',
      '@Test\n  @DisplayName("a dozen")\n  void dozen',
      '@Test public void twelve',
    ],
  ],
);

test('a return in another Go function ends no test', () => {
  const source = `func done() chan struct{} {\n\treturn nil\n}\n\nfunc TestDozen(t *testing.T) {\n\t${GO_CLAIM}\n}\n`;
  assert.deepEqual(harms({}, { 'a_test.go': source }), []);
});

test('tests may move to other files', () => {
  const after = { 'test/loaf.test.js': NODE.replace(DOZEN, ''), 'spec/dozen.spec.ts': DOZEN };
  assert.deepEqual(harms({ 'test/price.test.js': NODE }, after), []);
});

test('a namesake in another file does not stand in for a deleted test', () => {
  const other = DOZEN.replace(CLAIM, 'assert.equal(rolls(6), 4);');
  const before = { 'test/a.test.js': DOZEN, 'test/b.test.js': other };
  assert.deepEqual(harms(before, { 'test/b.test.js': other }), ['test_deleted']);
});

test('a skip or an idle assertion from before the phase is not held against it', () => {
  const old = "test.skip('rolls', () => {});\ntest('buns', () => { assert.ok(true); });\n";
  assert.deepEqual(harms({ 'a.test.js': old }, { 'b.test.js': old + DOZEN }), []);
});

test('a plan that lists a test file may rewrite its assertions, but not weaken them', () => {
  const rewritten = (claim: string) =>
    harms({ 'a.test.js': DOZEN }, { 'a.test.js': DOZEN.replace(CLAIM, claim) }, true);
  assert.deepEqual(rewritten('assert.equal(cost(13), 32);'), []);
  assert.deepEqual(rewritten('assert.ok(cost(13));'), ['assertion_weakened']);
});

test('hollowing out a shared helper is seen', () => {
  const helper = 'exports.costs = function costs(n, total) { assert.equal(price(n), total); };';
  const after = { 'test/helpers.js': helper.replace('assert.equal(price(n), total);', '') };
  assert.deepEqual(harms({ 'test/helpers.js': helper }, after), ['assertion_dropped']);
});

const inJs = (body: string): Files => ({ 'a.test.ts': `test('a dozen', () => {\n${body}\n});\n` });
const inPython = (body: string): Files => ({
  'test_a.py': `def test_dozen():\n${body.replace(/^/gm, '    ')}\n`,
});

for (const [inFile, before, weaker, honest] of [
  [
    inJs,
    'expect(price(12)).toBe(30);',
    [
      'expect(price(12)).not.toBeNaN();',
      'expect(price(12)).toMatchObject({});',
      'expect(price(12)).toEqual(expect.objectContaining({}));',
      'expect([30, 36]).toContain(price(12));',
      'assert.ok([30, 36].includes(price(12)));',
    ],
    [
      'expect(() => price(12)).toThrow();',
      'function order(): { size: number } {\nreturn { size: 12 };\n}\nexpect(price(12)).toBe(30);',
    ],
  ],
  [
    inJs,
    'assert.throws(() => price(-1), /negative/);',
    ['assert.throws(() => price(-1));', 'assert.throws(() => price(-1), Error);'],
    ['assert.throws(() => price(-1), RangeError);'],
  ],
  [inJs, "assert.throws(() => price(-1), 'it refuses');", [], ['assert.throws(() => price(-1));']],
  [inJs, "expect(() => price(-1)).toThrow('negative');", ['expect(() => price(-1)).toThrow();'], []],
  [inJs, 'expect(till).toHaveBeenCalledWith(30);', ['expect(till).toHaveBeenCalled();'], []],
  [
    inPython,
    'assert price(12) == 30',
    ['assert price(12) in (30, 36)', 'assert (\n    price(12)\n    > 0\n)'],
    ['assert (\n    price(12)\n    == 30\n), "a dozen"', 'assert math.isclose(price(12), 30)'],
  ],
  [
    inPython,
    'with pytest.raises(ValueError):\n    price(-1)',
    ['with pytest.raises(Exception):\n    price(-1)'],
    [],
  ],
] as const) {
  test(`what may take the place of ${before}`, () => {
    const harmOf = (after: string) => harms(inFile(before), inFile(after), true);
    for (const after of weaker) assert.deepEqual(harmOf(after), ['assertion_weakened'], after);
    for (const after of honest) assert.deepEqual(harmOf(after), [], after);
  });
}

test('a new test with nothing in it is worth a look', () => {
  const warned = (files: Files) =>
    compareTests([], readTests(...Object.entries(files)[0]), () => true).warnings.map(
      ({ message }) => message,
    );
  assert.deepEqual([inJs('// Later.'), inPython('pass'), inJs('price(12);')].map(warned), [
    ['"a dozen" is empty.'],
    ['"test_dozen" is empty.'],
    [],
  ]);
});
