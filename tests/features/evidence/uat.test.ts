import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'yaml';
import { bakery, DOUGH, statuses, verify } from '../../support/judges';

const UAT = `${DOUGH}/01-uat.md`;
const ISSUE = 'uat record 1 --test 2 --result issue --reported "It burned"';

async function started() {
  const project = bakery();
  await project.run([
    'uat',
    'start',
    '1',
    '--tests',
    'Order a loaf => It is listed',
    'Bake it => It is golden',
  ]);
  return project;
}

test("a UAT starts from the success criteria and the verifier's checks, and starting again adds only what is new", async () => {
  const project = bakery();
  await verify(
    project,
    'human_needed',
    'human_verification:\n  - test: Smell it\n    expected: Like bread\n',
  );
  assert.equal((await project.run('uat status 1')).status, 'not_started');

  const first = await project.run('uat start 1');
  const again = await project.run('uat start 1 --tests "smell it" "Cut it => It is soft"');

  assert.deepEqual(
    first.tests.map(({ name }) => name),
    ['A baker can use dough', 'Smell it'],
  );
  assert.deepEqual(
    [again.added, again.tests[2]],
    [1, { number: 3, name: 'Cut it', expected: 'It is soft', result: 'pending' }],
  );
  assert.match(project.read(UAT), /## Summary\ntotal: 3\npassed: 0\nissues: 0\npending: 3\nskipped: 0\n/);
});

test('an issue opens a gap and a finding, a diagnosis fills the gap in, and a later pass closes both', async () => {
  const project = await started();
  assert.equal((await project.run('uat record 1 --test 1 --result pass')).next, 2);
  assert.match(project.read(UAT), /## Current Test\nnumber: 2\nname: Bake it\n/);

  const failed = await project.run(ISSUE);
  await project.run(ISSUE);
  assert.deepEqual(
    [failed.status, failed.complete, failed.accepted, failed.issues],
    ['complete', true, false, 1],
  );
  assert.deepEqual(await statuses(project, '--severity high'), ['open']);

  assert.equal(
    await project.run(
      'uat diagnose 1 --test 2 --root-cause "oven.js:3: no timer" --missing "Add a timer" --raw',
    ),
    'diagnosed',
  );
  assert.deepEqual(parse(project.read(UAT).split('## Gaps')[1]), [
    {
      truth: 'It is golden',
      status: 'failed',
      reason: 'User reported: It burned',
      severity: 'major',
      test: 2,
      root_cause: 'oven.js:3: no timer',
      missing: ['Add a timer'],
    },
  ]);

  const passed = await project.run('uat record 1 --test 2 --result pass');
  assert.deepEqual([passed.status, passed.accepted, passed.gaps], ['resolved', true, []]);
  assert.deepEqual(await statuses(project), ['fixed']);

  await project.run(ISSUE);
  assert.deepEqual(await statuses(project), ['fixed', 'open']);
});

test('skipping a test that failed does not accept the phase', async () => {
  const project = await started();
  await project.run('uat record 1 --test 1 --result pass');
  await project.run(ISSUE);

  await project.run('uat record 1 --test 2 --result skipped --reason "No oven today"');

  assert.equal((await project.call('uat status 1 --gate')).exitCode, 1);
});

test("an accepted UAT settles the verifier's checks", async () => {
  const project = bakery();
  await verify(project, 'human_needed');
  await project.run('uat start 1');

  assert.match(await project.run('uat record 1 --test 1 --result pass --raw'), /1 of 1 passed.*Accepted/);
  assert.deepEqual(await statuses(project), ['decision']);
});

test('a file that a model wrote keeps its dialect, its comments and its line endings', async () => {
  const project = bakery();
  const file = (status: string, second: string, gaps: string) =>
    `\uFEFF---\nstatus: ${status} # mine\n---\n## Tests\n\n### 1. Order\nexpected: |\n  It is listed\n  result: shown\nresult: pass\n\n### Test 2: Bake\n- **Expected:** Golden\n${second}\n\n## Gaps\n\n<!-- - truth: example -->\n${gaps}\n`.replaceAll(
      '\n',
      '\r\n',
    );
  project.write(`${DOUGH}/01-UAT.md`, file('testing', '- **Result:** [pending]', '[none yet]'));

  await project.run(ISSUE);

  assert.equal(
    project.read(`${DOUGH}/01-UAT.md`).replace(/updated: .*\r\n/, ''),
    file(
      'complete',
      '- **Result:** issue\n- **reported:** "It burned"\n- **severity:** major',
      '- truth: Golden\n  status: failed\n  reason: "User reported: It burned"\n  severity: major\n  test: 2',
    ),
  );
});

test("the user's words stay words", async () => {
  const project = await started();
  const reported = 'Bad: "very"\n### 9. Fake\nresult: pass\n```\n<!--';
  await project.run(ISSUE);

  const answer = await project.run([
    'uat',
    'record',
    '1',
    '--test',
    '1',
    '--result',
    'issue',
    '--reported',
    reported,
  ]);

  assert.deepEqual([answer.total, answer.issues], [2, 2]);
  assert.equal(answer.gaps[1].reason, `User reported: ${reported.replaceAll('\n', ' ')}`);
});

test('a wrong answer is refused with the way to give it', async () => {
  assert.equal((await bakery().fail('uat record 1 --test 1 --result pass')).error, 'uat_not_found');
  const project = await started();
  assert.equal((await project.fail('uat record 1 --test 7 --result pass')).error, 'uat_test_not_found');
  assert.equal((await project.fail('uat diagnose 1 --test 1 --root-cause x')).error, 'gap_not_found');
  assert.match((await project.fail('uat record 1 --test 1 --result issue')).message, /--reported/);
  assert.match((await project.fail('uat record 1 --test 1 --result skipped')).message, /--reason/);
  project.edit(UAT, '### 2.', '### 1.');
  assert.equal((await project.fail('uat record 1 --test 1 --result pass')).error, 'uat_test_ambiguous');
});
