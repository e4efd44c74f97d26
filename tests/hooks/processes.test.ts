// The built hooks, as the processes that a host starts.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { answer } from '../../src/hooks/answer';
import { samplePackage } from '../install/sample-package';
import { siteWith } from '../install/site';
import { emptyProject, projectWith } from '../support/project';
import { checkout, snapshot, writeFiles } from '../support/scratch';
import { claudeTurn, HOOKS, HOSTS, OVEN, sessionOn, TOKEN, traced } from './support';

const SILENCE = { exitCode: 0, said: '' };
const launcher = (hook: string, engine = checkout) => join(engine, 'hooks', `pan-${hook}.cjs`);

/** `parts` are written one after the other. */
async function started(
  { dir, env },
  args: string[],
  parts: (string | Buffer)[],
  { staysOpen = false, more = {} } = {},
) {
  const child = spawn(process.execPath, args, { cwd: dir, env: { ...env, ...more }, timeout: 60_000 });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (said += chunk));
  const closed = once(child, 'close');
  child.stdin.on('error', () => {});
  for (const [index, part] of parts.entries()) {
    if (index > 0) await pause(150);
    child.stdin.write(part);
  }
  if (!staysOpen) child.stdin.end();
  return { exitCode: (await closed)[0], said };
}

const project = projectWith({
  phases: OVEN,
  config: { hooks: { guard: 'enforce' }, workflow: { auto_advance: true } },
});
const claude = sessionOn('claude', project);
const leak = JSON.stringify(
  claude.payload({ hook_event_name: 'PreToolUse', ...claude.write('é.js', `{}${TOKEN}`) }),
);
const guard = [launcher('guard'), 'claude'];

test('input that is empty, cut short, huge, not JSON or never comes gets silence and exit 0', async () => {
  const inputs = [
    [],
    [leak.slice(0, -9)],
    [Buffer.alloc(40e6, '{')],
    [Buffer.from([0xff, 0, 0xfe])],
    ['null'],
    ['['.repeat(1e5)],
  ];
  const outcomes = await Promise.all([
    ...inputs.map((parts, index) =>
      started(project, [launcher(HOOKS[index]), 'claude', 'PreToolUse'], parts),
    ),
    started(project, [launcher(HOOKS[6]), 'claude'], [], { staysOpen: true }),
    started(project, [launcher(HOOKS[7]), 'claude'], ['{"cwd":'], { staysOpen: true }),
    started(project, [launcher('guard'), 'no-such-host'], [leak]),
  ]);
  for (const outcome of outcomes) assert.deepEqual(outcome, SILENCE);
});

test('a payload is answered once it is whole, though it comes in pieces and its input never closes', async () => {
  const bytes = Buffer.from(`\uFEFF${leak}\r\n`);
  const [inLetter, afterBrace] = [bytes.indexOf('é') + 1, bytes.indexOf('{}') + 2];
  const parts = [
    bytes.subarray(0, inLetter),
    bytes.subarray(inLetter, afterBrace),
    bytes.subarray(afterBrace),
  ];
  const { exitCode, said } = await started(project, guard, parts, { staysOpen: true });
  assert.equal(exitCode, 0);
  assert.match(said, /"deny".*into é\.js/);
});

test('no hook speaks or writes without a project, or for a payload with a field of the wrong type', () => {
  const [bare, calm] = [emptyProject(), projectWith()];
  for (const host of HOSTS) {
    const [outside, inside] = [sessionOn(host, bare), sessionOn(host, calm)];
    const whole = inside.payload({ ...inside.write('a.js', 'a'), error: 7, tool_response: 7, toolResult: 7 });
    const broken = Object.keys(whole).flatMap((key) =>
      [null, [{}], { a: 1 }].map((value) => ({ ...whole, [key]: value })),
    );
    for (const hook of HOOKS) {
      for (const event of [...Object.values(inside.events), 'constructor']) {
        assert.equal(outside.fire(hook, event, outside.write('a.js', TOKEN)), '');
        const launch = { argv: [host, event], env: calm.env, postpone: () => {} };
        for (const payload of broken)
          assert.equal(answer(require(`../../src/hooks/${hook}`).hook, payload, launch), '');
      }
    }
  }
  assert.deepEqual([readdirSync(bare.dir), traced(calm)], [[], []]);
});

