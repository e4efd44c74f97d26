import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { addSetting } from '../../src/install/settings';
import { asList, valueAt, withValueAt } from '../../src/text/data';
import { syntaxOfFile } from '../../src/text/settings-syntax';
import { parseToml } from '../../src/text/toml';
import { tomlFile } from '../../src/text/toml-render';
import { awkwardText, holds } from '../support/properties';
import { entriesFor, JSON_FILES, TOML_FILES } from '../text/settings-samples';

const load = createRequire(join(process.env.PAN_TEST_SETTINGS_PARSERS, 'package.json'));
const [jsonc, toml] = [load('jsonc-parser'), load('smol-toml')];
const plain = (value) => JSON.parse(JSON.stringify(value));
const withoutMark = (text: string) => text.replace(/^\uFEFF/, '');

function theirJson(text: string) {
  const errors = [];
  const value = jsonc.parse(withoutMark(text), errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return plain(value);
}

const theirToml = (text: string) => plain(toml.parse(withoutMark(text)));

function expectedAfter(data, { path, as, value, matcher }) {
  const item = as === 'hook' ? { matcher, hooks: [value] } : value;
  return withValueAt(data, path, as === 'value' ? value : [...asList(valueAt(data, path)), item]);
}

for (const [file, sources, theirs] of [
  ['a.json', JSON_FILES, theirJson],
  ['a.toml', TOML_FILES, theirToml],
] as const) {
  test(`another parser reads ${file} as we do, and sees exactly the entries that we add`, () => {
    const entries = awkwardText.chain((text) => fc.shuffledSubarray(entriesFor(file, text)));
    holds(
      fc.property(fc.constantFrom(...sources), entries, (source, settings) => {
        const edited = settings.reduce((text, setting) => addSetting(text, setting, {}), source);
        assert.deepEqual(theirs(edited), settings.reduce(expectedAfter, theirs(source)));
        assert.deepEqual(syntaxOfFile(file).parse(edited), theirs(edited));
      }),
      1000,
    );
  });
}

test('we read the TOML that another library writes, and it reads ours', () => {
  const { table } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      awkwardText,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('table'),
    ),
    table: fc.dictionary(awkwardText, tie('value'), { maxKeys: 3 }),
  }));
  holds(
    fc.property(table.map(plain), (data) => {
      assert.deepEqual(parseToml(toml.stringify(data)).value, data);
      assert.deepEqual(theirToml(tomlFile(data)), data);
    }),
    500,
  );
});

test('TOML that another parser refuses, we refuse too', () => {
  const broken = [
    'a = ',
    'a = 1 2',
    '[t]\n[t]',
    'a = 1\n[a]',
    'a = [1]\n[[a]]',
    'a = {b = 1}\na.c = 2',
    'a = "\\q"',
    '[t',
    'a = [1 2]',
    'a = 01',
  ];
  for (const text of broken) {
    assert.throws(() => toml.parse(text), text);
    assert.throws(() => parseToml(text), text);
  }
});
