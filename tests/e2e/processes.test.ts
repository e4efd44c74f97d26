import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { panTools, runNode } from '../support/built';
import { projectWith } from '../support/project';
import { checkout } from '../support/scratch';

test('writers that start together all get their change in', async () => {
  const project = projectWith();
  const marks = Array.from({ length: 12 }, (_, index) => `Batch ${index} is late`);

  const results = await Promise.all(
    marks.map((mark) => runNode(project, [panTools, 'state', 'add-blocker', '--text', mark])),
  );

  assert.deepEqual(
    results.filter(({ exitCode }) => exitCode !== 0),
    [],
  );
  assert.deepEqual((await project.run('state snapshot')).blockers.toSorted(), marks.toSorted());
});

test('executors that commit together each commit their own files', async () => {
  const project = projectWith().commitAll();
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const name of names) project.writeFile(`src/${name}.js`, name);

  await Promise.all(
    names.map((name) => runNode(project, [panTools, 'commit', `add ${name}`, '--files', `src/${name}.js`])),
  );

  const commits = project.git('log', '-6', '--name-only', '--format=%x00%s').split('\0').slice(1);
  assert.deepEqual(
    commits.map((text) => text.trim().replace(/\n+/, ': ')).sort(),
    names.map((name) => `add ${name}: src/${name}.js`),
  );
});

test('a writer that is killed while it holds the lock blocks nobody', async () => {
  const project = projectWith();
  const before = project.snapshot();
  const killer = `const fs = require('node:fs'), real = fs.renameSync;
    fs.renameSync = (from, to) => to.endsWith('state.md') ? process.kill(process.pid, 'SIGKILL') : real(from, to);`;
  const preload = join(project.home, 'kill.cjs');
  writeFileSync(preload, killer);

  const killed = await runNode(project, [
    '--require',
    preload,
    panTools,
    'state',
    'update',
    'Status',
    'Paused',
  ]);
  const next = await runNode(project, [panTools, 'state', 'get', 'Status', '--raw']);

  assert.equal(killed.signal, 'SIGKILL');
  assert.deepEqual([next.stdout, project.snapshot()], ['In progress', before]);
  assert.match(next.stderr, /^Note: "state update Status Paused" was interrupted/);
});

test('JSON has no final newline, and a long answer is handed over in a file', async () => {
  const project = projectWith({ phases: Array.from({ length: 200 }, (_, index) => `Recipe ${index}`) });

  const short = await runNode(project, [panTools, 'find-phase', '1']);
  const long = await runNode(project, [panTools, 'roadmap', 'analyze']);

  assert.ok(short.stdout.endsWith('\n}'));
  assert.equal(JSON.parse(readFileSync(long.stdout.replace(/^@file:/, ''), 'utf8')).phase_count, 200);
});

test('a failure prints no stack trace', async () => {
  const project = projectWith();
  project.write('config.json', '{');

  const { exitCode, stdout, stderr } = await runNode(project, [panTools, 'state', 'load']);

  assert.deepEqual([exitCode, JSON.parse(stdout).error, stderr], [1, 'config_invalid', '']);
});

test(
  'a shell left in a deleted folder is told so, and --cwd still works',
  { skip: process.platform === 'win32' },
  async () => {
    const project = projectWith();
    const preload = join(project.home, 'leave.cjs');
    writeFileSync(preload, "require('node:fs').rmdirSync('../gone'); process.chdir('.');");
    const runInDeleted = (...args: string[]) => {
      const dir = join(project.dir, 'gone');
      mkdirSync(dir);
      return runNode({ dir, env: project.env }, ['--require', preload, ...args]);
    };

    const plain = await runInDeleted(panTools, 'state', 'json');
    const installer = await runInDeleted(join(checkout, 'bin', 'install.cjs'), '--claude', '--local');
    const pointed = await runInDeleted(panTools, 'state', 'get', 'Status', '--raw', '--cwd', project.dir);

    assert.deepEqual([plain.exitCode, JSON.parse(plain.stdout).error], [1, 'no_working_folder']);
    assert.match(installer.stderr, /^Error: The folder that this was started in has been deleted/);
    assert.equal(pointed.stdout, 'In progress');
  },
);
