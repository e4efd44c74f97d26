import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isHumanApproved } from '../../../../src/features/evidence/findings/approval';
import { readPhaseVerification } from '../../../../src/planning/verification';
import {
  bakery,
  CRASH,
  DOUGH,
  judge,
  phaseOne,
  recordLine,
  standingOf,
  statuses,
  verify,
} from '../../../support/judges';
import { verificationText } from '../../../support/trees';

const FILE = `${DOUGH}/01-verification.md`;
const gaps = (...truths: string[]) =>
  `gaps:\n${truths.map((truth) => `  - truth: ${truth}\n    status: failed\n`).join('')}`;
const checks = (...names: string[]) =>
  `human_verification:\n${names.map((name) => `  - test: ${name}\n    expected: It is golden\n`).join('')}`;
const APPROVE = 'findings dispose --phase 1 --open --class human --as decision --reason "Tasted it"';

function approved(project) {
  const { tree, phase } = phaseOne(project);
  return isHumanApproved(tree, phase, readPhaseVerification(tree, phase));
}

test('recording stamps a verification, and the stamp does not make it another report', async () => {
  const project = bakery().commitAll();
  const head = project.git('rev-parse', 'HEAD');

  await verify(project, 'passed');

  assert.match(project.read(FILE), new RegExp(`verified_commit: "?${head}"?\nverified_fingerprint: v1-`));
  assert.equal(project.git('status', '--porcelain'), '');
  assert.equal(standingOf(project, 'pan-verifier').report, 'recorded');
});

test('an old verification, written out again over changed code, keeps its old stamp', async () => {
  const project = bakery().commitAll();
  await verify(project, 'passed');
  const stamped = project.read(FILE);
  project.editFile('src/dough.js', 'length', 'size');
  project.write(FILE, stamped.replace(/^verified_.*\n/gm, ''));

  const answer = await project.run(recordLine('verification'));

  assert.deepEqual([answer.duplicate, answer.outdated], [true, true]);
  assert.match(answer.next, /write the whole file afresh/);
  assert.equal(project.read(FILE), stamped);
  assert.equal(standingOf(project, 'pan-verifier').coversCode(), false);
  assert.equal((await verify(project, 'passed')).outdated, undefined);
});

test('gaps close when a later verification lists them as closed, or passes', async () => {
  const project = bakery();
  await verify(project, 'gaps_found', gaps('Dough rises', 'Orders are kept', 'Ovens cool down'));

  const second = await verify(
    project,
    'gaps_found',
    `${gaps('Orders are kept')}re_verification:\n  gaps_closed: [Dough rises]\n`,
  );
  assert.deepEqual(await statuses(project), ['fixed', 'open', 'open']);
  assert.equal(second.unaddressed.length, 1);

  await verify(project, 'passed');
  assert.deepEqual(await statuses(project), ['fixed', 'fixed', 'fixed']);
});

test('a verification that contradicts its own "passed", or lists no gap for its failure, fails with a finding', async () => {
  for (const [status, more] of [
    ['passed', gaps('Dough rises')],
    ['passed', 'test_gate: failed\n'],
    ['gaps_found', ''],
  ]) {
    const { outcome, finding_ids } = await verify(bakery(), status, more);
    assert.deepEqual([outcome, finding_ids.length], ['fail', 1]);
  }
});

test('a verification without a clear status is refused with its line', async () => {
  const project = bakery();
  for (const status of ['pending', 'mostly', 'gaps_found\nstatus: passed']) {
    project.write(FILE, verificationText({ status }));
    assert.match((await project.fail(recordLine('verification'))).message, /line [45]: .*one "status"/);
  }
});

test("a passing verifier is asked about the plan checker's serious findings, and may close them", async () => {
  const project = bakery();
  const [id] = (await judge(project, [CRASH], {}, 'plan-check')).finding_ids;

  assert.match((await verify(project, 'passed')).next, new RegExp(id));
  assert.deepEqual(await statuses(project), ['open']);

  await verify(
    project,
    'passed',
    `resolutions:\n  - id: ${id}\n    status: resolved\n    evidence: The code refuses it\n`,
  );
  assert.deepEqual(await statuses(project), ['fixed']);
});

