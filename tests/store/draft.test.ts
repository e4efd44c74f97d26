import assert from 'node:assert/strict';
import fs, { readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Draft } from '../../src/store/draft';
import { transactElsewhere } from '../../src/store/elsewhere';
import { pastTransactions } from '../../src/store/journal';
import { journalPath } from '../../src/store/journal-index';
import { appendRows, readLedger } from '../../src/store/ledger';
import { diffOf } from '../../src/store/preview';
import { transact } from '../../src/store/transaction';
import { undoLast } from '../../src/store/undo';
import { DiskView } from '../../src/store/view';
import { scratchFolder, snapshot, writeFiles } from '../support/scratch';

function storeWith(files: Record<string, string>) {
  const projectDir = scratchFolder();
  writeFiles(projectDir, files);
  return { projectDir, treeDir: 'tree', notify: () => undefined };
}

test('a move never replaces a file, also one that is alone in its folder', () => {
  const draft = new Draft(storeWith({ 'a/x.md': 'x', 'b/y.md': 'y' }).projectDir);

  assert.throws(() => draft.move('a/x.md', 'b/y.md'), /b\/y\.md/);
  draft.move('a/x.md', 'b/z.md');
  assert.deepEqual(
    ['a/x.md', 'b/y.md', 'b/z.md'].map((path) => draft.text(path)),
    [undefined, 'y', 'x'],
  );
});

test('a view is outdated by a changed text alone, and by a new file alone', () => {
  for (const change of [{ 'a/x.md': 'edited' }, { 'a/new.md': '' }]) {
    const { projectDir } = storeWith({ 'a/x.md': 'x' });
    const view = new DiskView(projectDir);
    view.text('a/x.md');
    view.list('a');
    assert.equal(view.isOutdated(new Set()), false);

    writeFiles(projectDir, change);
    assert.equal(view.isOutdated(new Set()), true);
  }
});

test('rows start on a line of their own, after no text, a whole line or a torn one', () => {
  for (const [before, after] of [
    ['', '{"a":1}\n'],
    ['{}\r\n', '{}\r\n{"a":1}\r\n'],
    ['{"tor', '{"tor\n{"a":1}\n'],
  ]) {
    const draft = new Draft(storeWith({ 'rows.jsonl': before }).projectDir);
    appendRows(draft, 'rows.jsonl', [{ a: 1 }]);
    assert.equal(draft.text('rows.jsonl'), after);
  }
});

test("a folder of PAN's own is made by a change, and not by a preview or by no change", () => {
  const store = storeWith({});
  const write = (files) => (files.write('tree/a.md', 'a'), {});

  transactElsewhere(store, { label: 'nothing', dryRun: false }, () => ({}));
  transactElsewhere(store, { label: 'preview', dryRun: true }, write);
  assert.deepEqual(readdirSync(store.projectDir), []);
  transactElsewhere(store, { label: 'write', dryRun: false }, write);
  assert.equal(snapshot(store.projectDir)['tree/a.md'], 'a');
});

test('the journal lets its oldest entries go once it holds 64 MB', () => {
  const store = storeWith({ 'tree/a.md': '' });
  const write = (text) => transact(store, text, (files) => files.write('tree/a.md', text));
  for (const text of ['one', 'two', 'three']) write(text);
  for (const { name } of pastTransactions(store))
    truncateSync(join(journalPath(store), name), 30 * 1024 * 1024);

  write('four');

  assert.equal(pastTransactions(store).length, 3);
});

test('a folder is moved, or removed, with all that is in it', () => {
  const store = storeWith({ 'a/b/x.md': 'x', 'c/d/y.md': 'y' });

  transact(store, 'tidy', (files) => [files.move('a', 'e'), files.remove('c')]);

  assert.deepEqual(snapshot(store.projectDir), { 'e/': '', 'e/b/': '', 'e/b/x.md': 'x', 'tree/': '' });
});

test('a link is listed as what it points to', () => {
  const { projectDir } = storeWith({ 'a/x.md': 'x' });
  symlinkSync('a', join(projectDir, 'b'));
  symlinkSync('gone', join(projectDir, 'c'));

  const kinds = new DiskView(projectDir).list('.').map(({ kind }) => kind);

  assert.deepEqual(kinds, ['folder', 'folder', 'file']);
});

