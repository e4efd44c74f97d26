import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { readPrompts } from '../../src/content/render';
import { HOSTS as ADAPTERS } from '../../src/hosts/all';
import { samplePackage } from '../install/sample-package';
import { checkout } from '../support/scratch';
import { textOf } from './support/player';
import { HOSTS, Sandbox } from './support/sandbox';
import { shell, spawn } from './support/script';

const { commands, agents } = readPrompts(checkout);
const sample = samplePackage({ runnable: true });

/** The longest stretch of a prompt that no adapter rewrites. */
const ownWords = (body: string) =>
  body
    .match(/[a-z ,]+/gi)
    .toSorted((a, b) => b.length - a.length)[0]
    .trim();

async function doctorsFindings(box: Sandbox) {
  const { stdout } = await box.asUser([
    'node',
    join(box.engineFolder, 'bin', 'pan-tools.cjs'),
    'doctor',
    '--json',
  ]);
  return JSON.parse(stdout).installs.find(({ host }) => host === box.host).findings;
}

const BROKEN = {
  claude: { '.claude/agents/pan-baker.md': '---\nname: pan-baker\n---\nNo description.\n' },
  codex: { '.codex/skills/pan-bake/SKILL.md': '---\nname: pan-bake\n---\nNo description.\n' },
  gemini: {
    '.gemini/agents/pan-baker.md': '---\nname: pan-baker\ndescription: x\ncolor: blue\n---\nBody.\n',
  },
  opencode: { '.opencode/agents/pan-baker.md': '---\ndescription: x\ncolor: blue\n---\nBody.\n' },
  copilot: { '.github/skills/pan-bake/SKILL.md': '---\nname: pan-bake\ndescription: [\n---\nBody.\n' },
};

for (const host of HOSTS) {
  for (const scope of ['--local', '--global']) {
    test(`${host} ${scope}: beside the four other hosts, every command and agent loads`, async () => {
      const box = new Sandbox(host);
      await box.install(['--all', scope]);

      // Gemini reads every command's file when any is typed, and the others' listings go through doctor.
      const run = await box.run(commands[0].name, '', function* ({ text }) {
        assert.ok(text.includes(ownWords(commands[0].body)));
        for (const { name, body } of agents) {
          yield spawn({
            agent: name,
            prompt: `Say hello, ${name}.`,
            script(delivered) {
              assert.ok(delivered.text.includes(ownWords(body)), name);
              assert.ok(delivered.text.includes(box.engine), `${name} is another host's copy`);
              return [].values();
            },
          });
        }
      });

      assert.deepEqual(run.complaints, []);
      // Codex runs no hook until a person has trusted it.
      const codes = (await doctorsFindings(box)).map(({ code }) => code);
      assert.deepEqual(codes, host === 'codex' ? ['hooks_idle'] : []);
    });
  }

  for (const flags of [['--all'], ['--all', '--unified-skills']]) {
    test(`${host}: after ${flags.join(' ')}, it is offered each command once`, async () => {
      const box = new Sandbox(host);
      await box.install(flags, sample);
      const { main, complaints } = await box.prompt('hello');
      const request = JSON.stringify(main.requests[0].body);
      const { listing } = ADAPTERS.find(({ id }) => id === host);
      const { stdout, stderr } = await box.hostCommand(...listing.args);

      const offered = request.match(/(?:- |<name>)pan[-:]bake\b/g) ?? [];
      const listed = listing.read(stdout, stderr).commands ?? [];
      // Gemini offers and lists only skills, and ours are commands there.
      assert.equal(
        Math.max(offered.length, listed.length),
        host === 'gemini' ? 0 : 1,
        `${offered} ${listed}`,
      );
      assert.deepEqual(complaints, []);
    });
  }

  test(`${host}: doctor reports a file that the host rejects`, async () => {
    const box = new Sandbox(host);
    await box.install(undefined, sample);
    box.write(BROKEN[host]);
    const findings = await doctorsFindings(box);
    assert.ok(
      findings.some(
        ({ code, message }) => /not_loaded|load_error/.test(code) && message.includes('pan-bake'),
      ),
      JSON.stringify(findings),
    );
  });
}

for (const host of HOSTS.filter((id) => id === 'claude' || id === 'codex')) {
  test(`${host}: a command that is only typed costs nothing until it is`, async () => {
    const box = new Sandbox(host);
    await box.install();
    assert.doesNotMatch(textOf((await box.prompt('hello')).main.requests[0]), /pan[-:]patches/);
    assert.match(textOf((await box.run('patches')).main.requests[0]), /patches drop/);
  });
}

const CATALOGUES = { codex: ['debug', 'models'], copilot: ['help', 'config'] };

for (const host of HOSTS.filter((id) => id in CATALOGUES)) {
  test(`${host}: the cheaper models are in its catalogue`, async () => {
    const { stdout } = await new Sandbox(host).hostCommand(...CATALOGUES[host]);
    const adapter = ADAPTERS.find(({ id }) => id === host);
    for (const tier of ['mid', 'fast'] as const)
      assert.ok(stdout.includes(`"${adapter.model(tier, () => undefined, {})}"`), tier);
  });
}

const PLUGIN_INSTALL = { claude: 'install', codex: 'add' };

for (const host of HOSTS.filter((id) => id in PLUGIN_INSTALL)) {
  test(`${host}: the plugin bundle installs, and its command reaches its engine`, async () => {
    const box = new Sandbox(host);
    const bundle = join(box.root, 'plugin bundle');
    const must = async (running) => {
      const { exitCode, stdout, stderr } = await running;
      assert.equal(exitCode, 0, stdout + stderr);
    };
    await must(box.exec(['node', join(checkout, 'scripts', 'plugin.mjs'), bundle]));
    for (const folder of host === 'claude' ? [bundle, join(bundle, 'pan')] : [])
      await must(box.hostCommand('plugin', 'validate', folder, '--strict'));
    await must(box.hostCommand('plugin', 'marketplace', 'add', bundle));
    await must(box.hostCommand('plugin', PLUGIN_INSTALL[host], 'pan@pan-wizard'));

    const run = await box.prompt(host === 'claude' ? '/pan:patches' : '$pan:patches', function* ({ text }) {
      const skillFolder = /<path>(.*)\/SKILL\.md/.exec(text)?.[1];
      const fallback = /call `(node .*?)`/.exec(text)[1].replace("<this skill's folder>", skillFolder);
      const { output } = yield shell(`${host === 'claude' ? 'pan-tools' : fallback} patches`);
      assert.deepEqual(JSON.parse(output), { patches: [] });
    });

    assert.deepEqual(run.complaints, []);
    if (host === 'claude')
      for (const { name } of agents) assert.ok(textOf(run.main.requests[0]).includes(`pan:${name}`), name);
  });
}
