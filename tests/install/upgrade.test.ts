import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readServed } from '../../src/hosts/served';
import { sha256 } from '../../src/platform/hash';
import { withCrlf } from '../support/properties';
import { writeFiles } from '../support/scratch';
import { samplePackage } from './sample-package';
import { siteWith } from './site';

const FLOUR = '.claude/pan-wizard-core/references/flour.md';
const SAVED_FLOUR = '.claude/pan-local-patches/pan-wizard-core/references/flour.md';
const release = (version: string, files) => ({ from: samplePackage({ version, files }) });
const second = release('2.0.0', {
  'references/flour.md': 'Strong flour.\n\nRye.\n\nSpelt.\n\nBarley.\n',
  'agents/pan-taster.md': undefined,
});

async function edited(file: string, from: string | RegExp, to: string) {
  const site = siteWith();
  await site.install('--claude');
  site.editFile(file, from, to);
  return site;
}

test('an edit is kept by a reinstall, and merged by one upgrade after another', async () => {
  const site = await edited(FLOUR, 'Strong', 'Weak');
  assert.deepEqual((await site.install('--claude')).changes, []);

  const { hosts } = await site.install('--claude', second);
  assert.deepEqual([hosts[0].previous, hosts[0].kept_edits], ['1.0.0', [FLOUR]]);
  await site.install(
    '--claude',
    release('3.0.0', { 'references/flour.md': 'Strong flour.\n\nRye.\n\nEmmer.\n\nBarley.\n' }),
  );

  assert.equal(site.readFile(FLOUR), 'Weak flour.\n\nRye.\n\nEmmer.\n\nBarley.\n');
  assert.equal(site.hasFile('.claude/pan-local-patches'), false);
});

test('an edit that an editor saved with CRLF merges all the same', async () => {
  const site = await edited(FLOUR, /[^]+/, withCrlf('Weak flour.\n\nRye.\n\nSpelt.\n\nOats.\n'));
  await site.install('--claude', second);
  assert.equal(site.readFile(FLOUR), withCrlf('Weak flour.\n\nRye.\n\nSpelt.\n\nBarley.\n'));
});

test('an edit that conflicts is saved, reported, shown as a diff, and can be dropped', async () => {
  const site = await edited(FLOUR, 'Oats', 'Millet');

  const { stdout } = await site.installer('--claude', second);

  assert.ok(stdout.includes(`Saved your edited copy as ${SAVED_FLOUR}`), stdout);
  assert.match(site.readFile(FLOUR), /Barley/);
  assert.equal(site.json('.claude/pan-local-patches/backup-meta.json').from_version, '1.0.0');
  const [patch] = (await site.run('patches')).patches;
  assert.match(patch.diff, /^-Oats\.\n\+Millet\.$/m);
  await site.run(['patches', 'drop', patch.saved, '--dry-run']);
  assert.match(site.readFile(SAVED_FLOUR), /Millet/);
  await site.run(['patches', 'drop', patch.saved]);
  assert.equal(site.hasFile('.claude/pan-local-patches'), false);
  assert.equal((await site.fail(['patches', 'drop', FLOUR])).error, 'patch_not_found');
});

test('a later conflict does not overwrite the edit that an earlier one saved', async () => {
  const site = await edited(FLOUR, 'Oats', 'Millet');
  await site.install('--claude', second);
  site.editFile(FLOUR, 'Barley', 'Maize');
  await site.install('--claude');
  assert.match(site.readFile(SAVED_FLOUR), /Millet/);
  assert.match(site.readFile(`${SAVED_FLOUR}.2`), /Maize/);
});

test('a file that the new version drops is removed, and saved first if it was edited', async () => {
  const site = await edited('.claude/agents/pan-taster.md', 'You taste', 'You sniff');
  await site.install('--claude', second);
  assert.equal(site.hasFile('.claude/agents/pan-taster.md'), false);
  assert.match(site.readFile('.claude/pan-local-patches/agents/pan-taster.md'), /You sniff/);
});

test('an uninstall keeps edits, and a reinstall repairs a changed or missing engine file', async () => {
  const site = await edited('.claude/pan-wizard-core/dist/stamp.js', 'exports', 'oops');
  site.removeFile('.claude/pan-wizard-core/VERSION');
  await site.install('--claude');
  assert.match(site.readFile('.claude/pan-wizard-core/dist/stamp.js'), /^exports/);
  assert.equal(site.readFile('.claude/pan-wizard-core/VERSION'), '1.0.0\n');

  site.editFile(FLOUR, 'Oats', 'Millet');
  await site.install('--claude --uninstall');
  assert.match(site.readFile(SAVED_FLOUR), /Millet/);
});

