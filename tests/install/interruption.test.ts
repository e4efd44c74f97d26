import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runNode } from '../support/built';
import { diskError, watchingWrites } from '../support/faults';
import { scratchFolder, writeFiles } from '../support/scratch';
import { samplePackage } from './sample-package';
import { siteWith } from './site';

const pan = samplePackage({ runnable: true });
const installer = join(pan, 'bin', 'install.cjs');
const USERS = { 'AGENTS.md': 'Mine.\n', '.claude/settings.local.json': '{ "theme": "dusk" }\n' };

/** Arguments for Node that make the `nth` call of a file function do `instead`. */
function failing(name: string, nth: number, instead: string) {
  const folder = scratchFolder('fault');
  writeFiles(folder, {
    'fault.cjs': `const fs = require('fs'), real = fs.${name}; let calls = 0;
      fs.${name} = (...args) => { if (++calls === ${nth}) { ${instead} } return real(...args); };`,
  });
  return ['--require', join(folder, 'fault.cjs')];
}

for (const [name, nth] of [
  ['writeFileSync', 2],
  ['writeFileSync', 30],
  ['renameSync', 30],
] as const) {
  test(`an install that is killed at call ${nth} of ${name} is settled by the next run`, async () => {
    const site = siteWith(USERS);
    const original = site.snapshot();

    const killed = await runNode(site, [
      ...failing(name, nth, "process.kill(process.pid, 'SIGKILL')"),
      installer,
      '--claude',
    ]);

    assert.equal(killed.signal, 'SIGKILL');
    await site.install('--claude');
    assert.equal((await site.run('validate deployment')).status, 'clean');
    await site.install('--claude --uninstall');
    assert.deepEqual(site.snapshot(), original);
  });
}

test('an install that runs out of space says so and leaves everything as it was', async () => {
  const site = siteWith(USERS);
  const original = site.snapshot();
  const full = failing('writeFileSync', 30, "throw Object.assign(new Error('no space'), { code: 'ENOSPC' })");

  const { exitCode, stderr } = await runNode(site, [...full, installer, '--all']);

  assert.equal(exitCode, 1);
  assert.match(stderr, /^Error: The disk is full.*\nFree some space/);
  assert.deepEqual(site.snapshot(), original);
});

test('installers that run at once take turns', async () => {
  const site = siteWith();
  const results = await Promise.all(
    ['--claude', '--codex', '--gemini'].map((host) => runNode(site, [installer, host])),
  );
  assert.deepEqual(
    results.map(({ stderr }) => stderr),
    ['', '', ''],
  );
  assert.equal((await site.run('validate deployment')).runtimes_found, 3);
  assert.equal(site.readFile('AGENTS.md').match(/BEGIN PAN/g).length, 1);
});

/** The next version lacks two agents, one of which the user has edited, and has a new reference. */
const next = samplePackage({
  version: '2.0.0',
  files: {
    'agents/pan-baker.md': undefined,
    'agents/pan-taster.md': undefined,
    'references/salt.md': 'Salt.\n',
  },
});

async function beforeUpgrade() {
  const site = siteWith(USERS);
  await site.install('--claude');
  site.editFile('.claude/agents/pan-taster.md', 'You taste', 'You sniff');
  return site;
}

test("an upgrade that dies part of the way is made good by the next run, with the user's edit saved", async () => {
  let diedAt = 0;
  for (let isDead = true; isDead; diedAt += 5) {
    const site = await beforeUpgrade();
    let writes = 0;
    const dying = () => {
      if (writes++ >= diedAt) throw diskError('EIO');
    };
    await watchingWrites(site.dir, dying, () => site.installer('--claude', { from: next }));
    isDead = writes > diedAt;
    // The holder of the lock is this process, which lives on.
    fs.rmSync(join(site.dir, '.pan-install', '.pan', 'lock'), { recursive: true, force: true });

    await site.install('--claude', { from: next });

    const { status, version } = (await site.run('validate deployment')).runtimes.claude;
    assert.deepEqual([status, version], ['clean', '2.0.0'], `at write ${diedAt}`);
    assert.match(site.readFile('.claude/pan-local-patches/agents/pan-taster.md'), /You sniff/);
    assert.equal(site.hasFile('.claude/agents/pan-baker.md'), false);
  }
  assert.ok(diedAt > 20);
});

test('an upgrade waits for the disk with a saved edit and a replaced file, and not with a new one of ours', async (t) => {
  const site = await beforeUpgrade();
  const writes = t.mock.method(fs, 'writeFileSync');

  await site.install('--claude', { from: next });

  const isFlushed = (text: RegExp) =>
    writes.mock.calls.find(({ arguments: [, content] }) => text.test(String(content))).arguments[2].flush;
  assert.deepEqual([/You sniff/, /^2\.0\.0\n$/, /^Salt\./].map(isFlushed), [true, true, false]);
});
