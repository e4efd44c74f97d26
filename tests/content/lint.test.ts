import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contentNames, readContent } from '../../src/content/library';
import { knownNames, lintContent, lintText } from '../../src/content/lint';
import { registry } from '../../src/registry';
import { scratchFolder, writeFiles } from '../support/scratch';

test('every call in the prompts parses, and everything that they name exists', () => {
  assert.deepEqual(lintContent(registry), []);
});

test('help names every command', () => {
  const help = readContent('workflow', 'help');
  assert.deepEqual(
    contentNames('command').filter((name) => !new RegExp(`/pan:${name}(?![\\w-])`).test(help)),
    [],
  );
});

for (const [text, problem] of [
  ['`pan-tools plan clsoe <plan>`', /Unknown verb "plan clsoe"/],
  ['`pan-tools commit "x" --file <files>`', /Unknown flag --file/],
  ['```\npan-tools plan ask <plan>\n```', /--text is missing/],
  ['`pan-tools next-action --stage build`', /cannot be "build"/],
  ['`pan-tools progress | jq .percent`', /more than one plain call/],
  ['`pan-tools find-phase "$PHASE"`', /more than one plain call/],
  ['`pan-tools show template projekt`', /no template "projekt"/],
  ['`pan-tools brief baker <phase>`', /no agent "pan-baker"/],
  ['Start pan-baker.', /no agent "pan-baker"/],
  ['Type /pan:bake.', /no command "bake"/],
  ['---\nworkflow: bake\n---', /no workflow "bake"/],
  ['{{spwan}}', /not a placeholder/],
] as const) {
  test(`the linter finds the fault in ${JSON.stringify(text)}`, () => {
    assert.match(lintText(text, knownNames(registry)).join('\n'), problem);
  });
}

test('the linter names a file that includes a missing reference', () => {
  const root = scratchFolder();
  writeFiles(root, { 'workflows/bake.md': '{{include reference oven}}\n' });

  assert.deepEqual(lintContent(registry, root), ['workflows/bake.md: There is no reference "oven".']);
});
