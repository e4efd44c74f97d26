import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crashing } from '../support/faults';
import { projectOf, projectWith } from '../support/project';
import { GROUPED } from '../support/roadmaps';

function monorepo() {
  const project = projectWith();
  project.write('tracks/cafe/roadmap.md', GROUPED);
  project.write(
    'tracks/vans/ROADMAP.md',
    '## v1.0 North (current)\n\n### Phase 1: Map\n\n## v2.0 South (current)\n',
  );
  project.write('tracks/notes/ideas.txt', '');
  project.writeFile('apps/till/plan/roadmap.md', '## v7.0 Till\n');
  return project;
}

test('a flag outranks the environment, and each answer says which tree it is about and why', async () => {
  const project = monorepo();
  const both = { PAN_TRACK: 'vans', PAN_PLANNING_DIR: 'apps/till/plan' };
  for (const [flags, env, expected] of [
    ['', {}, ['.planning', null, 'default']],
    ['--track cafe', both, ['.planning/tracks/cafe', 'cafe', 'flag:--track']],
    [
      '--planning-dir apps\\\\till/./plan',
      { PAN_TRACK: 'vans' },
      ['apps/till/plan', null, 'flag:--planning-dir'],
    ],
    ['', both, ['apps/till/plan', null, 'env:PAN_PLANNING_DIR']],
    ['', { PAN_TRACK: 'vans' }, ['.planning/tracks/vans', 'vans', 'env:PAN_TRACK']],
  ] as const) {
    for (const verb of ['init milestone-op', 'progress', 'roadmap analyze']) {
      const answer = await project.run(`${verb} ${flags}`, { env, in: 'apps' });
      assert.deepEqual([answer.planning_root, answer.track, answer.planning_root_source], expected);
    }
  }
});

test('a mistyped track is reported, and never falls back on the root tree', async () => {
  const project = monorepo();
  assert.equal((await project.run('init milestone-op --track caff')).planning_root_exists, false);
  const error = await project.fail('phase add Tea --track caff');
  assert.deepEqual([error.error, error.planning_root_exists], ['no_planning_tree', false]);
});

test('no tree may lie outside the project', async () => {
  const project = monorepo();
  symlinkSync(project.home, join(project.dir, 'away'));
  symlinkSync(project.home, join(project.dir, '.planning/tracks/away'));
  const folders = ['../plan', 'a/../../plan', '/plan', '\\plan', 'C:plan', 'away'].map((folder) => [
    '--planning-dir',
    folder,
  ]);
  const tracks = ['..', 'a/b', '.hidden', 'away'].map((track) => ['--track', track]);
  for (const flags of [...folders, ...tracks, ['--track', 'cafe', '--planning-dir', 'apps']]) {
    const { exitCode, stderr } = await project.call(['init', 'milestone-op', ...flags]);
    assert.deepEqual([exitCode, stderr.startsWith('Error: ')], [1, true], flags.join(' '));
  }
});

test('--all-tracks answers for the root and each real track, and names those that are ambiguous', async () => {
  const project = monorepo();
  const answer = await project.run('init milestone-op --all-tracks', { env: { PAN_TRACK: 'cafe' } });
  assert.deepEqual(
    answer.tracks.map((one) => [one.track, one.milestone_version]),
    [
      [null, null],
      ['cafe', 'v1.1'],
      ['vans', 'v1.0'],
    ],
  );
  assert.deepEqual([answer.track_count, answer.ambiguous_tracks], [3, ['vans']]);
  assert.deepEqual(answer.tracks[2].milestone_candidates, ['v1.0', 'v2.0']);
  assert.deepEqual(
    (await project.run('progress --all-tracks')).tracks.map(({ percent }) => percent),
    [0, 50, 0],
  );
  assert.match(await project.run('progress table --all-tracks --raw'), /^# cafe: v1.1 Orders$/m);
  assert.match((await project.fail('progress --all-tracks --track cafe')).message, /cannot be used together/);
});

test('a root that only holds tracks is not counted as one', async () => {
  const answer = await projectOf({ 'tracks/cafe/roadmap.md': GROUPED }).run('progress --all-tracks');
  assert.deepEqual(
    answer.tracks.map(({ track }) => track),
    ['cafe'],
  );
});

test('a write to one tree leaves every other alone', async () => {
  const project = monorepo();
  const root = project.read('roadmap.md');
  await project.run('phase remove 4 --track cafe');
  assert.equal(project.read('roadmap.md'), root);
  const cafe = project.read('tracks/cafe/roadmap.md');
  await project.run('phase remove 1');
  assert.equal(project.read('tracks/cafe/roadmap.md'), cafe);
});

test('--all-tracks settles a write that was interrupted in a track before it reads that track', async () => {
  const project = monorepo();
  const isPublishing = (name, path) => name === 'renameSync' && path.endsWith('.gitkeep');
  assert.ok((await crashing(project, 'phase add Tea --track cafe', isPublishing)).died);
  project.remove('tracks/cafe/.pan/lock');

  const { tracks } = await project.run('progress --all-tracks');

  assert.equal(
    tracks[1].phases.some(({ name }) => name === 'Tea'),
    project.has('tracks/cafe/phases/07-tea/.gitkeep'),
  );
});
