import assert from 'node:assert/strict';
import { test } from 'node:test';
import { today } from '../../../../src/platform/clock';
import { assertAllOrNothing } from '../../../support/faults';
import { projectOf } from '../../../support/project';
import { withCrlf } from '../../../support/properties';

const OLD_LOG = '## Session 2020-03-01\n\nLit the oven.\n\n### Afternoon\n\nIt went out.\n\n';
const CLOSED = '## Phase 1 closure\n\nAll went well.\n\n';
const LIVE = `# State

## Position (2020-01-01)

Phase: 2

## Decisions

### Agreed 2020-02-02

- Gas, not wood

## Session ${today()}

Kneaded.

## Notes

The lease dates from 2019-05-05.

## Phase 2 — why it is not complete

The oven leaks.

## Session 2020-04-01

- [ ] Call the mill

## Handover 2020-05-01

Stopped at: the second tray
`;
const STATE = LIVE.replace('## Notes', `${OLD_LOG}${CLOSED}## Notes`);

test('only what is settled moves, and nothing moves without --apply', async () => {
  const project = projectOf({ 'state.md': STATE });
  const preview = await project.run('state compact');
  assert.deepEqual(
    [preview.archivable, preview.archived, preview.dry_run],
    [['Session 2020-03-01', 'Phase 1 closure'], [], true],
  );
  assert.equal(project.read('state.md'), STATE);

  const done = await project.run('state compact --apply');

  assert.equal(project.read('state.md'), LIVE);
  assert.equal(done.bytes_after, Buffer.byteLength(LIVE));
  assert.ok(project.read('state-history.md').endsWith(OLD_LOG + CLOSED.slice(0, -1)));
  assert.equal((await project.run('state compact --apply')).applied, false);
});

test('--keep-days keeps what is dated within them', async () => {
  const project = projectOf({ 'state.md': STATE });
  assert.deepEqual((await project.run('state compact --keep-days 999999999')).archivable, [
    'Phase 1 closure',
  ]);
});

test("the history follows the state file's line ending and letter case, and only grows", async () => {
  const project = projectOf({ 'STATE.md': withCrlf(STATE) });
  await project.run('state compact --apply');
  const history = project.read('STATE-HISTORY.md');
  assert.equal(project.read('STATE.md'), withCrlf(LIVE));
  project.write('STATE.md', withCrlf(STATE));
  await project.run('state compact --apply');
  assert.ok(project.read('STATE-HISTORY.md').startsWith(`${history}\r\n<!-- moved`));
  assert.doesNotMatch(project.read('STATE-HISTORY.md'), /(?<!\r)\n/);
});

test('a table that only grows keeps its latest twenty rows, and the rest move with its header', async () => {
  const head = '## Performance Metrics\n\n| Plan | Time |\n|---|---|\n';
  const rows = Array.from({ length: 22 }, (_, index) => `| P${index} | 3min |\n`);
  const project = projectOf({ 'state.md': head + rows.join('') });
  await project.run('state compact --apply');
  assert.equal(project.read('state.md'), head + rows.slice(2).join(''));
  assert.ok(project.read('state-history.md').endsWith(head + rows[0] + rows[1]));
});

test('a failure at any write of a compaction loses nothing', async () => {
  await assertAllOrNothing(() => projectOf({ 'state.md': STATE }), 'state compact --apply');
});