test("a ledger's rows and its unreadable lines are known by their line", () => {
  const files = new DiskView(storeWith({ 'rows.jsonl': '{"a":1}\n\n[]\n{"a":2}\n{"tor' }).projectDir);

  assert.deepEqual(readLedger(files, 'rows.jsonl'), {
    rows: [
      { line: 1, row: { a: 1 } },
      { line: 4, row: { a: 2 } },
    ],
    malformed: [3, 5],
  });
});

test('a preview shows new and deleted files, names a binary one, and leaves folders out', () => {
  const { projectDir } = storeWith({ 'old.md': 'old\n' });
  writeFiles(projectDir, { 'photo.png': Buffer.from([0xff]) });
  const draft = new Draft(projectDir);
  draft.write('a/new.md', 'new\n');
  draft.remove('old.md');
  draft.remove('photo.png');

  assert.equal(
    diffOf(draft.changes()),
    '--- /dev/null\n+++ b/a/new.md\n@@ -0,0 +1,1 @@\n+new\n' +
      '--- a/old.md\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-old\n' +
      'Binary file photo.png differs\n',
  );
});

test('what replaces a file, or may be the only copy of one, is flushed to the disk, and a new file is not', (t) => {
  const writes = t.mock.method(fs, 'writeFileSync');
  const flushes = (change) => {
    const store = storeWith({ 'a.md': 'a' });
    writes.mock.resetCalls();
    transact(store, 'test', change);
    return writes.mock.calls
      .filter(({ arguments: [path] }) => /(?:entry|-\d)\.tmp$/.test(String(path)))
      .map(({ arguments: [, , options] }) => options.flush);
  };

  // The journal's entry comes first.
  assert.deepEqual(
    flushes((files) => files.write('a.md', 'b')),
    [true, true],
  );
  assert.deepEqual(
    flushes((files) => files.move('a.md', 'b.md')),
    [true, true],
  );
  assert.deepEqual(
    flushes((files) => files.write('b.md', 'b')),
    [true, false],
  );
});

test('undo takes a new folder away despite a dot-file in it, and minds no file in an older one', () => {
  const store = storeWith({ 'old/a.md': 'a' });
  transact(store, 'move', (files) => files.move('old', 'new'));
  writeFiles(store.projectDir, { 'new/.swap': '', 'old/b.md': 'b' });

  undoLast(store);

  const now = snapshot(store.projectDir);
  assert.deepEqual([now['old/a.md'], now['old/b.md'], now['new/a.md']], ['a', 'b', undefined]);
});

test('a file that someone else creates or edits, unread, outdates a draft that would overwrite it', () => {
  for (const path of ['old.md', 'new.md']) {
    const { projectDir } = storeWith({ 'old.md': 'old' });
    const draft = new Draft(projectDir);
    draft.write(path, 'ours');
    assert.equal(draft.isOutdated(), false);

    writeFiles(projectDir, { [path]: 'theirs' });
    assert.equal(draft.isOutdated(), true);
  }
});

test('a view is outdated by a renamed file, but not by a dot-file or a path that was expected', () => {
  const { projectDir } = storeWith({ 'a/x.md': '', 'a/y.md': '' });
  const view = new DiskView(projectDir);
  view.list('a');

  fs.renameSync(join(projectDir, 'a/y.md'), join(projectDir, 'a/z.md'));
  assert.equal(view.isOutdated(new Set()), true);
  writeFiles(projectDir, { 'a/y.md': '', 'a/.swap': '' });
  assert.equal(view.isOutdated(new Set(['a/z.md'])), false);
});

test('a file written where a link was removed takes its place, and leaves what it led to alone', () => {
  const { projectDir } = storeWith({ 'target.md': 'kept' });
  symlinkSync('target.md', join(projectDir, 'link.md'));
  const draft = new Draft(projectDir);

  draft.remove('link.md');
  draft.write('link.md', 'new');

  assert.deepEqual([draft.text('link.md'), draft.text('target.md')], ['new', 'kept']);
});
