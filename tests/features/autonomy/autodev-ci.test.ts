import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bakery } from '../../support/night-work';
import { scratchFolder } from '../../support/scratch';
import { claudeResult, nightShift, prints } from '../../support/stand-in-hosts';

const READY = [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }];
const URL = 'https://example.invalid/bakery/pull/7';

// As the manual of `gh pr checks` has it: a bucket for each check, exit 1 for a failure, and 8 while pending.
const checks = (bucket: string, exit: number) =>
  `${prints([
    { name: 'lint', bucket: 'skipping' },
    { name: 'build', bucket, link: 'https://example.invalid/bakery/actions/runs/42/job/1' },
  ])}exit ${exit}`;
const CHECKS = {
  pass: checks('pass', 0),
  fail: checks('fail', 1),
  pending: checks('pending', 8),
  cancel: checks('cancel', 0),
  none: `echo "no checks reported on the 'night' branch" >&2; exit 1`,
  outage: 'echo "HTTP 502: Bad Gateway" >&2; exit 1',
};

/** `gh pr checks` gives the answers in turn, and then the last one for ever. */
async function withGitHub(...answers: (keyof typeof CHECKS)[]) {
  const remote = scratchFolder('remote');
  const calls: string[] = [];
  const shift = await nightShift(bakery(READY), ({ program, args }, before) => {
    const { project } = shift;
    if (program !== 'gh') {
      project.writeFile('src/fix.js', `exports.fix = ${before.length};\n`);
      project.commitAll('fix: satisfy the build');
      return claudeResult('Fixed.');
    }
    const call = args.slice(0, 2).join(' ');
    calls.push(call);
    if (call === 'pr create') return `echo ${URL}`;
    if (call === 'run view') return `echo "build of run ${args[2]}: Cannot find module ./Dough"`;
    if (call === 'pr checks') return CHECKS[answers.length > 1 ? answers.shift() : answers[0]];
    if (!calls.includes('pr create')) return `echo 'no pull requests found for branch "night"' >&2; exit 1`;
    // Just after it is opened, the pull request lags behind the push.
    const headRefOid =
      calls.at(-2) === 'pr create' ? '0'.repeat(40) : project.git('-C', remote, 'rev-parse', 'night');
    return prints({ state: 'OPEN', url: URL, headRefOid });
  });
  shift.project.git('init', '--bare', '-q', remote);
  shift.project.git('remote', 'add', 'origin', remote);
  shift.project.git('switch', '-qc', 'night');
  return { ...shift, calls, remote };
}

const outcomes = ({ ci }) => ci.map(({ outcome }) => outcome);

test('--ci pushes, waits out pending checks, and has a failure fixed from its log', async () => {
  const { project, run, starts, calls, remote } = await withGitHub('pending', 'fail', 'outage', 'pass');

  const answer = await run('--ci');

  assert.deepEqual([answer.status, outcomes(answer)], ['complete', ['failed', 'passed']]);
  assert.deepEqual(calls.slice(0, 5), ['pr view', 'pr create', 'pr view', 'pr view', 'pr checks']);
  assert.match(
    starts.find(({ role }) => role === 'fixer').prompt,
    /Failed: build[^]*run 42: Cannot find module/,
  );
  assert.equal(project.git('-C', remote, 'rev-parse', 'night'), project.git('rev-parse', 'HEAD'));
  assert.equal((await project.run('autodev replay')).matches, true);
});

test('--ci never moves the main branch, whatever it is called and whichever the branch follows', async () => {
  const { project, run, remote } = await withGitHub('pass');
  project.git('push', '-q', '--set-upstream', 'origin', 'night:trunk');
  project.git('-C', remote, 'symbolic-ref', 'HEAD', 'refs/heads/trunk');
  project.git('config', 'push.default', 'upstream');
  const trunk = project.git('rev-parse', 'HEAD');
  project.git('switch', '-qc', 'trunk');

  assert.match((await run('--ci --ci-wait 5s')).message, /must not be trunk/);
  project.git('switch', '-qC', 'night');
  assert.equal((await run('--ci --ci-wait 5s')).status, 'complete');

  assert.equal(project.git('-C', remote, 'rev-parse', 'trunk'), trunk);
});

test('fix rounds run out, and a resume does not bring them back', async () => {
  const { run, autodev, roles } = await withGitHub('fail');

  assert.equal((await run('--ci --ci-rounds 1')).stop_reason, 'ci_failed');
  assert.equal((await autodev('resume')).stop_reason, 'ci_failed');
  assert.deepEqual(roles(), ['fixer']);
});

test('checks that never end, are cancelled or do not exist are never taken for a pass', async () => {
  const pending = await withGitHub('pending');
  assert.equal((await pending.run('--ci-wait 0.5s --ci')).stop_reason, 'ci_unavailable');

  const cancelled = await withGitHub('cancel');
  assert.match((await cancelled.run('--ci')).detail, /Cancelled: build/);
});

test('a pull request without checks is reported as unchecked', async () => {
  const { project, run } = await withGitHub('none');

  assert.deepEqual(outcomes(await run('--ci --ci-wait 8s')), ['no_checks']);
  assert.match(await project.run('autodev report --raw'), /CI did not check phase 1/);
});

test('--ci refuses the main branch, a signed-out gh and a missing remote before it starts', async () => {
  const { project } = await withGitHub('pass');
  const refusal = async (env = {}) =>
    (await project.fail('autodev run --hosts claude --ci', { env })).message;

  assert.match(await refusal({ SIGNED_OUT: 'gh' }), /not signed in/);
  project.git('switch', '-q', 'main');
  assert.match(await refusal(), /must not be main/);
  project.git('remote', 'remove', 'origin');
  assert.match(await refusal(), /there is none/);
});

test("--ci local runs the project's own script, and sees through a fix that drops a test", async () => {
  const TEST = "test('the oven is hot', () => {\n  assert.equal(heat(), 220);\n});\n";
  const shift = await nightShift(bakery([{ name: 'Dough', plans: 1 }]), ({ role }, before) => {
    if (role !== 'fixer') return undefined;
    const isFirst = before.at(-1).role !== 'fixer';
    shift.project.writeFile('test/oven.test.js', isFirst ? TEST.replace('test(', 'test.skip(') : TEST);
    shift.project.writeFile('lint.ok', 'yes\n');
    shift.project.commitAll('fix: lint');
    return claudeResult('Fixed.');
  });
  shift.project.writeFile('package.json', JSON.stringify({ scripts: { 'ci:local': 'cat lint.ok' } }));
  shift.project.writeFile('test/oven.test.js', TEST);
  shift.project.commitAll();

  const answer = await shift.run('--ci local');

  assert.deepEqual([answer.status, outcomes(answer)], ['complete', ['failed', 'failed', 'passed']]);
  assert.match(answer.ci[0].detail, /npm run ci:local[^]*lint\.ok/);
  assert.match(answer.ci[1].detail, /weakened[^]*oven\.test\.js/);
});
