import assert from 'node:assert/strict';
import { test } from 'node:test';
import { READ_ONLY } from '../../src/hosts/read-only';
import { commandOpenings, commandTyped } from '../../src/hosts/records/opencode';
import { tryJson } from '../../src/text/data';
import { emptyProject } from '../support/project';
import { withCrlf } from '../support/properties';

test("OpenCode's record of a command is known by its text, whatever line endings git gave the file", () => {
  const body = 'Bake a loaf.\nIt is called $ARGUMENTS.\n';
  for (const saved of [(text) => text, withCrlf]) {
    const project = emptyProject({
      '.opencode/commands/pan-bake.md': saved(`---\ndescription: Bakes\n---\n\n${body}`),
    });
    const recorded = saved(body.replace('$ARGUMENTS', 'rye'));
    assert.deepEqual(commandTyped(recorded, commandOpenings(project)), { name: 'pan-bake', rest: 'rye.\n' });
  }
});

test("a host's output is read however deeply a tool's input nests", () => {
  const input = JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`);
  const printed = `${JSON.stringify({ type: 'result', result: 'Fine.', input })}\r\n`;
  assert.deepEqual(tryJson(printed), { type: 'result', result: 'Fine.', input });
  assert.equal(READ_ONLY.claude.answer(printed), 'Fine.');
});
