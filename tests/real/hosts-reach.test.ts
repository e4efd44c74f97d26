import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { HOSTS as ADAPTERS } from '../../src/hosts/all';
import { samplePackage } from '../install/sample-package';
import { writeFiles } from '../support/scratch';
import { HOSTS, type RunOptions, Sandbox } from './support/sandbox';
import { shell, spawn } from './support/script';

const pan = samplePackage({ runnable: true });

/** Does what the installer's last lines leave to the user, and returns the flags that they name. */
function followSteps(box: Sandbox, stdout: string) {
  const { title } = ADAPTERS.find(({ id }) => id === box.host);
  const steps = stdout.split('Next, in ').find((part) => part.startsWith(`${title}:\n`));
  const policy = /add the rule in (\S+) to your home folder's/.exec(steps)?.[1];
  if (policy) writeFiles(box.home, { [policy]: box.read(policy) });
  const flags = [...steps.matchAll(/start it with (--[\w-]+) "?(.*?)"?\.$/gm)];
  return flags.map(([, flag, value]) => `${flag}=${value}`);
}

/** The command and a subagent each run the engine call that they were given, with nobody to approve it. */
async function reachEngine(box: Sandbox, options: RunOptions) {
  function* callEngine({ text }) {
    const call = /(?<=^|`)(?:pan-tools|node \S.*pan-tools\.cjs"?) version/m.exec(text)?.[0];
    assert.ok(call, 'The command or agent did not reach the model.');
    assert.match((yield shell(call)).output, /"version": "1\.0\.0"/);
  }
  const run = await box.run(
    'bake',
    '',
    function* (delivered) {
      yield* callEngine(delivered);
      yield spawn({ agent: 'pan-baker', prompt: 'Bake a bun.', script: callEngine });
    },
    { asksPermission: true, ...options },
  );
  assert.deepEqual(run.complaints, []);
}

async function installed(host, ...flags: string[]) {
  const box = new Sandbox(host, { 'src/oven.js': '' });
  const { stdout } = await box.install([`--${host}`, ...flags], pan);
  return { box, flags: followSteps(box, stdout) };
}

function linkedWorktree(box: Sandbox) {
  const folder = join(box.root, 'linked worktree');
  box.git('worktree', 'add', '--quiet', '--detach', folder);
  return folder;
}

for (const host of HOSTS) {
  // Gemini finds a project's commands only when it is started at the root.
  const subfolder = host === 'gemini' ? '.' : 'src';

  test(`${host}: a local install of all five is reached from ${subfolder} without a prompt`, async () => {
    const { box, flags } = await installed(host, '--all', '--local');
    await reachEngine(box, { cwd: subfolder, flags });
  });

  test(`${host}: a global install is reached from a subfolder of a linked worktree without a prompt`, async () => {
    const { box, flags } = await installed(host, '--global');
    await reachEngine(box, { cwd: join(linkedWorktree(box), 'src'), flags });
  });

  test(`${host}: a team's install is reached in a linked worktree, where no installer has run`, async () => {
    const { box, flags } = await installed(host, '--team');
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=Add PAN');
    await reachEngine(box, { cwd: linkedWorktree(box), flags, asksPermission: host !== 'gemini' });
  });

  test(`${host}: the shared skills and engine are reached without a prompt`, async () => {
    const { box, flags } = await installed(host, '--unified-skills');
    await reachEngine(box, { flags });
  });
}

test(
  "claude: a linked worktree reaches the main checkout's local install",
  { skip: !HOSTS.includes('claude') },
  async () => {
    const { box } = await installed('claude', '--local');
    await reachEngine(box, { cwd: linkedWorktree(box) });
  },
);

test(
  "codex: PAN's commit leaves the sandbox, and nothing else does",
  { skip: !HOSTS.includes('codex') },
  async () => {
    const { box } = await installed('codex', '--local');
    box.write({ '.planning/config.json': '{}', 'src/oven.js': 'hot' });
    await box.run('bake', '', function* () {
      assert.match((yield shell('git add src/oven.js')).output, /Read-only file system/);
      const { ok, output } = yield shell(
        `${box.engine} commit "feat(01-01): heat the oven" --files src/oven.js`,
      );
      assert.ok(ok, output);
    });
    assert.equal(box.git('log', '-1', '--format=%s'), 'feat(01-01): heat the oven');
  },
);

test("codex: node:test's tests count inside the sandbox", { skip: !HOSTS.includes('codex') }, async () => {
  const box = new Sandbox('codex', {
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'test/oven.test.js': "require('node:test')('it heats', () => require('node:assert').ok(process.pid));",
  });
  await box.install(['--codex', '--local']);
  await box.prompt('Run the tests.', function* () {
    const { output } = yield shell(`${box.engine} test run`);
    assert.match(output, /"status": "passed"/);
  });
});
