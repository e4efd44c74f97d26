import assert from 'node:assert/strict';
import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Draft } from '../../src/store/draft';
import { transactElsewhere } from '../../src/store/elsewhere';
import { pastTransactions } from '../../src/store/journal';
import { journalPath } from '../../src/store/journal-index';
import { appendRows } from '../../src/store/ledger';
import { transact } from '../../src/store/transaction';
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
