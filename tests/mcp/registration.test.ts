import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { siteWith } from '../install/site';
import { scratchFolder } from '../support/scratch';

const THEIRS = JSON.stringify({ mcpServers: { notes: { command: 'notes' } } });
const SERVER = '.claude/pan-wizard-core/mcp/server.cjs';

test("a project's registration starts its server from a subfolder, and elsewhere says that there is none", async () => {
  const site = siteWith({ 'src/deep/main.js': '' });
  await site.install('--claude');
  site.writeFile(SERVER, 'console.log(require.main === module, process.cwd())');
  const { args } = site.json('.mcp.json').mcpServers.pan;
  const startIn = (cwd: string) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  assert.match(startIn(join(site.dir, 'src/deep')).stdout, /^true .*deep$/m);
  assert.match(startIn(scratchFolder()).stderr, /Error: PAN is not installed here/);
});

test('--no-mcp holds through upgrades, until --mcp', async () => {
  const site = siteWith();
  const isRegisteredAfter = async (flags: string) =>
    (await site.install(`--claude ${flags}`)) && site.hasFile('.mcp.json');
  const seen = [];
  for (const flags of ['', '--no-mcp', '', '--mcp']) seen.push(await isRegisteredAfter(flags));
  assert.deepEqual(seen, [true, false, false, true]);
});

test("Copilot CLI is registered in the file that it reads, and its user's servers are never hidden", async () => {
  const withRootFile = siteWith({ '.mcp.json': THEIRS });
  await withRootFile.install('--copilot');
  assert.deepEqual(Object.keys(withRootFile.json('.mcp.json').mcpServers), ['notes', 'pan']);
  const withOwnFile = siteWith({ '.github/mcp.json': THEIRS });
  assert.match((await withOwnFile.installer('--claude')).stdout, /claude mcp add --scope local pan/);
  assert.equal(withOwnFile.hasFile('.mcp.json'), false);
});

test('--print-mcp names the installed server and the project, and changes nothing', async () => {
  const site = siteWith();
  assert.match((await site.installer('--print-mcp')).said.join(), /No install was found/);
  await site.install('--claude');
  const before = site.snapshot();
  const dir = site.dir.replaceAll('\\', '/');
  assert.deepEqual(JSON.parse((await site.installer('--print-mcp')).stdout).mcpServers.pan, {
    command: 'node',
    args: [`${dir}/${SERVER}`],
    env: { PAN_PROJECT_ROOT: dir },
  });
  assert.deepEqual(site.snapshot(), before);
});