test('on a read-only disk every hook exits 0 in silence, and the guard still denies', async () => {
  // Permissions do not bind root, so the writes themselves fail.
  writeFiles(project.home, {
    'read-only.cjs': `const fs = require('node:fs');
      for (const name of ['mkdirSync', 'writeFileSync', 'appendFileSync', 'renameSync', 'unlinkSync'])
        fs[name] = () => { throw Object.assign(new Error('read-only'), { code: 'EROFS', syscall: name }); };`,
  });
  const readOnly = (hook, payload) =>
    started(project, ['-r', join(project.home, 'read-only.cjs'), launcher(hook), 'claude'], [payload]);
  const event = (hook_event_name, more) => JSON.stringify(claude.payload({ hook_event_name, ...more }));
  claude.record([claudeTurn(160_000)]);
  const before = project.snapshot();

  const [denial, ...others] = await Promise.all([
    readOnly('guard', leak),
    readOnly('context-monitor', event('PostToolUse', { context_window: { context_window_size: 200_000 } })),
    readOnly('trace-logger', event('PostToolUseFailure', { ...claude.shell('false'), error: 'Exit code 1' })),
    readOnly('cost-logger', event('Stop')),
    readOnly('stop-guard', event('Stop')),
  ]);

  assert.match(denial.said, /"deny"/);
  for (const outcome of others) assert.deepEqual(outcome, SILENCE);
  assert.deepEqual(project.snapshot(), before);
});

const from = samplePackage({ runnable: true });
const site = siteWith({}, projectWith());
const [local, global] = [site.dir, site.home].map((dir) => join(dir, '.claude', 'pan-wizard-core'));
const installed = (async () => {
  await site.install('--claude --global', { from });
  await site.install('--claude --team', { from });
})();

test("a global install leaves the work to the project's, wherever the host loads that", async () => {
  await installed;
  const session = sessionOn('claude', site);
  const failure = JSON.stringify(
    session.payload({
      hook_event_name: 'PostToolUseFailure',
      ...session.shell('false'),
      error: 'Exit code 1',
    }),
  );
  const trace = async (engine, launchDir) => {
    await started(site, [launcher('trace-logger', engine), 'claude'], [failure], {
      more: { CLAUDE_PROJECT_DIR: launchDir },
    });
    return traced(site).length;
  };
  assert.equal(await trace(global, site.dir), 0);
  assert.equal(await trace(local, site.dir), 1);
  // Claude Code loads a team's settings.json only where it was started.
  assert.equal(await trace(global, join(site.dir, 'src')), 2);
  assert.equal(await trace(global, site.home), 3);
});

test("the update check asks the install's source in the background, once a day, unless it is turned off", async () => {
  await installed;
  const own = projectWith();
  const start = JSON.stringify(sessionOn('claude', own).payload({ hook_event_name: 'SessionStart' }));
  const check = (more = {}) => started(own, [launcher('check-update', global), 'claude'], [start], { more });
  const publish = (version) => writeFiles(from, { 'package.json': JSON.stringify({ version }) });
  const cache = () => Object.values(snapshot(own.home)).join();
  publish('1.1.0');

  await own.run('config-set hooks.update_check false');
  await check();
  await own.run('config-set hooks.update_check true');
  await check({ CI: 'true' });
  assert.doesNotMatch(cache(), /checked_at/);

  await check();
  for (let tries = 0; tries < 600 && !cache().includes('1.1.0'); tries++) await pause(50);
  const asked = cache();
  publish('1.2.0');
  assert.match((await check()).said, /^\{"systemMessage":"PAN 1\.1\.0 is out, and you have 1\.0\.0\./);
  assert.equal(cache(), asked);
});

test('doctor runs each registered hook, and names the one that fails', async () => {
  await installed;
  site.writeFile('.claude/pan-wizard-core/hooks/pan-stop-guard.cjs', 'throw new Error("torn");');
  writeFiles(site.home, {
    '.claude/settings.json': readFileSync(join(site.home, '.claude/settings.json'), 'utf8').replace(
      '{',
      '{"disableAllHooks":true,',
    ),
  });
  const findings = (await site.run('doctor --skip-hosts --json')).installs.flatMap(
    (install) => install.findings,
  );
  assert.deepEqual(
    new Set(findings.filter(({ code }) => code.startsWith('hook')).map(({ message }) => message)),
    new Set([
      'These hooks do not run: stop-guard. Error: torn',
      "disableAllHooks is true, so none of PAN's hooks run.",
    ]),
  );
});