test('human checks are approved by a decision on each of them, and not by putting one off', async () => {
  const project = bakery();
  project.write(FILE, verificationText({ status: 'human_needed' }));
  assert.equal(approved(project), false);
  const [crust, crumb] = (
    await verify(project, 'human_needed', checks('Look at the crust', 'Look at the crumb'))
  ).finding_ids;

  await project.run(`findings dispose ${crust} --as decision --reason Golden`);
  await project.run(`findings dispose ${crumb} --as deferred --reason Tomorrow`);
  assert.equal(approved(project), false);
  await project.run(`findings dispose ${crumb} --as decision --reason Golden`);
  assert.equal(approved(project), true);

  project.edit(FILE, 'human_verification:\n', 'human_verification:\n  - test: Smell it\n');
  assert.equal(approved(project), false);
});

test('an approval outlives a second look at the same code, but not a change to it', async () => {
  const project = bakery().commitAll();
  await verify(project, 'human_needed');
  await project.run(APPROVE);
  await verify(project, 'human_needed');
  assert.equal(approved(project), true);

  project.editFile('src/dough.js', 'length', 'size');
  project.write(FILE, verificationText({ status: 'human_needed' }));
  assert.equal(approved(project), false);
  await verify(project, 'human_needed');
  assert.equal(approved(project), false);
});

test('a UAT approves once a test has passed and none is pending or wrong', async () => {
  const project = bakery();
  project.write(FILE, verificationText({ status: 'human_needed' }));
  const approvedBy = (...results: string[]) => {
    project.write(
      `${DOUGH}/01-UAT.md`,
      `## Tests\r\n${results.map((result, index) => `### ${index + 1}. Taste\r\nresult: ${result}\r\n`).join('')}`,
    );
    return approved(project);
  };

  assert.deepEqual([approvedBy('pass', 'skipped'), approvedBy('**PASSED**')], [true, true]);
  for (const results of [
    [],
    ['skipped'],
    ['pass', 'issue'],
    ['pass', '[pending]'],
    ['pass', 'blocked'],
    ['[pass/issue]'],
  ])
    assert.equal(approvedBy(...results), false, results.join());
});

test('a passed UAT stops approving when its checks are asked for again on changed code', async () => {
  const project = bakery().commitAll();
  const pass = 'uat record 1 --test 1 --result pass';
  await verify(project, 'human_needed');
  await project.run('uat start 1');
  await project.run(pass);

  project.editFile('src/dough.js', 'length', 'size');
  await verify(project, 'human_needed');
  assert.equal(approved(project), false);

  await project.run(pass);
  assert.equal(approved(project), true);
});

test('evidence keeps its commas, and a text that a colon cuts short is named', async () => {
  const project = bakery();
  const [id] = (await judge(project, [CRASH], {}, 'plan-check')).finding_ids;
  const resolving = (evidence: string) =>
    verify(project, 'passed', `resolutions:\n  - {id: ${id}, evidence: ${evidence}, status: resolved}\n`);

  assert.equal((await resolving('Ordered 0, 1 and 2 loaves, and all held')).warnings, undefined);
  assert.equal(
    (await project.run('findings list')).findings[0].reason,
    'Ordered 0, 1 and 2 loaves, and all held',
  );
  assert.match(
    (await resolving('Ran it, and it said: done')).warnings[0],
    /cut before "and it said".*quotes/,
  );
});

test('a text that YAML ends at a hash is named', async () => {
  const { warnings } = await verify(
    bakery(),
    'gaps_found',
    gaps('Order #12 is kept', '"Order #13 is kept"', 'It rises # later'),
  );
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /^Line \d+: a text was cut before "#12"/);
});

test('a UAT approves no check that came after it', async () => {
  const project = bakery();
  await verify(project, 'human_needed', checks('Look at the crust'));
  await project.run('uat start 1');
  const passAll = async () => {
    for (const { number } of (await project.run('uat status 1')).tests)
      await project.run(`uat record 1 --test ${number} --result pass`);
  };
  await passAll();
  assert.equal(approved(project), true);

  await verify(project, 'human_needed', checks('Taste the crumb'));
  assert.equal(approved(project), false);
  await passAll();
  assert.equal(approved(project), false);

  await project.run('uat start 1');
  await passAll();
  assert.equal(approved(project), true);
});

test('"none" is no gap', async () => {
  assert.equal((await verify(bakery(), 'passed', 'gaps: None.\n')).outcome, 'pass');
});
