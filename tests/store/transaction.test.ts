import assert from 'node:assert/strict';
import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { pastTransactions } from '../../src/store/journal';
import { readSettled } from '../../src/store/snapshot';
import { transact } from '../../src/store/transaction';
import { undoLast } from '../../src/store/undo';
import { assertAllOrNothing, crashing, diskError, watchingWrites } from '../support/faults';
import { projectOf, projectWith } from '../support/project';
import { holds } from '../support/properties';
import { scratchFolder, snapshot, writeFiles } from '../support/scratch';

const storeOf = (project) => ({ projectDir: project.dir, treeDir: '.planning', notify: () => undefined });

/** `roadmap submit` writes the roadmap, the requirements and the state, in that order. */
function unsubmitted() {
  const project = projectWith();
  project.remove('state.md');
  project.edit('roadmap.md', /\n## Progress[^]*/, '');
  project.edit('requirements.md', /\n## Traceability[^]*/, '');
  return project;
}

test('a failure or a crash at any write leaves the old tree or the new one', async () => {
  assert.ok((await assertAllOrNothing(unsubmitted, 'roadmap submit')) > 10);
});

test('a crash at any write of an undo leaves the tree done or undone', async () => {
  await assertAllOrNothing(async () => {
    const project = unsubmitted();
    await project.run('roadmap submit');
    return project;
  }, 'undo');
});

const beforeRenaming = (name: string) => (call: string, path: string) =>
  call === 'renameSync' && path.endsWith(name);

test('a reader settles an interrupted transaction, and says so', async () => {
  const project = unsubmitted();
  const before = project.snapshot();
  await crashing(project, 'roadmap submit', beforeRenaming('state.md'));
  assert.notDeepEqual(project.snapshot(), before);

  const { notes } = await project.call('progress');

  assert.deepEqual(project.snapshot(), before);
  assert.deepEqual(notes, ['"roadmap submit" was interrupted and has been rolled back.']);
});

test('an edit to a file that the crashed verb had not reached survives, and the rest is rolled back', async () => {
  const project = unsubmitted();
  const roadmap = project.read('roadmap.md');
  await crashing(project, 'roadmap submit', beforeRenaming('requirements.md'));
  project.write('requirements.md', 'mine\n');

  const { notes } = await project.call('version');

  assert.deepEqual(
    [project.read('requirements.md'), project.read('roadmap.md'), project.has('state.md')],
    ['mine\n', roadmap, false],
  );
  assert.match(notes[0], /rolled back\. \.planning\/requirements\.md changed after that/);
});

test('an edit that builds on what the crashed verb wrote survives, and the rest is finished', async () => {
  const project = unsubmitted();
  await crashing(project, 'roadmap submit', beforeRenaming('requirements.md'));
  project.edit('roadmap.md', '## Progress', '## Progress\n\nMy note.');

  const { notes } = await project.call('version');

  assert.match(project.read('roadmap.md'), /My note/);
  assert.match(project.read('requirements.md'), /Traceability/);
  assert.ok(project.has('state.md'));
  assert.match(notes[0], /finished\. \.planning\/roadmap\.md changed after that/);
});

test('what the user has reverted after a crash is not done again', async () => {
  const project = projectWith({
    phases: ['Dough', { name: 'Oven', plans: 1 }, { name: 'Boxes', plans: 1 }],
  }).commitAll();
  const before = project.snapshot();
  await crashing(project, 'phase remove 2', beforeRenaming('state.md'));
  project.git('checkout', '.');
  project.git('clean', '-fd');
  project.write('state.md', 'mine\n');

  await project.run('version');

  assert.deepEqual(project.snapshot(), { ...before, '.planning/state.md': 'mine\n' });
});

test('two tracks never stage a file under one name', async () => {
  const project = projectOf({ 'tracks/a/config.json': '{}', 'tracks/b/config.json': '{}', 'note.md': '' });
  const staged = new Set();
  for (const track of ['a', 'b']) {
    const note = (call, path) =>
      call === 'writeFileSync' && /\.planning\/\.pan-/.test(path) && staged.add(path);
    await watchingWrites(project.dir, note, () =>
      project.run(`frontmatter set .planning/note.md --field by --value ${track} --track ${track}`),
    );
  }
  assert.equal(staged.size, 2);
});

test('a reader that may not write can still read while a writer is staging', async () => {
  const project = unsubmitted();
  await crashing(project, 'roadmap submit', beforeRenaming('applying.json'));
  const deny = () => {
    throw diskError('EACCES');
  };

  assert.equal((await watchingWrites(project.dir, deny, () => project.run('progress'))).phases.length, 3);
});

test('a reader that may not write refuses a tree that is half renamed', async () => {
  const project = unsubmitted();
  await crashing(project, 'roadmap submit', beforeRenaming('state.md'));
  const deny = () => {
    throw diskError('EACCES');
  };

  assert.equal(
    (await watchingWrites(project.dir, deny, () => project.fail('progress'))).error,
    'permission_denied',
  );
});

test('a read that a transaction came across is made again, whether it gave an answer or an error', () => {
  for (const torn of [() => 'torn', () => assert.fail('torn')]) {
    const store = storeOf(projectOf({ 'a.md': 'a' }));
    const reads = [
      () => (transact(store, 'test', (files) => files.remove('.planning/a.md')), torn()),
      () => 'whole',
    ];

    assert.equal(
      readSettled(store, () => reads.shift()()),
      'whole',
    );
  }
});

test('undo refuses to cut a newer file off from a folder that it would move back', async () => {
  const project = projectWith({ phases: ['Dough', 'Oven', { name: 'Boxes', plans: 1 }] });
  await project.run('phase remove 2');
  project.write('phases/02-boxes/02-01-summary.md', 'Done\n');

  assert.deepEqual((await project.fail('undo')).files, ['.planning/phases/02-boxes/02-01-summary.md']);
});

test('a file that is edited while a verb runs makes the verb run again, and both changes are kept', async () => {
  const project = projectWith();
  let edited = false;
  const editOnce = (_, path) => {
    if (!edited && path.endsWith('.tmp')) project.edit('state.md', 'Weighed the flour', 'Lit the oven');
    edited ||= path.endsWith('.tmp');
  };

  await watchingWrites(project.dir, editOnce, () => project.run('state add-blocker --text "No yeast"'));

  assert.match(project.read('state.md'), /Lit the oven[^]*- No yeast/);
});

test('a file that never stops changing is left to its editor', async () => {
  const project = projectWith();
  let count = 0;
  const keepEditing = (_, path) =>
    path.endsWith('entry.tmp') && project.write('state.md', `${project.read('state.md')}${count++}\n`);

  const { json } = await watchingWrites(project.dir, keepEditing, () =>
    project.call('state add-blocker --text "No yeast"'),
  );

  assert.equal(json.error, 'tree_busy');
  assert.doesNotMatch(project.read('state.md'), /No yeast/);
});

test('a full disk gets one message with a remedy, and changes nothing', async () => {
  const project = unsubmitted();
  let room = 5;
  const fillUp = (name) => {
    if (name === 'writeFileSync' && --room < 0) throw diskError();
  };

  const failure = await watchingWrites(project.dir, fillUp, () => project.fail('roadmap submit'));

  assert.deepEqual([failure.error, failure.remedy], ['disk_full', 'Free some space and run this again.']);
});

test('--dry-run gives the diff that the verb would make, and makes nothing', async () => {
  const [project, twin] = [unsubmitted(), unsubmitted()];
  const before = project.snapshot();

  const { dry_run, diff } = await project.run('roadmap submit --dry-run');

  assert.equal(dry_run, true);
  assert.deepEqual(project.snapshot(), before);
  assert.equal(project.has('.pan'), false);
  twin.writeFile('change.diff', diff);
  twin.git('apply', 'change.diff');
  await project.run('roadmap submit');
  assert.equal(twin.read('roadmap.md'), project.read('roadmap.md'));
});

test('undoing any run of writes, moves and removals restores the tree', () => {
  const path = fc
    .constantFrom('a.md', 'b.md', 'one', 'one/c.md', 'two/deep/d.md', 'photo.png')
    .map((name) => `.planning/${name}`);
  const operation = fc.tuple(fc.constantFrom('write', 'remove', 'move'), path, path);
  holds(
    fc.property(fc.array(fc.array(operation, { maxLength: 4 }), { maxLength: 3 }), (transactions) => {
      const project = projectOf({
        'a.md': 'a\r\n',
        'one/c.md': '\uFEFFc',
        'photo.png': Buffer.from([0xff, 0, 0xfe]),
      });
      const before = project.snapshot();
      const made = transactions.filter(
        (operations) =>
          transact(storeOf(project), 'test', (draft) => {
            for (const [verb, from, to] of operations) {
              if (
                verb === 'write' &&
                from.endsWith('.md') &&
                draft.kind(from) !== 'folder' &&
                draft.kind('.planning/one') !== 'file'
              )
                draft.write(from, to);
              if (verb === 'remove') draft.remove(from);
              if (verb === 'move' && draft.kind(from) && !draft.kind(`${from}2`))
                draft.move(from, `${from}2`);
            }
          }).id,
      );
      made.forEach(() => undoLast(storeOf(project)));
      assert.deepEqual(project.snapshot(), before);
    }),
    60,
  );
});

test('undo goes back one verb at a time, and lists what is left', async () => {
  const project = projectWith();
  const before = project.snapshot();
  await project.run('config-set commit_docs false');
  await project.run('state update Status Paused');

  assert.deepEqual(
    (await project.run('undo --list')).transactions.map(({ verb }) => verb),
    ['state update Status Paused', 'config-set commit_docs false'],
  );
  assert.match((await project.run('undo --dry-run')).diff, /^-\*\*Status:\*\* Paused$/m);
  assert.deepEqual((await project.run('undo')).files, ['.planning/state.md']);
  await project.run('undo');

  assert.deepEqual(project.snapshot(), before);
  assert.equal((await project.fail('undo')).error, 'nothing_to_undo');
});

test('undo refuses to overwrite a later edit', async () => {
  const project = projectWith();
  await project.run('state update Status Paused');
  project.edit('state.md', 'Weighed the flour', 'Lit the oven');

  assert.deepEqual((await project.fail('undo')).files, ['.planning/state.md']);
});

test('undo names the commit that it leaves in place', async () => {
  const project = unsubmitted().commitAll();
  const { commit_hash } = await project.run('roadmap submit');

  assert.deepEqual((await project.run('undo')).left_in_place, [`commit ${commit_hash}`]);
});

test('the journal is bounded, and keeps itself out of git', async () => {
  const project = projectWith().commitAll();
  for (let count = 0; count < 55; count++) await project.run(`config-set x-count ${count}`);

  assert.equal(pastTransactions(storeOf(project)).length, 50);
  assert.equal(project.git('status', '--porcelain'), 'M .planning/config.json');
});

test('a write keeps the mode of a file, and goes through a link', async () => {
  const project = projectWith();
  project.writeFile('notes/state.md', project.read('state.md'));
  project.remove('state.md');
  symlinkSync('../notes/state.md', join(project.dir, '.planning/state.md'));
  chmodSync(join(project.dir, 'notes/state.md'), 0o600);

  await project.run('state update Status Paused');

  assert.ok(lstatSync(join(project.dir, '.planning/state.md')).isSymbolicLink());
  assert.match(project.readFile('notes/state.md'), /Status:\*\* Paused/);
  assert.equal(statSync(join(project.dir, 'notes/state.md')).mode & 0o777, 0o600);
});

test('nothing is written outside the project, by a path, a link or a journal that came with a clone', async () => {
  const [project, outside] = [projectWith(), scratchFolder('outside')];
  writeFiles(outside, { 'notes.md': 'theirs\n' });
  symlinkSync(outside, join(project.dir, 'away'));
  for (const path of [join(outside, 'notes.md'), 'away/notes.md']) {
    assert.equal(
      (await project.fail(['frontmatter', 'set', path, '--field', 'a', '--value', '1'])).error,
      'outside_project',
    );
  }

  const change = { path: 'away/notes.md', before: { kind: 'absent' }, after: { kind: 'file', blob: 0 } };
  project.write(
    '.pan/journal/applying.json',
    JSON.stringify({ v: 1, label: 'x', at: '', changes: [change], blobs: [btoa('theirs\n')] }),
  );
  assert.equal((await project.fail('progress')).error, 'outside_project');
  assert.deepEqual(snapshot(outside), { 'notes.md': 'theirs\n' });
});

test('a journal from a newer version is not guessed at', async () => {
  const project = projectWith();
  project.write('.pan/journal/applying.json', '{"v":2}');

  assert.match((await project.fail('progress')).message, /format 2 is not known/);
});

test('after a crash while staging, a file that someone else wrote just as the verb would have stays', async () => {
  const [project, twin] = [unsubmitted(), unsubmitted()];
  await twin.run('roadmap submit');
  await crashing(project, 'roadmap submit', beforeRenaming('applying.json'));
  project.write('roadmap.md', twin.read('roadmap.md'));

  await project.run('progress');

  assert.deepEqual([project.read('roadmap.md'), project.has('state.md')], [twin.read('roadmap.md'), false]);
});