test('rules that the user emptied stay empty when ours change', async () => {
  const site = siteWith();
  await site.install('--codex');
  site.writeFile('.codex/rules/pan.rules', '');
  await site.install('--codex --unified-skills');
  assert.equal(site.readFile('.codex/rules/pan.rules'), '');
});

function earlierInstall(folder: string, files: Record<string, string>) {
  const hashes = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sha256(text)]));
  return {
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text])),
    [`${folder}/pan-file-manifest.json`]: JSON.stringify({
      version: '3.29.0',
      timestamp: '2026-01-01',
      files: hashes,
    }),
  };
}

const hook = (script: string) => ({ type: 'command', command: `node .claude/hooks/${script}` });
const EARLIER = {
  ...earlierInstall('.claude', {
    'hooks/pan-statusline.js': '',
    'hooks/pan-stop-guard.js': '',
    'commands/pan/old.md': 'Old.\n',
    'agents/pan-baker.md': 'Old baker.\n',
    'pan-wizard-core/mcp/server.cjs': '',
  }),
  ...earlierInstall('.codex', { '../.agents/skills/pan-old/SKILL.md': 'Old.\n' }),
  ...earlierInstall('.github', { 'hooks/pan-guard.js': '' }),
  '.github/hooks/pan.json': JSON.stringify({
    version: 1,
    hooks: { preToolUse: [{ command: 'node .github/hooks/pan-guard.js' }] },
  }),
  '.claude/agents/pan-baker.md': 'Old baker, edited.\n',
  '.claude/settings.json': JSON.stringify({
    statusLine: hook('pan-statusline.js'),
    hooks: {
      Stop: [{ hooks: [hook('pan-stop-guard.js'), hook('mine.js')] }],
      SubagentStop: [{ matcher: '*', hooks: [hook('pan-stop-guard.js')] }],
    },
  }),
  '.mcp.json': JSON.stringify({
    mcpServers: { pan: { command: 'node', args: ['C:\\p\\.claude\\pan-wizard-core\\mcp\\server.cjs'] } },
  }),
  'CLAUDE.md': 'Mine.\n\n<!-- BEGIN PAN WIZARD -->\n@AGENTS.md\n<!-- END PAN WIZARD -->\n',
};

test("the earlier PAN's files, hooks and server are replaced, and the user's are kept", async () => {
  const site = siteWith(EARLIER);

  await site.install('--claude --codex --copilot');

  assert.deepEqual(
    [
      '.claude/hooks',
      '.github/hooks/pan.json',
      '.github/hooks/pan-guard.js',
      '.claude/commands/pan/old.md',
      '.agents/skills',
    ].filter(site.hasFile),
    [],
  );
  assert.deepEqual(site.json('.claude/settings.json'), { hooks: { Stop: [{ hooks: [hook('mine.js')] }] } });
  assert.equal(site.readFile('.claude/pan-local-patches/agents/pan-baker.md'), 'Old baker, edited.\n');
  assert.equal(site.json('.mcp.json').mcpServers.pan.args.at(-1), '.claude/pan-wizard-core/mcp/server.cjs');
  assert.equal((await site.run('validate deployment')).status, 'clean');
  assert.equal(site.readFile('CLAUDE.md').match(/BEGIN PAN/g).length, 1);
  assert.equal((await site.run('patches')).patches[0].diff_shows, 'versions');
});

test("upgrading one host leaves the earlier PAN's server to the host that it belongs to", async () => {
  const site = siteWith(EARLIER);
  await site.install('--codex');
  assert.equal(site.readFile('.mcp.json'), EARLIER['.mcp.json']);
});

test("what the earlier PAN shared between hosts is not taken for the user's edits", async () => {
  const SKILL = '../.agents/skills/pan-old/SKILL.md';
  const site = siteWith({
    ...earlierInstall('.claude', { [SKILL]: 'Worded for one host.\n' }),
    ...earlierInstall('.codex', { [SKILL]: 'Worded for the next.\n' }),
    '.agents/pan-wizard-core/VERSION': '3.29.0',
    '.agents/pan-wizard-core/references/flour.md': 'Old flour.\n',
    '.agents/pan-wizard-core/bin/lib/old.cjs': '',
  });

  const { stdout } = await site.installer('--all');

  assert.match(stdout, /Warning: .*moved to \.agents\/pan-local-patches\/earlier-engine\./);
  assert.equal(site.readFile('.agents/pan-local-patches/earlier-engine/references/flour.md'), 'Old flour.\n');
  assert.deepEqual((await site.run('patches')).patches, []);
  const { status, runtimes } = await site.run('validate deployment');
  assert.deepEqual([status, runtimes.shared.orphaned], ['clean', []]);
  assert.deepEqual((await site.install('--all')).changes, []);
});

