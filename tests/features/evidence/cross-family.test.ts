import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { bakery, CRASH, DOUGH, reportText, statuses } from '../../support/judges';
import { scratchFolder, writeFiles, writeProgram } from '../../support/scratch';

const withCodex = () => bakery({ config: { workflow: { cross_family_review: 'Codex' } } });
const said = (text: string) =>
  JSON.stringify({ type: 'item.completed', item: { type: 'agent_message', text } });
const posixOnly = { skip: process.platform === 'win32' };

/** A stand-in for the host, which keeps its input and prints `output`. The real ones are in tests/real. */
function standIn(project, output: string, ending = '') {
  const bin = scratchFolder('my $bin');
  writeFiles(bin, { output });
  writeProgram(bin, 'codex', `#!/bin/sh\ncat > "\${0%/*}/input"\ncat "\${0%/*}/output"\n${ending}\n`);
  return {
    env: { PATH: bin + delimiter + project.env.PATH },
    input: () => readFileSync(join(bin, 'input'), 'utf8'),
  };
}

test('nothing is sent unless the setting names a host that is there', async () => {
  assert.equal(await bakery().run('review cross-family 1 --raw'), 'off');
  assert.equal(
    (await bakery({ config: { workflow: { cross_family_review: 'oracle' } } }).fail('review cross-family 1'))
      .error,
    'host_not_usable',
  );
  assert.equal((await withCodex().fail('review cross-family 1')).error, 'host_not_found');
  assert.match((await withCodex().run('review cross-family 1 --dry-run')).prompt, /\+exports\.knead/);
});

test(
  'the other host gets the intent and the change without its secrets, and its verdict is recorded',
  posixOnly,
  async () => {
    const project = withCodex().commitAll();
    project.editFile('src/dough.js', 'length', 'size');
    project.writeFile('.env', 'RECIPE=cardamom\n');
    project.commitAll('feat(01-01): knead');
    const host = standIn(project, `${said('Reading.')}\n${said(reportText([CRASH]))}\n`);

    const { outcome, withheld, file } = await project.run('review cross-family 1', host);

    assert.deepEqual([outcome, withheld, file], ['fail', ['.env'], `.planning/${DOUGH}/01-cross-review.md`]);
    assert.match(host.input(), /BAKE-01: A baker can use dough[^]*\+.*items\.size/);
    assert.doesNotMatch(host.input(), /cardamom/);
    assert.deepEqual(await statuses(project, '--agent pan-cross-reviewer'), ['open']);
  },
);

test('a host that fails, or answers without a verdict, is never a pass', posixOnly, async () => {
  const project = withCodex();
  const failed = JSON.stringify({ type: 'turn.failed', error: { message: 'Quota exceeded' } });
  assert.match(
    (
      await project.fail(
        'review cross-family 1',
        standIn(project, `${said(reportText([]))}\n${failed}`, 'exit 1'),
      )
    ).message,
    /exit 1\)\. Quota exceeded/,
  );

  const { json } = await project.call('review cross-family 1', standIn(project, said('Looks fine.')));

  assert.deepEqual([json.error, project.has('findings.jsonl')], ['verdict_unreadable', false]);
  assert.match(project.read(`${DOUGH}/01-cross-review.md`), /Looks fine/);
});
