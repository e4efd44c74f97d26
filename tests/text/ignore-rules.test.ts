import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isIgnored, parseIgnoreRules } from '../../src/text/ignore-rules';

test("a .gitignore's patterns match what git's do", () => {
  for (const [source, ignored, kept] of [
    ['*.log', ['a.log', 'x/b.log'], ['alog', 'a.logs']],
    ['/build', ['build'], ['x/build']],
    ['a/**/z', ['a/z', 'a/b/c/z'], ['b/a/z']],
    ['v?', ['v1'], ['v', 'v12']],
    ['v[1-3]', ['v2'], ['v4']],
    ['v[!1]', ['v2'], ['v1']],
    ['*.log\r\n!keep.log  \r\n', ['a.log'], ['keep.log']],
    ['# a\n\n\\#b', ['#b'], ['# a', '']],
  ] as const) {
    const rules = parseIgnoreRules(source, '');
    assert.deepEqual(
      [...ignored, ...kept].filter((path) => isIgnored(rules, path, false)),
      ignored,
      source,
    );
  }
});

test('a closing slash matches only folders, and a nested file counts from its own folder', () => {
  const rules = parseIgnoreRules('/out/', 'web/');
  assert.deepEqual([isIgnored(rules, 'web/out', true), isIgnored(rules, 'web/out', false)], [true, false]);
});
