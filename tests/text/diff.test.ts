import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { diffLines, unifiedDiff } from '../../src/text/diff';
import { emptyProject } from '../support/project';
import { holds } from '../support/properties';

const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { maxLength: 25 });

test('applying the differences to the old lines gives the new ones', () => {
  holds(
    fc.property(lines, lines, (before, after) => {
      const patched = [...before];
      for (const { from, to, newFrom, newTo } of diffLines(before, after).reverse()) {
        patched.splice(from, to - from, ...after.slice(newFrom, newTo));
      }
      assert.deepEqual(patched, after);
    }),
    1000,
  );
});

test('git applies our unified diffs', () => {
  const project = emptyProject();
  holds(
    fc.property(lines, lines, (old, current) => {
      const [before, after] = [old.join('\n'), current.join('\n')];
      fc.pre(before !== after);
      project.writeFile('notes.md', before);
      project.writeFile('change.diff', unifiedDiff('notes.md', before, after));
      project.git('apply', 'change.diff');
      assert.equal(project.readFile('notes.md'), after);
    }),
    40,
  );
});

test('one changed line shows with three lines around it', () => {
  const diff = unifiedDiff('f', '1\n2\n3\n4\n5\n6\n7\n8\n9\n', '1\n2\n3\n4\nfive\n6\n7\n8\n9\n');
  assert.equal(diff, '--- a/f\n+++ b/f\n@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+five\n 6\n 7\n 8\n');
});
