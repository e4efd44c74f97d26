import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { addSetting, findSetting, removeEntry } from '../../src/install/settings';
import { syntaxOfFile } from '../../src/text/settings-syntax';
import { parseToml } from '../../src/text/toml';
import { tomlFile } from '../../src/text/toml-render';
import { awkwardText, holds } from '../support/properties';
import { entriesFor, JSON_FILES, TOML_FILES } from '../text/settings-samples';

for (const [file, sources] of Object.entries({ 'config.toml': TOML_FILES, 'settings.json': JSON_FILES })) {
  test(`entries added to ${file} are found, and taking them out gives back the bytes`, () => {
    const { parse } = syntaxOfFile(file);
    const entries = awkwardText.chain((text) => fc.shuffledSubarray(entriesFor(file, text)));
    holds(
      fc.property(fc.constantFrom(...sources), entries, (source, settings) => {
        const foundEmpty = {};
        const edited = settings.reduce((text, setting) => addSetting(text, setting, foundEmpty), source);
        const restored = settings.reduceRight(
          (text, setting) => removeEntry(file, text, findSetting(parse(text), setting), foundEmpty),
          edited,
        );
        assert.equal(restored, source);
      }),
      1000,
    );
  });
}

test('any text survives being written into a TOML file', () => {
  const text = fc
    .array(fc.oneof(awkwardText, fc.constantFrom("'''", '"""', '\r', '\x7f')))
    .map((parts) => parts.join(''));
  holds(fc.property(text, (prompt) => assert.deepEqual(parseToml(tomlFile({ prompt })).value, { prompt })));
});

test('a TOML error names its line', () => {
  assert.throws(() => parseToml('a = 1\n\na = 2\n'), { line: 3, message: '"a" is set twice' });
  assert.throws(() => parseToml('[t]\nb = "open\n'), { line: 2 });
  assert.throws(() => parseToml(`a = ${'['.repeat(100)}`), /64 levels/);
});
