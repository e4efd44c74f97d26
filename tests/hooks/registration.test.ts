import assert from 'node:assert/strict';
import { test } from 'node:test';
import { siteWith } from '../install/site';
import { writeFiles } from '../support/scratch';
import { HOOKS } from './support';

const SETTINGS = '.claude/settings.local.json';
const MINE = '{\n  "statusLine": { "type": "command", "command": "my-line", "padding": 2 }\n}\n';

test('each host is given the hooks that it can run', async () => {
  const site = siteWith();
  await site.install('--all');
  const missing = (file) => HOOKS.filter((hook) => !site.readFile(file).includes(`/pan-${hook}.cjs`));
  assert.deepEqual(missing(SETTINGS), []);
  for (const file of ['.codex/hooks.json', '.gemini/settings.json', '.github/hooks/pan-wizard.json'])
    assert.deepEqual(missing(file), ['statusline']);
  assert.match(site.readFile('.opencode/plugins/pan-wizard.js'), /export default pluginFor/);
});

test("the user's status line stays unless they ask, and an uninstall brings it back", async () => {
  const site = siteWith({ [SETTINGS]: MINE });
  const line = () => site.json(SETTINGS).statusLine.command;
  assert.match((await site.installer('--claude')).stdout, /Your status line stays/);
  assert.equal(line(), 'my-line');

  await site.install('--claude --force-statusline');
  await site.install('--claude');
  assert.match(line(), /pan-statusline/);

  await site.install('--claude --uninstall');
  assert.equal(site.readFile(SETTINGS), MINE);
});

test("a project's install does not hide a global status line, or a teammate's", async () => {
  const [own, team] = [siteWith(), siteWith()];
  writeFiles(own.home, { '.claude/settings.json': MINE });
  await own.install('--claude');
  await team.install('--claude --team');
  assert.equal(own.json(SETTINGS).statusLine, undefined);
  assert.equal(team.json('.claude/settings.json').statusLine, undefined);
});

test('a status line that the user sets later outlives an upgrade and an uninstall', async () => {
  const site = siteWith();
  await site.install('--claude');
  site.writeFile(SETTINGS, JSON.stringify({ ...site.json(SETTINGS), ...JSON.parse(MINE) }));
  await site.install('--claude');
  assert.equal(site.json(SETTINGS).statusLine.command, 'my-line');
  await site.install('--claude --uninstall');
  assert.deepEqual(site.json(SETTINGS), JSON.parse(MINE));
});
