import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAllOrNothing } from '../../support/faults';
import { projectOf, projectWith } from '../../support/project';
import { treeFiles } from '../../support/trees';
import { MIDWAY, trackFiles } from './support';

const checksOf = async (project, flags = '') =>
  (await project.run(`hygiene scan ${flags}`)).findings.map(({ check }) => check);

const session = (day: number) => `sess_202001${String(day).padStart(2, '0')}T080000`;
const traces = (count: number, tree = '') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, day) => [
      `${tree}optimization/traces/${session(day + 1)}/trace.jsonl`,
      '{}',
    ]),
  );

test('a tidy tree has no findings, and a mistyped track says that it does not exist', async () => {
  const project = projectWith(MIDWAY);
  assert.deepEqual(await checksOf(project), []);
  assert.equal((await project.run('hygiene scan --track vann')).planning_root_exists, false);
  assert.match(await project.run('hygiene clean --apply --track vann --raw'), /There is no .*vann/);
});

test('stale traces are pruned in their own track, down to the newest five and the active one', async () => {
  const project = projectOf({
    ...treeFiles(),
    ...traces(5),
    ...trackFiles('van'),
    ...traces(9, 'tracks/van/'),
    'tracks/van/optimization/current-session': `${session(1)}\n`,
  });
  const before = project.snapshot();
  assert.deepEqual(await checksOf(project), []);
  assert.deepEqual(await checksOf(project, '--track van --trace-age-days 99999'), []);

  const preview = await project.run('hygiene clean --all-tracks');
  assert.deepEqual(
    preview.applied.map(({ track, applied }) => [track, applied]),
    Array(3).fill(['van', false]),
  );
  assert.deepEqual(project.snapshot(), before);

  const { summary } = await project.run('hygiene clean --all-tracks --apply');
  assert.deepEqual(summary, { fixable: 3, executed: 3, failed: 0, manual: 0 });
  const left = [1, 2, 4, 5].map((day) => project.has(`tracks/van/optimization/traces/${session(day)}`));
  assert.deepEqual(left, [true, false, false, true]);
  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test('old reports and old temporary files go, and fresh ones stay', async () => {
  const reports = [1, 2, 3, 4, 5, 6].map((day) => [`optimization/reports/${session(day)}.md`, '']);
  const project = projectOf({
    ...treeFiles(),
    ...Object.fromEntries(reports),
    'state.md.tmp.41': '',
    'new.tmp': '',
  });
  utimesSync(join(project.dir, '.planning/state.md.tmp.41'), 1e9, 1e9);
  const { applied } = await project.run('hygiene clean --apply');
  assert.deepEqual(
    applied.map(({ path }) => path),
    ['.planning/state.md.tmp.41', `.planning/${reports[0][0]}`],
  );
  assert.deepEqual([project.has('state.md.tmp.41'), project.has('new.tmp')], [false, true]);
});

test('upper-case names are lowered throughout, unless GSD signed the tree', async () => {
  const project = projectWith({ ...MIDWAY, upperCase: true });
  await project.run('hygiene clean --apply');
  assert.deepEqual(project.snapshot(), projectWith(MIDWAY).snapshot());

  const signed = projectWith({ ...MIDWAY, upperCase: true });
  signed.edit('STATE.md', 'pan_state', 'gsd_state');
  const { applied, skipped } = await signed.run('hygiene clean --apply');
  assert.deepEqual(applied, []);
  assert.match(skipped[0].remedy, /adopt/);
});

test("another tool's tree gets one finding and no cleaning; a shared one is cleaned", async () => {
  const owned = projectOf({ 'HANDOFF.json': '{}', 'STATE.md': '', ...traces(7) });
  assert.deepEqual(await checksOf(owned), ['foreign-planning-tree']);
  assert.deepEqual([(await owned.run('hygiene clean --apply')).applied, owned.has('.pan')], [[], false]);

  const shared = projectOf({ ...treeFiles(), '.active_plan': '', ...traces(6) });
  assert.deepEqual(await checksOf(shared), ['shared-planning-tree', 'stale-traces']);
});

test('a fragment is reported and never removed', async () => {
  const project = projectOf({ 'metrics/tokens.jsonl': '' });
  const { applied, skipped } = await project.run('hygiene clean --apply');
  assert.deepEqual([applied, skipped[0].check], [[], 'planning-fragment']);
});

test('installs that lag, lack a manifest or are the earlier PAN are reported once for all tracks', async () => {
  const project = projectOf({ ...treeFiles(), ...trackFiles('van') });
  const install = (folder, manifest) =>
    project.writeFile(`${folder}/pan-file-manifest.json`, JSON.stringify({ files: {}, ...manifest }));
  install('.claude', { format: 1, version: '90.10.0' });
  install('.codex', { format: 1, version: '90.9.0' });
  install('.github', { format: 1, version: '90.10.0-rc.2' });
  install('.gemini', { version: '300.0.0' });
  project.writeFile('.opencode/pan-wizard-core/VERSION', '1');
  const { findings, latest_version } = await project.run('hygiene scan --all-tracks');
  assert.deepEqual(
    [latest_version, ...findings.map(({ path }) => path)],
    ['90.10.0', '.codex', '.gemini', '.opencode', '.github'],
  );
});

test('an oversized roadmap is compacted into its history', async () => {
  const note = 'Kneaded by hand. '.repeat(1500).trim();
  const finished = ['Dough', 'Oven', 'Boxes', 'Van', 'Sign'].map((name) => ({ name, complete: true, note }));
  const project = projectWith({ phases: [...finished, 'Cafe'] });
  const { applied } = await project.run('hygiene clean --apply');
  assert.deepEqual(
    applied.map(({ check, action }) => [check, action]),
    [['cache-context', 'compact-roadmap']],
  );
  assert.ok(project.read('roadmap-history.md').includes(note));
  assert.equal((await project.run('hygiene scan')).summary.fixable, 0);
});

test('a damaged file stops only the check that needs it', async () => {
  const project = projectOf({ ...treeFiles(), ...traces(6), 'roadmap.md': Buffer.from([0xff]) });
  const { applied, skipped } = await project.run('hygiene clean --apply');
  assert.deepEqual([applied[0].check, applied[0].applied], ['stale-traces', true]);
  assert.match(skipped[0].detail, /roadmap\.md is not UTF-8/);
});

test('a failure at any write of a cleaning leaves the old tree or the new', async () => {
  const files = { 'STATE.md': '', 'ROADMAP.md': '' };
  assert.ok((await assertAllOrNothing(() => projectOf(files), 'hygiene clean --apply')) > 5);
});
