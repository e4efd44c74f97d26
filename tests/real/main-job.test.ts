import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runMainJob } from './main-job';
import { textOf } from './support/player';
import { HOSTS } from './support/sandbox';
import { meeting } from './support/script';

const PHASE = '.planning/phases/01-settle-one-bill';
const opening = (context) => textOf(context.requests[0]);

for (const host of HOSTS) {
  test(`on ${host}, three commands take a phase from an idea to proved done`, async () => {
    const { box, started, planned, executed } = await runMainJob(host, { beforeClosing: meeting(2) });

    assert.match(
      opening(started.main),
      /# Starting a project[^]*a bill splitter|a bill splitter[^]*# Starting a project/,
    );
    assert.match(opening(planned.main), /# Planning a phase/);
    assert.match(opening(executed.main), /# Executing a phase/);
    const children = [started, planned, executed].flatMap((run) => run.children);
    const instructions = {
      'pan-roadmapper': 'Cut by what the user gains',
      'pan-planner': 'Work back from the goal',
      'pan-plan-checker': 'before any code is written',
      'pan-executor': 'You carry out one plan',
      'pan-reviewer': 'as a senior colleague would',
      'pan-verifier': 'Believe what you see the software do',
    };
    assert.deepEqual(
      children.map(({ agent }) => agent),
      [
        'pan-roadmapper',
        'pan-planner',
        'pan-plan-checker',
        'pan-executor',
        'pan-executor',
        'pan-reviewer',
        'pan-verifier',
      ],
    );
    for (const child of children)
      assert.ok(opening(child).includes(instructions[child.agent]), `${child.agent} lacks its instructions`);

    assert.match(JSON.parse(executed.main.answer).reason, /^Phase 1 is complete/);
    assert.match(
      box.read('.planning/roadmap.md'),
      /- \[x\] \*\*Phase 1:[^]*- \[x\] 01-01[^]*- \[x\] 01-02[^]*\| 2\/2 \| Complete \|/,
    );
    assert.match(
      box.read('.planning/requirements.md'),
      /\[x\] \*\*BILL-01[^]*\[x\] \*\*BILL-02[^]*\[ \] \*\*DEBT-01/,
    );
    // Both executors closed at the same moment, and neither one's bookkeeping was lost.
    assert.deepEqual(
      box
        .read('.planning/state.md')
        .match(/Phase 01 P0\d/g)
        .toSorted(),
      ['Phase 01 P01', 'Phase 01 P02'],
    );
    const committed = box.git('ls-files').split('\n');
    for (const file of ['01-01-summary.md', '01-02-summary.md', '01-review.md', '01-verification.md']) {
      assert.ok(committed.includes(`${PHASE}/${file}`), `${file} is not committed`);
    }
    assert.equal(box.git('status', '--porcelain', '.planning', 'src', 'test'), '');
    assert.equal((await box.exec(['node', 'src/cli.js', 'split', '10.00', '3'])).stdout, '3.34 3.33 3.33\n');
  });
}

if (HOSTS.includes('claude')) {
  test('on claude, a phase that breaks a test is refused although every agent says that it is done', async () => {
    const { box, executed } = await runMainJob('claude', { broken: true });

    const refusal = textOf(executed.main.requests.at(-1));
    assert.match(
      refusal,
      /"error": "phase_gate_refused"[^]*"code": "test_failed"[^]*no cent is lost to floating point/,
    );
    assert.match(box.read(`${PHASE}/01-verification.md`), /^status: passed$/m);
    assert.match(box.read('.planning/roadmap.md'), /- \[ \] \*\*Phase 1:/);
    assert.doesNotMatch(box.read('.planning/requirements.md'), /\[x\]/);
  });
}
