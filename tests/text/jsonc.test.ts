import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseJsonc } from '../../src/text/jsonc';
import { removeJsonValue, setJsonValue } from '../../src/text/jsonc-edit';
import { holds, withCrlf } from '../support/properties';

const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
const record = fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), json, { maxKeys: 3 });
const layouts = [
  (value) => JSON.stringify(value),
  (value) => `${JSON.stringify(value, null, 4)}\n`,
  (value) => `\uFEFF${withCrlf(JSON.stringify(value, null, '\t'))}`,
  (value) => JSON.stringify(value, null, 2).replace(/\n}$/, ', // last\n}'),
  (value) => JSON.stringify(value, null, 2).replace(/\n}$/, ' // last\n  /* end */\n}'),
];

test('plain JSON reads as JSON.parse reads it', () => {
  holds(
    fc.property(json, (value) => assert.deepEqual(parseJsonc(JSON.stringify(value, null, 1)).value, value)),
  );
});

test('adding a key sets only that key, and removing it gives back the same bytes', () => {
  holds(
    fc.property(record, fc.constantFrom(...layouts), json, (data, layout, value) => {
      const source = layout(data);
      const edited = setJsonValue(source, ['added', 'inner'], value);
      assert.deepEqual(parseJsonc(edited).value, { ...data, added: { inner: value } });
      assert.equal(removeJsonValue(edited, ['added']), source);
    }),
    500,
  );
});

test('removing any member leaves valid JSON without it', () => {
  holds(
    fc.property(record, fc.constantFrom(...layouts), fc.nat(), (data, layout, pick) => {
      const key = Object.keys(data)[pick % Object.keys(data).length] ?? 'none';
      const rest = Object.fromEntries(Object.entries(data).filter(([name]) => name !== key));
      assert.deepEqual(parseJsonc(removeJsonValue(layout(data), [key])).value, rest);
    }),
    500,
  );
});

test('an index past the end appends to an array, in its own layout', () => {
  assert.equal(setJsonValue('{ "allow": ["a"] }', ['allow', 1], 'b'), '{ "allow": ["a", "b"] }');
  assert.equal(setJsonValue('[\n    1\n]', [1], 2), '[\n    1,\n    2\n]');
});

test('a syntax error names its line', () => {
  assert.throws(() => parseJsonc('{\n  "a": 1\n  "b": 2\n}'), { line: 3, message: 'expected "," or "}"' });
  assert.throws(() => parseJsonc('{\n  "a": "open\n}'), { line: 2 });
  assert.throws(() => parseJsonc('['.repeat(100)), /64 levels/);
});
