import assert from 'node:assert/strict';
import { test } from 'node:test';
import { registry } from '../../src/registry';
import { splitShellWords } from '../../src/text/shell-words';
import { sortWords, syntaxOf } from '../../src/verb/command-line';
import { findVerb } from '../../src/verb/lookup';
import { emptyProject, projectWith } from '../support/project';
import { writeFiles } from '../support/scratch';
import { treeFiles } from '../support/trees';

for (const [line, message] of [
  ['', /No verb was given/],
  ['progres', /Unknown verb "progres"\. Did you mean "progress"\?/],
  ['state snapshto', /Did you mean "state snapshot"\?/],
  ['analyze', /Did you mean .*"roadmap analyze"/],
  ['roadmap', /needs a second word\.\nAvailable: .*roadmap analyze/],
  ['state update Status Paused --dry-runn', /Unknown flag --dry-runn\. Did you mean --dry-run\?/],
  ['state update Status', /VALUE is missing\.\nUsage: pan-tools state update FIELD VALUE/],
  ['state update Status Paused today', /"today" is one argument too many/],
  ['state add-decision --summary --phase 2', /--summary needs a value/],
  ['state add-blocker --text a --text b', /--text is given twice/],
  ['progress --raw=yes', /--raw takes no value/],
  ['find-phase abc', /PHASE cannot be "abc"\.\nGive a phase number/],
  ['find-phase 02-01', /PHASE cannot be "02-01"/],
  ['progress --cwd nowhere', /There is no folder/],
  ['progress --track ../x', /is not a track name/],
  ['progress --planning-dir ../x', /cannot be the planning folder/],
  ['progress --track a --planning-dir b', /cannot be used together/],
] as const) {
  test(`"${line}" is a usage error on stderr, and changes nothing`, async () => {
    const project = projectWith();
    const before = project.snapshot();

    const { exitCode, stdout, stderr } = await project.call(line);

    assert.deepEqual([exitCode, stdout, project.snapshot()], [1, '', before]);
    assert.match(stderr, /^Error: /);
    assert.match(stderr, message);
  });
}

test('a missing tree is an error with a remedy, except to the init verbs', async () => {
  const project = emptyProject();

  const { error, remedy } = await project.fail('state update Status Paused');

  assert.deepEqual([error, remedy.includes('/pan:new-project')], ['no_planning_tree', true]);
  assert.equal((await project.run('init progress')).planning_root_exists, false);
});

test('a corrupt config names its file and line', async () => {
  const project = projectWith();
  project.write('config.json', '{\n  "mode": "yolo"\n  "depth": "quick"\n}\n');

  for (const line of ['state load', 'config-set depth quick', 'init execute-phase 1']) {
    const { error, file, line: number } = await project.fail(line);
    assert.deepEqual([error, file, number], ['config_invalid', '.planning/config.json', 3]);
  }
});

test('a file that is not UTF-8, or holds a merge conflict, is named', async () => {
  const project = projectWith();
  project.write('state.md', Buffer.from('\uFEFF# State', 'utf16le'));
  project.edit('roadmap.md', '## Phases', '<<<<<<< ours\n## Phases\n=======\n>>>>>>> theirs');

  assert.match((await project.fail('state get')).message, /state\.md is not UTF-8/);
  assert.match(
    (await project.fail('roadmap analyze')).message,
    /roadmap\.md, line 3, holds an unresolved merge conflict/,
  );
});

test('global flags work in any position, with or without "="', async () => {
  const project = projectWith();
  project.writeFile('src/a.js', '');
  for (const line of [
    ['--raw', 'find-phase', '9'],
    ['--cwd', 'src', 'state', '--raw', 'get', 'Status'],
    ['state', 'get', '--cwd=src', 'Status', '--raw'],
  ]) {
    assert.equal(await project.run(line), line.includes('state') ? 'In progress' : '');
  }
});

test('the nearest tree upwards is used, but never one above the repository', async () => {
  const project = projectWith();
  project.writeFile('src/deep/a.js', '');
  project.writeFile('vendor/lib/.git/HEAD', '');

  assert.equal((await project.run('progress', { in: 'src/deep' })).phases.length, 3);
  assert.equal((await project.fail('progress', { in: 'vendor/lib' })).error, 'no_planning_tree');
});

test('--track and --planning-dir choose a tree, and outrank their variables', async () => {
  const project = projectWith();
  writeFiles(`${project.dir}/.planning/tracks/shop`, treeFiles({ phases: ['Till'] }));
  writeFiles(`${project.dir}/plans/van`, treeFiles({ phases: ['Route'] }));
  const first = async (line, env?) => (await project.run(line, { env })).phases[0].name;

  assert.equal(await first('progress --track shop'), 'Till');
  assert.equal(await first('progress', { PAN_TRACK: 'shop' }), 'Till');
  assert.equal(await first('progress --planning-dir plans/van', { PAN_TRACK: 'shop' }), 'Route');
});

test('text that starts with a dash is a value, not a flag', async () => {
  const project = projectWith();

  await project.run(['state', 'update', 'Status', '-5% on flour']);
  await project.run(['state', 'update', '--', 'Stopped At', '--help']);

  const { status, session } = await project.run('state snapshot');
  assert.deepEqual([status, session.stopped_at], ['-5% on flour', '--help']);
});

test('a check that answers no exits 0, or 1 with --gate', async () => {
  const project = projectWith();
  const codes = [await project.call('find-phase 9'), await project.call('find-phase 9 --gate')].map(
    ({ exitCode }) => exitCode,
  );
  assert.deepEqual(codes, [0, 1]);
});

test("every verb's examples parse, and name that verb", () => {
  for (const verb of registry.all()) {
    assert.ok(verb.examples.length > 0, `${verb.name} has no example`);
    for (const example of verb.examples) {
      const found = findVerb(registry, splitShellWords(example));
      assert.equal(found.verb.name, verb.name);
      sortWords(syntaxOf(verb), found.rest);
    }
  }
});

test('--help describes every verb and never acts', async () => {
  const project = projectWith();
  const before = project.snapshot();
  for (const { name, examples } of registry.all()) {
    const text = await project.run([...splitShellWords(examples[0]), '--help']);
    assert.ok(text.includes(`Usage: pan-tools ${name}`), `${name}: ${text}`);
  }
  assert.deepEqual(project.snapshot(), before);
});

test('help --json gives each verb once, and every writing verb takes --dry-run', async () => {
  const { verbs } = await emptyProject().run('help --json');

  assert.equal(new Set(verbs.map(({ name }) => name)).size, verbs.length);
  assert.equal(verbs.find(({ name }) => name === 'state update').effect, 'write');
  const cannotPreview = verbs.filter(
    ({ effect, flags }) => effect !== 'read' && !flags.some(({ name }) => name === '--dry-run'),
  );
  assert.deepEqual(cannotPreview, []);
});

test('version gives the version of the package', async () => {
  assert.equal(await emptyProject().run('--version'), require('../../package.json').version);
});
