import assert from 'node:assert/strict';
import fs, {
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { test } from 'node:test';
import { runCommandLine } from '../../../src/cli/run';
import { emptyDesk, manifest, onTerminal } from '../../support/desk';
import { diskError } from '../../support/faults';
import { writeFiles } from '../../support/scratch';

const slugs = ({ projects }) => projects.map(({ slug }) => slug).sort();

test('a scan finds projects by manifest or repository, down to the depth, and not their packages', async () => {
  const desk = emptyDesk().repository('till', {
    ...manifest({ name: 'till' }),
    'packages/ui/package.json': '{}',
  });
  desk.repository('till/plugins/tips', {}, { remote: false });
  writeFiles(desk.dir, {
    'a/b/Café/go.mod': 'module cafe',
    'a/b/c/deep/go.mod': '',
    'node_modules/x/package.json': '{}',
  });
  const progress = [];
  await runCommandLine(['projects', 'scan', '.', '--dry-run'], {
    ...desk,
    showProgress: (line) => progress.push(line),
  });
  assert.equal(progress.at(-1), 'Reading project 3 of 3');
  assert.ok(!existsSync(desk.catalogFile));

  const scanned = await desk.json('scan .');

  assert.deepEqual(slugs(scanned), ['café', 'till', 'tips']);
  assert.equal(scanned.projects.find(({ slug }) => slug === 'till').git.remote, 'example.invalid/till');
  assert.doesNotMatch(readFileSync(desk.catalogFile, 'utf8'), /hunter2/);
  writeFiles(desk.dir, { 'a/b/c/oven/go.mod': '', 'z/oven/go.mod': '' });
  assert.deepEqual((await desk.json('scan . --depth 4')).added, ['oven', 'deep', 'c-oven']);
  assert.match(await desk.text('list CAFE'), /^café\n.*\n {2}stack +Go\n {2}build +go build/);
  assert.match(await desk.text('list'), /^till +JavaScript +\d+ years ago/m);
  assert.match(await desk.text('scan ~'), /^No project lies within 3 levels/);
  assert.equal((await desk.fail('projects scan nowhere')).error, 'folder_not_found');
});

test('a scan writes nothing into a project, and runs none of the programs that its git settings name', async () => {
  const desk = emptyDesk().repository('till', { '.gitattributes': '* filter=a=b\n' });
  desk.program('tripwire', `touch "${desk.home}/ran"; cat`);
  desk.git('till', 'config', 'filter.a=b.clean', 'tripwire');
  desk.git('till', 'config', 'core.fsmonitor', 'tripwire');
  utimesSync(desk.path('till/README.md'), 1, 1);
  const state = () => [desk.snapshot(), readFileSync(desk.path('till/.git/index'), 'hex')];
  const before = state();

  assert.deepEqual((await desk.json('scan .')).problems, []);
  for (const verb of ['today', 'search till', 'disk']) await desk.text(verb);

  assert.deepEqual(state(), before);
  assert.ok(!existsSync(`${desk.home}/ran`));
  desk.git('till', '-c', 'core.fsmonitor=', 'status');
  assert.ok(existsSync(`${desk.home}/ran`), 'git by itself does run it');
});

test('an unreadable folder, a link in a circle, a broken manifest and a broken repository each cost one item', async (t) => {
  const desk = emptyDesk().repository('till');
  writeFiles(desk.dir, {
    'locked/a/go.mod': '',
    'torn/package.json': '{"name": ',
    'stray/.git': 'gitdir: nowhere',
  });
  symlinkSync('loop', desk.path('loop'));
  symlinkSync('.', desk.path('up'));
  const { readdirSync } = fs;
  t.mock.method(fs, 'readdirSync', (path, options) => {
    if (path === desk.path('locked')) throw diskError('EACCES');
    return readdirSync(path, options);
  });

  const scanned = await desk.json('scan .');

  assert.deepEqual(slugs(scanned), ['stray', 'till', 'torn']);
  assert.deepEqual(
    scanned.problems.map(
      ({ item, message }) => `${item.slice(desk.dir.length + 1)}: ${message.slice(0, 27)}`,
    ),
    [
      'locked: It may not be read.',
      'loop: This link leads in a circle',
      'stray: Git says: fatal: not a git ',
      'torn: package.json cannot be read',
      'up: This link leads in a circle',
    ],
  );
  assert.deepEqual(
    (await desk.json('today')).problems.map(({ item }) => item),
    ['stray'],
  );
});

test('a project keeps its record when its folder moves, and a copy gets its own', async () => {
  const desk = emptyDesk().repository('till').repository('oven');
  writeFiles(desk.path('sketch'), manifest({ name: 'sketch' }));
  await desk.text('scan .');
  for (const slug of ['till', 'oven', 'sketch']) await desk.text(`north ${slug} "The ${slug} works"`);
  cpSync(desk.path('till'), desk.path('backup/till'), { recursive: true });
  cpSync(desk.path('till/README.md'), desk.path('unzipped/README.md'));
  writeFiles(desk.dir, { 'unzipped/.planning/x': '' });
  assert.deepEqual((await desk.json('scan .')).families, [['till', 'backup-till', 'unzipped']]);

  // Two of them trade places, and one of those has a copy that stays.
  for (const [from, to] of [
    ['till', 'x'],
    ['oven', 'till'],
    ['x', 'oven'],
    ['sketch', 'drawing'],
  ])
    renameSync(desk.path(from), desk.path(to));
  assert.equal((await desk.fail('projects open sketch')).error, 'project_missing');
  const { added, projects } = await desk.json('scan .');

  assert.deepEqual(added, []);
  assert.deepEqual(
    Object.fromEntries(projects.map(({ path, north }) => [path.slice(desk.dir.length + 1), north])),
    {
      oven: 'The till works',
      till: 'The oven works',
      drawing: 'The sketch works',
      'backup/till': undefined,
      unzipped: undefined,
    },
  );
  desk.git('till', 'commit', '-q', '--amend', '-m', 'Another start');
  assert.deepEqual((await desk.json('scan till')).added, []);
});

test('a catalog that cannot be read is never overwritten', async () => {
  const desk = emptyDesk();
  writeFiles(desk.path('till'), manifest({}));
  await desk.text('scan .');
  await desk.text('north till "It takes money"');
  const whole = readFileSync(desk.catalogFile, 'utf8');

  for (const damaged of [
    '',
    whole.slice(0, -9),
    '[]',
    whole.replace('"v": 1', '"v": 2'),
    whole.replace('"closed"', '"x"'),
    whole.replace('"at":', '"on":'),
  ]) {
    writeFileSync(desk.catalogFile, damaged);
    for (const verb of ['scan .', 'today', 'north till x', 'forget till', 'enrich', 'page'])
      assert.equal((await desk.fail(`projects ${verb}`)).error, 'catalog_unreadable');
    assert.equal(readFileSync(desk.catalogFile, 'utf8'), damaged);
  }
  assert.match((await desk.fail('projects list')).remedy, /catalog\.previous\.json/);
  writeFileSync(desk.catalogFile, `\uFEFF${whole.replaceAll('\n', '\r\n')}`);
  assert.match(await desk.text('north'), /It takes money/);
});

test('open takes a part of a name and lists several matches; forget takes only the whole name', async () => {
  const desk = emptyDesk();
  writeFiles(desk.dir, { 'till-web/go.mod': '', 'till-api/go.mod': '' });
  await desk.text('scan .');
  desk.program('edit', `echo "$@" > "${desk.home}/opened"`);
  const env = { VISUAL: 'edit --wait' };

  assert.deepEqual((await desk.fail('projects open till')).candidates, ['till-api', 'till-web']);
  assert.equal(await desk.text('open WEB', { env }), desk.path('till-web'));
  assert.ok(!existsSync(`${desk.home}/opened`));
  await onTerminal(() => desk.text('open web', { env }));
  assert.equal(readFileSync(`${desk.home}/opened`, 'utf8'), `--wait ${desk.path('till-web')}\n`);
  assert.equal((await onTerminal(() => desk.fail('projects open web'))).error, 'not_opened');

  assert.match((await desk.fail('projects forget web')).remedy, /till-web/);
  assert.match(await desk.text('forget till-web --dry-run'), /^Would forget/);
  await desk.text('forget till-web');
  assert.deepEqual(slugs(await desk.json('list')), ['till-api']);
  assert.ok(desk.hasFile('till-web/go.mod'));
});

test("search reads each project's own files, as plain text, and shows no secret", async () => {
  const key = `ghp_${'aB3dE5fG7h'.repeat(4).slice(0, 36)}`;
  const desk = emptyDesk().repository('till', {
    '.gitignore': 'dist\n',
    'a.js': `x\r\nRetry(a.b, '${key}')\r\n`,
    'b.js': 'retry(aXb',
  });
  writeFiles(desk.dir, {
    'till/dist/a.js': 'retry(a.b',
    'till/new.js': `${'x'.repeat(500)}retry(a.b\x1b[2J`,
    'loose/go.mod': 'retry(a.b',
    'loose/.env': 'retry(a.b',
    'loose/node_modules/x/a.js': 'retry(a.b',
  });
  await desk.text('scan .');

  assert.equal(
    await desk.text('search retry(a.b'),
    `till: 2 matches\n  a.js:2: Retry(a.b, '[redacted]')\n  new.js:1: …${'x'.repeat(60)}retry(a.b\ufffd[2J\n\nloose: 1 match\n  go.mod:1: retry(a.b\n\nFound in 2 of 2 projects.`,
  );
  assert.equal(await desk.text('search absent'), 'Found in 0 of 2 projects.');
  assert.equal((await desk.fail('projects search x')).error, 'usage');
});

test('disk counts as regenerable only what a tool made and git does not keep', async () => {
  const desk = emptyDesk().repository('till', {
    '.gitignore': 'dist\ndata\n',
    'build/make.sh': 'x'.repeat(50),
  });
  writeFiles(desk.dir, {
    'till/web/dist/a.js': 'x'.repeat(2000),
    'till/data/orders.db': 'x'.repeat(70),
    'loose/go.mod': '',
    'loose/node_modules/a/node_modules/b': 'x'.repeat(300),
    'loose/dist/own': 'x'.repeat(40),
  });
  await desk.text('scan .');

  const { projects, regenerable_bytes } = await desk.json('disk');

  assert.deepEqual(
    projects.map(({ regenerable }) => regenerable),
    [[{ path: 'web/dist', bytes: 2000 }], [{ path: 'node_modules', bytes: 300 }]],
  );
  assert.deepEqual([projects[1].bytes, regenerable_bytes], [340, 2300]);
  assert.match(await desk.text('disk'), /of which 2\.3 kB can be made again/);
});

test('with an empty catalog, each view says how to fill it', async () => {
  const desk = emptyDesk();
  for (const verb of ['list', 'today', 'next', 'north', 'disk', 'search rye', 'enrich', 'page --stdout'])
    assert.match(await desk.text(verb), /pan-tools projects scan/, verb);
});

test('search shows code that only speaks of a secret', async () => {
  const desk = emptyDesk().repository('till', { 'a.js': 'const token = nextToken();\n' });
  await desk.text('scan .');
  assert.match(await desk.text('search nextToken'), /a\.js:1: const token = nextToken\(\);/);
});