test('a skill that the earlier PAN shared in the home folder is no edit either', async () => {
  const site = siteWith();
  for (const folder of ['.claude', '.codex'])
    writeFiles(
      site.home,
      earlierInstall(folder, { '../.agents/skills/pan-old/SKILL.md': `For ${folder}.\n` }),
    );
  await site.install('--claude --codex --global');
  assert.deepEqual((await site.run('patches')).patches, []);
});

test('the earlier PAN can be uninstalled', async () => {
  const site = siteWith(EARLIER);
  await site.install('--all --uninstall');
  assert.equal(site.readFile('CLAUDE.md'), 'Mine.\n');
  assert.equal(site.hasFile('.mcp.json'), false);
  assert.deepEqual(
    Object.keys(site.snapshot()).filter((path) => /pan|agents/.test(path) && !path.includes('patches')),
    [],
  );
});

test('an earlier install that git tracks stays fit for the team', async () => {
  const site = siteWith(EARLIER);
  site.commitAll();
  await site.install('--claude');
  assert.match(
    site.readFile('.claude/agents/pan-baker.md'),
    /^node \.claude\/pan-wizard-core\/bin\/pan-tools\.cjs version$/m,
  );
});

test('shared skills move every installed host onto one engine, which goes with the last of them', async () => {
  const site = siteWith();
  await site.install('--codex --claude');

  await site.install('--copilot --unified-skills');

  const having = (pattern: RegExp) => Object.keys(site.snapshot()).filter((path) => pattern.test(path));
  assert.deepEqual(having(/SKILL\.md$/), ['.agents/skills/pan-bake/SKILL.md']);
  assert.deepEqual(having(/stamp\.js$/), ['.agents/pan-wizard-core/dist/stamp.js']);
  assert.match(
    (await site.installer('--unified-skills --uninstall')).stderr,
    /Add --claude --codex --copilot/,
  );
  await site.install('--codex --copilot --uninstall');
  assert.ok(site.hasFile('.agents/pan-wizard-core'));
  await site.install('--claude --uninstall');
  assert.deepEqual(site.snapshot(), {});
});

test('three hosts at once share one engine, are upgraded together, and keep their own commands', async () => {
  const site = siteWith();
  await site.install('--claude --codex --gemini');
  await site.install('--copilot');

  const { hosts } = await site.install('--codex', second);

  assert.deepEqual(
    hosts.map(({ host }) => host),
    ['claude', 'codex', 'gemini', 'shared'],
  );
  assert.deepEqual(
    Object.keys(site.snapshot()).filter((path) => /(?:stamp\.js|SKILL\.md)$/.test(path)),
    [
      '.agents/pan-wizard-core/dist/stamp.js',
      '.codex/skills/pan-bake/SKILL.md',
      '.github/pan-wizard-core/dist/stamp.js',
      '.github/skills/pan-bake/SKILL.md',
    ],
  );
  await site.install('--claude --codex --gemini --uninstall');
  assert.deepEqual(['.agents', 'AGENTS.md'].map(site.hasFile), [false, true]);
});

test('shared skills that were installed for another host outlive ours', async () => {
  const site = siteWith();
  await site.install('--unified-skills');
  await site.install('--codex');
  await site.install('--codex --uninstall');
  assert.ok(site.hasFile('.agents/skills/pan-bake/SKILL.md'));
  await site.install('--unified-skills --uninstall');
  assert.deepEqual(site.snapshot(), {});
});

test('a reinstall replaces engine files whose bytes are no longer text', async () => {
  const site = siteWith();
  await site.install('--claude');
  const installed = site.snapshot();
  for (const file of ['dist/stamp.js', 'pristine.json', 'host.json'])
    site.writeFile(`.claude/pan-wizard-core/${file}`, Buffer.from([0xff, 0xfe, 0]));
  assert.equal(readServed(join(site.dir, '.claude/pan-wizard-core')), undefined);

  await site.install('--claude');

  rmSync(join(site.dir, '.claude/pan-local-patches'), { recursive: true });
  assert.deepEqual(site.snapshot(), installed);
});

test('an edited prompt in another encoding stops the upgrade, which names it', async () => {
  const site = siteWith();
  await site.install('--claude');
  site.writeFile(FLOUR, Buffer.from('Farine de blé.\n', 'latin1'));
  const before = site.snapshot();

  assert.match((await site.installer('--claude', second)).stderr, /flour\.md is not UTF-8/);
  assert.deepEqual(site.snapshot(), before);
});
