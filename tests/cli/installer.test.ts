import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { samplePackage } from '../install/sample-package';
import { FIRST_RELEASE, siteWith } from '../install/site';
import { scratchFolder, snapshot, writeFiles } from '../support/scratch';

const hostsOf = ({ hosts }) => hosts.map(({ host }) => host);

test('an install ends with what only the user can do, and the first command in the spelling of each host', async () => {
  const { stdout } = await siteWith().installer('--codex --gemini');
  assert.match(
    stdout,
    /Next, in Codex:\n {2}Trust this project.*\n.*out of the sandbox.*\n {2}Type \/hooks.*\n {2}Type \$pan-new-project/,
  );
  assert.match(stdout, /approve PAN's agents[^]*\n {2}Type \/pan:new-project in a new session\.\n$/);
});

test('--both means Claude Code and OpenCode, and older flags are still taken', async () => {
  assert.deepEqual(hostsOf(await siteWith().install('--both -l --force-statusline')), ['claude', 'opencode']);
});

test('--dry-run lists what a real run then changes, and changes nothing', async () => {
  const site = siteWith({ 'AGENTS.md': 'Mine.\n' });
  const original = site.snapshot();
  const preview = await site.install('--all --dry-run');
  assert.match(
    (await site.installer('--claude --dry-run')).stdout,
    /changed +AGENTS\.md\n[^]*Nothing was changed/,
  );
  assert.deepEqual(site.snapshot(), original);
  assert.deepEqual((await site.install('--all')).changes, preview.changes);
});

const GLOBAL_FOLDERS = [
  ['--claude', 'CLAUDE_CONFIG_DIR', '', ''],
  ['--codex', 'CODEX_HOME', '', ''],
  ['--gemini', 'GEMINI_CONFIG_DIR', '', ''],
  ['--gemini', 'GEMINI_CLI_HOME', '', '.gemini'],
  ['--copilot', 'COPILOT_CONFIG_DIR', '', ''],
  ['--copilot', 'COPILOT_HOME', '', ''],
  ['--opencode', 'OPENCODE_CONFIG_DIR', '', ''],
  ['--opencode', 'OPENCODE_CONFIG', 'opencode.json', ''],
  ['--opencode', 'XDG_CONFIG_HOME', '', 'opencode'],
];

for (const [host, variable, file, below] of GLOBAL_FOLDERS) {
  test(`${variable} moves a global install`, async () => {
    const site = siteWith();
    const folder = scratchFolder('config');
    await site.install(`${host} -g`, { env: { [variable]: join(folder, file) } });
    assert.ok(existsSync(join(folder, below, 'pan-wizard-core', 'bin', 'pan-tools.cjs')));
    assert.deepEqual([site.snapshot(), Object.keys(snapshot(site.home))], [{}, ['.gitconfig']]);
  });
}

test('--config-dir beats the variable and understands a tilde; a global uninstall leaves the home as it was', async () => {
  const site = siteWith();
  const env = { CLAUDE_CONFIG_DIR: join(site.home, 'other') };
  await site.install('--claude -c=~/office/claude', { env });
  await site.install('--opencode --global');
  assert.ok(existsSync(join(site.home, 'office', 'claude', 'commands', 'pan', 'bake.md')));

  await site.install('--claude --config-dir ~/office/claude -u', { env });
  await site.install('--all -g -u');
  assert.deepEqual(Object.keys(snapshot(site.home)), ['.gitconfig']);
});

const REFUSED = {
  '': /Pass --all, or any of --claude/,
  '--cluade': /Did you mean --claude\?/,
  claude: /one argument too many/,
  '--claude --local --global': /--local cannot go with/,
  '--all --config-dir x': /exactly one host/,
  '--claude --config-dir': /needs a value/,
  '--claude --global --team': /--team is for a project/,
};

for (const [line, message] of Object.entries(REFUSED)) {
  test(`"${line}" is refused with a remedy`, async () => {
    const site = siteWith();
    const { exitCode, stderr } = await site.installer(line);
    assert.equal(exitCode, 1);
    assert.match(stderr, message);
    assert.deepEqual(site.snapshot(), {});
  });
}

test('--help never acts', async () => {
  const site = siteWith();
  assert.match((await site.installer('--claude -h')).stdout, /-u, --uninstall/);
  assert.deepEqual(site.snapshot(), {});
});

test("a local install is refused in the home folder and in PAN's own", async () => {
  const site = siteWith();
  assert.match((await site.installer('--claude', { dir: site.home })).stderr, /Pass --global/);
  assert.match((await site.installer('--claude', { dir: FIRST_RELEASE })).stderr, /PAN's own folder/);
});

test('a broken prompt in the package is named, and nothing is installed', async () => {
  const site = siteWith();
  const from = samplePackage({ files: { 'agents/pan-odd.md': '---\ndescription: x\neffort: huge\n---\n' } });
  assert.match(
    (await site.installer('--claude', { from })).stderr,
    /agents\/pan-odd\.md .*"huge" is not one of/,
  );
  assert.deepEqual(site.snapshot(), {});
});

test('on a terminal it offers the hosts that it finds, and asks again after a slip', async () => {
  const site = siteWith();
  writeFiles(site.home, { '.codex/config.toml': '', 'bin/gemini': '' });

  const { said, stdout } = await site.installer('--json', {
    answers: ['', '9', ''],
    env: { PATH: join(site.home, 'bin') },
  });

  assert.match(said[1], /Codex +found\n.*Gemini CLI +found\n[^]*\[2 3\]/);
  assert.match(said[2], /Try again/);
  assert.deepEqual(hostsOf(JSON.parse(stdout)), ['codex', 'gemini']);
});

test('input that ends before the answers changes nothing', async () => {
  const site = siteWith();
  assert.equal((await site.installer('', { answers: ['1'] })).exitCode, 1);
  assert.deepEqual(site.snapshot(), {});
});

test('a small model gets a note, unless --skip-warnings', async () => {
  const site = siteWith({
    '.codex/config.toml': 'model = "gpt-5-mini" # cheap\n',
    '.gemini/settings.json': '{"model":{"name":"gemini-2.5-pro"}}',
  });
  const { warnings } = await site.install('--codex --gemini');
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /Codex is set to gpt-5-mini/);
  assert.deepEqual((await site.install('--codex --skip-warnings')).warnings, []);
});

test('installing beside a global copy says what the host will make of the two', async () => {
  const site = siteWith();
  await site.install('--gemini --opencode --global');
  const { warnings } = await site.install('--gemini --opencode');
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /Gemini CLI .* commands of both stop working/);
});
