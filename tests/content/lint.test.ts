import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readContent } from '../../src/content/library';
import { knownNames, lintContent, lintText } from '../../src/content/lint';
import { readCommands } from '../../src/content/render';
import { registry } from '../../src/registry';
import { scratchFolder, writeFiles } from '../support/scratch';

test('every call in the prompts parses, and everything that they name exists', () => {
  assert.deepEqual(lintContent(registry), []);
});

test('help lists every command from its own frontmatter, under its group', () => {
  const root = scratchFolder();
  writeFiles(root, {
    'commands/pan/help.md': readContent('command', 'help').replace(/^workflow: .*\n/m, ''),
    'commands/pan/bake.md':
      '---\ndescription: Bake it\nargument-hint: "[rye|wheat]"\ngroup: start\n---\nBake.',
    'commands/pan/sweep.md': '---\ndescription: Sweep up\n---\nSweep.',
  });

  const { body } = readCommands(root).find(({ name }) => name === 'help');

  assert.match(body, /## Starting\n\n.*\n.*\n\| `\/pan:bake \[rye\\\|wheat\]` \| Bake it \|/);
  assert.match(body, /## More\n\n.*\n.*\n\| `\/pan:sweep` \| Sweep up \|/);
});

for (const [text, problem] of [
  ['`pan-tools plan clsoe <plan>`', /Unknown verb "plan clsoe"/],
  ['`pan-tools commit "x" --file <files>`', /Unknown flag --file/],
  ['```\npan-tools plan ask <plan>\n```', /--text is missing/],
  ['`pan-tools next-action --stage build`', /cannot be "build"/],
  ['`pan-tools progress | jq .percent`', /more than one plain call/],
  ['`pan-tools find-phase "$PHASE"`', /more than one plain call/],
  ['`pan-tools commit "fix: <what>"`', /single quotes/],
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
