import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playPhase } from '../../support/phase-story';
import { projectWith } from '../../support/project';

const TICKED = /- \[x\] \*\*Phase 1/;
const VERIFICATION = 'phases/01-dough/01-verification.md';
const executed = (verified?: string, workflow = {}) =>
  projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified }, 'Oven'], config: { workflow } });

test('a phase that passes the gate is ticked and committed', async () => {
  const project = await playPhase();
  const { next_phase, commit_hash, gate } = await project.run('phase complete 1');
  assert.match(project.read('roadmap.md'), TICKED);
  assert.deepEqual(
    [next_phase, commit_hash, gate.not_checked],
    ['02', project.git('rev-parse', '--short', 'HEAD'), []],
  );
  assert.equal(project.git('status', '--porcelain'), '');
});

test('what cannot be checked is listed, and does not refuse', async () => {
  const { gate } = await executed('passed').run('phase complete 1');
  assert.deepEqual(
    gate.not_checked.map(({ check }) => check),
    ['freshness', 'must_haves', 'tests', 'test_integrity', 'stubs'],
  );
});

for (const [status, code] of [
  [undefined, 'no_verification'],
  ['pending', 'no_verification'],
  ['gaps_found', 'verification_failed'],
  ['human_needed', 'human_needed_unapproved'],
  ['fine', 'verification_unreadable'],
  ['gaps_found\nstatus: passed', 'verification_unreadable'],
  ['passed\ngaps:\n  - truth: It rises\n    status: failed', 'verification_failed'],
]) {
  test(`a verification of ${JSON.stringify(status)} is refused as ${code}, and nothing changes`, async () => {
    const { error, reasons } = await executed(status).fail('phase complete 1');
    assert.deepEqual(
      [error, reasons.map((reason) => [reason.code, reason.file])],
      ['phase_gate_refused', [[code, `.planning/${VERIFICATION}`]]],
    );
  });
}

test('a serious finding refuses until it is disposed of, recorded or not', async () => {
  const project = executed('passed');
  const findings = [{ class: 'defect', severity: 'high', where: 'src/oven.js:4', summary: 'It never cools' }];
  const verdict = JSON.stringify({
    contract: '1.0',
    agent: 'pan-reviewer',
    phase: '01',
    verdict: 'NEEDS_FIXES',
    outcome: 'fail',
    findings,
  });
  const refusal = async () => (await project.fail('phase complete 1')).reasons[0];
  project.write('phases/01-dough/01-review.md', `\`\`\`pan-verdict\n${verdict.slice(0, -1)}\n\`\`\`\n`);
  assert.match((await refusal()).message, /cannot be read/);
  project.write('phases/01-dough/01-review.md', `\`\`\`pan-verdict\n${verdict}\n\`\`\`\n`);
  await project.run((await refusal()).remedy.split('pan-tools ')[1]);
  const { code, file, line, remedy } = await refusal();
  assert.deepEqual([code, file, line], ['open_findings', 'src/oven.js', 4]);
  await project.run(remedy.split('pan-tools ')[1]);
  await project.run('phase complete 1');
});

test('a phase without plans is refused', async () => {
  assert.equal((await executed('passed').fail('phase complete 2')).reasons[0].code, 'no_plans');
});

test('with the verifier off, no verification is needed, but a failed one still refuses', async () => {
  await executed(undefined, { verifier: false }).run('phase complete 1');
  await executed('gaps_found', { verifier: false }).fail('phase complete 1');
});

test('--force needs a reason, which becomes a decision', async () => {
  const project = executed('gaps_found');
  assert.equal((await project.fail('phase complete 1 --force')).error, 'usage');
  assert.equal((await project.run('phase complete 1 --force --reason "The oven is away"')).forced, true);
  assert.match(
    project.read('state.md'),
    /\[Phase 01\]: Completed past the gate with --force \(verification_failed\) — The oven is away/,
  );
});

test('in warn mode the reasons are given and the phase closes', async () => {
  const project = executed('gaps_found', { phase_gate: 'warn' });
  assert.equal((await project.run('phase complete 1')).gate.reasons[0].code, 'verification_failed');
  assert.match(project.read('roadmap.md'), TICKED);
});

for (const file of ['oven.js', `.planning/${VERIFICATION}`]) {
  test(`evidence is thrown away if ${file} changes while the tests run`, async () => {
    const project = executed('passed', { test_command: `echo >> ${file} && git --version` }).commitAll();
    const { json } = await project.call('phase complete 1');
    assert.deepEqual([json.error, json.file], ['evidence_outdated', file]);
    assert.doesNotMatch(project.read('roadmap.md'), TICKED);
  });
}

test('a preview runs no tests, and --no-commit commits nothing', async () => {
  const project = executed('passed', { test_command: 'touch ran.log' }).commitAll();
  assert.match((await project.run('phase complete 1 --dry-run')).diff, /\+- \[x\] \*\*Phase 1/);
  assert.equal(project.hasFile('ran.log'), false);
  await project.run('phase complete 1 --no-commit');
  assert.deepEqual([project.hasFile('ran.log'), project.git('rev-list', '--count', 'HEAD')], [true, '1']);
});

test("closing a phase leaves project.md's sentences, and its items of several blocks, as they are", async () => {
  const project = executed('passed');
  const validated = '### Validated\n\n- None are lost in a power cut\n';
  const active =
    '\n### Active\n\n- BAKE-01 prints\n  ```\n  a\n\n  b\n  ```\n- BAKE-01 rests\n\n  - Overnight\n';
  project.write('project.md', validated + active);
  await project.run('phase complete 1');
  assert.equal(
    project.read('project.md'),
    `${validated}- ✓ The bakery can rely on dough — Phase 1\n${active}`,
  );
});

test('completing a phase before one that it depends on says so', async () => {
  const project = projectWith({ phases: ['Dough', { name: 'Oven', plans: 1, done: 1, verified: 'passed' }] });

  const { exitCode, notes } = await project.call('phase complete 2');

  assert.deepEqual([exitCode, notes], [0, ['Phase 2 depends on phase 1, which is still open.']]);
});
