import assert from 'node:assert/strict';
import { lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { HOSTS } from '../../src/hosts/all';
import { withCrlf } from '../support/properties';
import { scratchFolder, snapshot, writeFiles } from '../support/scratch';
import { siteWith } from './site';

const SETTINGS = '.claude/settings.local.json';
const everywhere = (text: string) => ({
  [SETTINGS]: text,
  '.gemini/settings.json': text,
  '.opencode/opencode.json': text,
});
const instructions = (text: string) => ({
  'AGENTS.md': text,
  'CLAUDE.md': text,
  'GEMINI.md': text,
  '.github/.gitignore': text,
});

const PROJECTS = {
  'nothing at all': {},
  'comments and a trailing comma': everywhere('{\n  // at night\n  "theme": "dusk", /* for now */\n}\n'),
  'CRLF, tabs and a byte-order mark': {
    ...everywhere(
      `\uFEFF${withCrlf('{\n\t"permissions": {\n\t\t"allow": [\n\t\t\t"Read"\n\t\t]\n\t}\n}\n')}`,
    ),
    ...instructions(`\uFEFF${withCrlf('# Rules\n\nBe brief.\n')}`),
  },
  'one line without an ending': {
    ...everywhere('{"tools":{"allowed":["x"]}}'),
    ...instructions('Be brief.'),
  },
  'empty files': { ...everywhere(''), ...instructions('') },
  'empty lists and objects': everywhere(
    '{\n  "hooks": { "SessionStart": [ ] },\n  "permissions": {\n  },\n  "tools": {}\n}',
  ),
  'only a comment': everywhere('{\n  // nothing yet\n}\n'),
  'blank lines at the end': instructions('# Rules\n\n\n\n'),
  'only CLAUDE.md': { 'CLAUDE.md': 'Be brief.\n' },
  'code in triple backticks on one line': instructions('```npm test``` comes first.\n'),
  'a fence that shows the opening of another': instructions('```\n```js\n```\n'),
  'a fence that is commented out in part': instructions('<!--\n```sh\n-->\n'),
  'our markers shown in a fence': instructions(
    '```\n<!-- BEGIN PAN WIZARD -->\n<!-- END PAN WIZARD -->\n```\n',
  ),
};

for (const [name, files] of Object.entries(PROJECTS)) {
  test(`with ${name}, a second install changes nothing and uninstalling gives back every byte`, async () => {
    const site = siteWith(files);
    const original = site.snapshot();

    const { hosts } = await site.install('--all');
    const installed = site.snapshot();
    assert.deepEqual(
      hosts.flatMap(({ warnings }) => warnings),
      [],
    );
    assert.match(site.readFile(SETTINGS), /Bash\(pan-tools \*\)/);
    assert.deepEqual((await site.install('--all')).changes, []);
    assert.deepEqual(site.snapshot(), installed);

    for (const { id } of HOSTS) await site.install(`--${id} --uninstall`);
    assert.deepEqual(site.snapshot(), original);
    assert.deepEqual(Object.keys(snapshot(site.home)), ['.gitconfig']);
  });
}

test('a folder that was there but empty stays', async () => {
  const site = siteWith();
  mkdirSync(join(site.dir, '.claude', 'agents'), { recursive: true });
  await site.install('--claude');
  await site.install('--claude --uninstall');
  assert.deepEqual(Object.keys(site.snapshot()), ['.claude/', '.claude/agents/']);
});

test('what the user added meanwhile outlives an uninstall, even inside our hook group and folders', async () => {
  const site = siteWith();
  await site.install('--claude');
  const settings = site.json(SETTINGS);
  settings.hooks.SessionStart[0].hooks.push({ type: 'command', command: 'bell' });
  settings.hooks.SessionStart.unshift({ matcher: 'resume' });
  site.writeFile(SETTINGS, JSON.stringify(settings));
  site.writeFile('.claude/commands/pan/mine.md', 'Mine.\n');
  site.writeFile('AGENTS.md', `Before.\n\n${site.readFile('AGENTS.md')}After.\n`);

  await site.install('--claude --uninstall');

  assert.deepEqual(site.json(SETTINGS), {
    hooks: { SessionStart: [{ matcher: 'resume' }, { hooks: [{ type: 'command', command: 'bell' }] }] },
  });
  assert.equal(site.readFile('.claude/commands/pan/mine.md'), 'Mine.\n');
  assert.equal(site.readFile('AGENTS.md'), 'Before.\nAfter.\n');
});

test('a rule that the user had before us stays theirs', async () => {
  const mine = '{ "permissions": { "allow": ["Bash(pan-tools *)"] } }\n';
  const site = siteWith({ [SETTINGS]: mine });
  await site.install('--claude');
  await site.install('--claude --uninstall');
  assert.equal(site.readFile(SETTINGS), mine);
});

const UNUSABLE = {
  'does not parse': [SETTINGS, '{\n  "a": 1\n  "b": 2\n}', /line 3/],
  'is UTF-16': [SETTINGS, Buffer.from('\uFEFF{}', 'utf16le'), /not UTF-8/],
  'holds a word where our list would go': [
    SETTINGS,
    '{ "permissions": "ask", "hooks": 1, "statusLine": 1 }',
    /permissions holds something else/,
  ],
  'has only our opening marker': ['AGENTS.md', 'Mine.\n<!-- BEGIN PAN WIZARD -->\nMine too.\n', /line 2/],
  'ends inside a fence': ['AGENTS.md', 'Mine.\n\n```sh\nnpm test\n', /fence on line 3 is not closed/],
  'has the name of one of our agents': ['.claude/agents/pan-baker.md', 'My own baker.\n', /is not PAN's/],
} as const;

for (const [name, [file, content, reason]] of Object.entries(UNUSABLE)) {
  test(`a file that ${name} is left alone and reported`, async () => {
    const site = siteWith({ [file]: content });
    const original = site.snapshot();

    const { stdout } = await site.installer('--claude');

    assert.ok(stdout.includes(`Warning: ${file} `), stdout);
    assert.match(stdout, reason);
    assert.equal(site.snapshot()[file], original[file]);
    await site.install('--claude --uninstall');
    assert.deepEqual(site.snapshot(), original);
  });
}

test('where the PATH hook cannot run, Claude Code gets the engine by its path', async () => {
  for (const settings of ['{ broken', '{ "disableAllHooks": true }', '{ "hooks": [] }']) {
    const site = siteWith({ [SETTINGS]: settings });
    await site.install('--claude');
    assert.ok(
      site.readFile('.claude/agents/pan-baker.md').includes(`node "${site.dir}/.claude/pan-wizard-core/`),
      settings,
    );
  }
});

test('settings that cannot be read at uninstall are taken out by the next one', async () => {
  const site = siteWith();
  await site.install('--claude');
  const settings = site.readFile(SETTINGS);
  site.writeFile(SETTINGS, `${settings}}`);

  assert.match((await site.installer('--claude --uninstall')).stdout, /settings.local.json was left alone/);
  site.writeFile(SETTINGS, settings);
  await site.install('--claude --uninstall');

  assert.deepEqual(site.snapshot(), {});
});

test('the section in AGENTS.md goes with the last host that uses it', async () => {
  const site = siteWith();
  await site.install('--claude --codex');
  assert.match(site.readFile('CLAUDE.md'), /^@AGENTS\.md\n\n# Compact instructions$/m);

  await site.install('--claude --uninstall');
  assert.deepEqual(['AGENTS.md', 'CLAUDE.md'].map(site.hasFile), [true, false]);
  await site.install('--codex --uninstall');
  assert.equal(site.hasFile('AGENTS.md'), false);
});

test('a CLAUDE.md that links to AGENTS.md stays a link, and the file does not import itself', async () => {
  const site = siteWith({ 'AGENTS.md': 'Mine.\n' });
  symlinkSync('AGENTS.md', join(site.dir, 'CLAUDE.md'));
  const original = site.snapshot();

  await site.install('--claude');
  assert.match(site.readFile('AGENTS.md'), /## PAN/);
  assert.doesNotMatch(site.readFile('AGENTS.md'), /@AGENTS/);
  await site.install('--claude --uninstall');
  assert.deepEqual(site.snapshot(), original);
});

test('global settings that are a link into a dotfiles folder are written through it', async () => {
  const site = siteWith();
  const dotfiles = scratchFolder('dotfiles');
  writeFiles(dotfiles, { 'claude.json': '{ "theme": "dusk" }\n' });
  mkdirSync(join(site.home, '.claude'));
  symlinkSync(join(dotfiles, 'claude.json'), join(site.home, '.claude', 'settings.json'));

  await site.install('--claude --global');

  assert.ok(lstatSync(join(site.home, '.claude', 'settings.json')).isSymbolicLink());
  assert.match(readFileSync(join(dotfiles, 'claude.json'), 'utf8'), /pan-tools/);
});

test('a manifest that names a file outside the host folder removes nothing', async () => {
  const site = siteWith({
    'main.js': '',
    '.claude/pan-file-manifest.json': '{ "files": { "../main.js": "0" } }',
  });
  const original = site.snapshot();
  const { exitCode, stderr } = await site.installer('--claude --uninstall');
  assert.equal(exitCode, 1);
  assert.match(stderr, /lists \.\.\/main\.js/);
  assert.deepEqual(site.snapshot(), original);
});

for (const damage of [{ settings: [null] }, { settings: [{}] }, { blocks: [7] }, { found_empty: null }]) {
  test(`a manifest with ${JSON.stringify(damage)} is called damaged`, async () => {
    const site = siteWith();
    await site.install('--claude');
    const manifest = '.claude/pan-file-manifest.json';
    site.writeFile(manifest, JSON.stringify({ ...site.json(manifest), ...damage }));

    assert.match((await site.installer('--claude --uninstall')).stderr, /manifest\.json is damaged/);
    assert.equal(
      (await site.run('doctor --skip-hosts --json')).installs[0].findings[0].code,
      'manifest_unreadable',
    );
  });
}

for (const flags of ['--all', '--all --unified-skills', '--all --team']) {
  test(`after ${flags}, nothing that git would commit names this machine`, async () => {
    const site = siteWith({ 'CLAUDE.md': 'Mine.\n' });
    await site.install(flags);
    site.commitAll();
    const committed = site.git('ls-files').split('\n');
    assert.deepEqual(
      committed.filter((file) => site.readFile(file).includes(process.env.TMPDIR)),
      [],
    );
    assert.equal(committed.includes('.codex/agents/pan-baker.toml'), flags.includes('--team'));
  });
}

test('a colleague who installs over a committed team install changes no committed file', async () => {
  const site = siteWith();
  await site.install('--all --team');
  site.commitAll();
  const clone = join(scratchFolder(), 'clone');
  site.git('clone', '--quiet', '--config', 'core.autocrlf=true', '.', clone);

  const { changes } = await site.install('--all', { dir: clone });

  assert.deepEqual(changes, [{ path: SETTINGS, change: 'added' }]);
});

test("OpenCode still reads the user's CLAUDE.md once our AGENTS.md would hide it", async () => {
  const site = siteWith({ 'CLAUDE.md': 'Mine.\n' });
  await site.install('--opencode');
  assert.deepEqual(site.json('.opencode/opencode.json').instructions, ['CLAUDE.md']);
});

test("OpenCode's shell policy stays the user's, who is told the rule to add", async () => {
  const policy = '{ "permission": { "bash": "ask" } }';
  const site = siteWith({ '.opencode/opencode.json': policy });
  assert.match((await site.installer('--opencode --no-mcp')).stdout, /"allow" under permission\.bash/);
  assert.equal(site.readFile('.opencode/opencode.json'), policy);
});
