import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  bakery,
  CRASH,
  DOUGH,
  judge,
  NAMING,
  recordLine,
  reportText,
  resolved,
  standingOf,
  statuses,
} from '../../../support/judges';

const REVIEW = `${DOUGH}/01-review.md`;
const block = (json: string) => `# Review\n\n\`\`\`pan-verdict\n${json}\n\`\`\`\n`;

test('recording a report enters its findings, and commits it with the ledger and nothing else', async () => {
  const project = bakery().commitAll();
  project.writeFile('notes.txt', 'mine');

  const answer = await judge(project, [NAMING, CRASH]);

  assert.deepEqual(
    [answer.recorded, answer.verdict, answer.outcome, answer.attempt],
    [true, 'NEEDS_FIXES', 'fail', 1],
  );
  assert.match(answer.verdict_id, /^v_[\da-f]{10}$/);
  assert.match(answer.finding_ids.join(), /^f_[\da-f]{10},f_[\da-f]{10}$/);
  assert.equal(project.git('status', '--porcelain'), '?? notes.txt');
  const rows = project
    .read('findings.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    rows.map(({ v, kind }) => `${v} ${kind}`),
    ['1 finding', '1 finding', '1 verdict'],
  );
  assert.deepEqual(rows[2].by_severity, { high: 1, low: 1 });
});

test('the same report again is a duplicate, however it was saved', async () => {
  const project = bakery();
  const first = await judge(project, [CRASH]);
  const ledger = project.read('findings.jsonl');
  project.write(REVIEW, `\uFEFF${project.read(REVIEW).replaceAll('\n', '\r\n')}\r\n`);

  const again = await project.run(recordLine());

  assert.deepEqual(
    [again.recorded, again.duplicate, again.verdict_id, again.next],
    [false, true, first.verdict_id, undefined],
  );
  assert.equal(project.read('findings.jsonl'), ledger);
});

test('old words on changed code are no fresh look, until the judge says what it looked at', async () => {
  const project = bakery().commitAll();
  await judge(project, []);
  project.writeFile('README.md', 'Only a document.\n');
  assert.equal(standingOf(project, 'pan-reviewer').coversCode(), true);
  project.editFile('src/dough.js', 'length', 'size');

  const replayed = await project.run(recordLine());
  assert.deepEqual([replayed.recorded, replayed.outdated], [false, true]);
  assert.match(replayed.next, /--rechecked/);
  assert.equal(standingOf(project, 'pan-reviewer').coversCode(), false);

  const rechecked = await project.run(`${recordLine()} --rechecked "Read the change to knead"`);
  assert.deepEqual([rechecked.recorded, rechecked.attempt], [true, 2]);
  assert.equal(standingOf(project, 'pan-reviewer').coversCode(), true);
});

test('an earlier pass cannot be played again over a later failure', async () => {
  const project = bakery();
  await judge(project, []);
  const pass = project.read(REVIEW);
  await judge(project, [CRASH]);
  project.write(REVIEW, pass);

  assert.equal((await project.run(recordLine())).outdated, true);
  assert.equal(standingOf(project, 'pan-reviewer').outcome, 'fail');
});

test('a plan check covers the text of the plans, not their line endings', async () => {
  const project = bakery();
  const plan = `${DOUGH}/01-01-plan.md`;
  assert.equal(standingOf(project, 'pan-plan-checker').report, 'absent');
  await judge(project, [], {}, 'plan-check');

  project.write(plan, project.read(plan).replaceAll('\n', '\r\n'));
  assert.equal(standingOf(project, 'pan-plan-checker').coversPlans, true);
  project.edit(plan, 'Write it', 'Skip it');
  assert.equal(standingOf(project, 'pan-plan-checker').coversPlans, false);
});

test('a standing tells an unreadable report from an unrecorded one, and counts failures in a row', async () => {
  const project = bakery();
  await judge(project, [NAMING]);
  await judge(project, []);
  await judge(project, [CRASH]);
  await judge(project, [CRASH]);
  const standing = standingOf(project, 'pan-reviewer');
  assert.deepEqual([standing.report, standing.failures], ['recorded', 2]);
  assert.deepEqual(
    standing.open.map(({ severity }) => severity),
    ['high', 'low'],
  );

  project.write(REVIEW, reportText([]));
  assert.equal(standingOf(project, 'pan-reviewer').report, 'unrecorded');
  project.write(REVIEW, block('{\n"outcome": "fine"}'));
  assert.match(standingOf(project, 'pan-reviewer').problem, /01-review\.md, line 5: "outcome" must be/);
});

test('a finding keeps its id when its line moves or its wording changes', async () => {
  const project = bakery();
  const { finding_ids: first } = await judge(project, [CRASH]);

  const moved = await judge(project, [{ ...CRASH, where: './src/dough.js:40' }]);
  const reworded = await judge(project, [
    { ...CRASH, summary: 'The mixer crashed on an empty order' },
    { ...CRASH, summary: 'A huge order overflows the bowl' },
  ]);

  assert.deepEqual(moved.finding_ids, first);
  assert.equal(reworded.finding_ids[0], first[0]);
  assert.deepEqual(await statuses(project), ['open', 'open']);
});

test('silence closes nothing; an answer with evidence does, and is no further attempt', async () => {
  const project = bakery();
  const [id] = (await judge(project, [CRASH])).finding_ids;

  const silent = await judge(project, []);
  assert.deepEqual(silent.unaddressed, [id]);
  assert.match(silent.next, new RegExp(`${id}.*resolutions`));
  assert.deepEqual(await statuses(project), ['open']);

  const answered = await judge(project, [], resolved(id));
  assert.deepEqual([answered.closed, answered.attempt], [[id], 2]);
  assert.deepEqual(await statuses(project), ['fixed']);

  await judge(project, [CRASH]);
  assert.deepEqual(await statuses(project), ['open']);
});

test("a finding stays open without evidence, when it is also repeated, or when it is not that judge's", async () => {
  const project = bakery();
  const [id] = (await judge(project, [CRASH])).finding_ids;

  const answers = [
    await judge(project, [], { resolutions: [{ id, status: 'resolved' }] }),
    await judge(project, [CRASH], resolved(id)),
    await judge(project, [], resolved(id), 'plan-check'),
  ];

  for (const { warnings } of answers) assert.match(warnings.join(), /stays open/);
  assert.deepEqual(await statuses(project), ['open']);
});

test('a pass that lists a serious finding is a failure, unless that finding was accepted', async () => {
  const project = bakery();
  const passing = { verdict: 'PASS', outcome: 'pass' };
  const lowered = await judge(project, [CRASH], passing);
  assert.equal(lowered.outcome, 'fail');

  await project.run(`findings dispose ${lowered.finding_ids[0]} --as deferred --reason Later`);
  assert.equal((await judge(project, [CRASH], passing)).outcome, 'pass');

  const worse = await judge(project, [{ ...CRASH, severity: 'critical' }], passing);
  assert.deepEqual([worse.outcome, worse.reopened], ['fail', lowered.finding_ids]);
});

test('near-misses are read in their closest form, and an unknown severity as serious', async () => {
  const project = bakery();
  const findings = [
    { class: 'bug', severity: 'Blocker', file: 'src/dough.js', line: 3, description: 'Burns' },
    { class: 'quality', severity: 'spicy', summary: 'Too hot' },
  ];

  const { warnings, outcome } = await judge(project, findings, { verdict: 'NEEDS FIXES', outcome: 'pass' });

  const listed = (await project.run('findings list')).findings;
  assert.deepEqual(
    listed.map((one) => [one.class, one.severity, one.where]),
    [
      ['defect', 'critical', 'src/dough.js:3'],
      ['quality', 'high', null],
    ],
  );
  assert.deepEqual([outcome, warnings.length], ['fail', 4]);
});

test('a malformed report is refused with its line, and nothing is recorded', async () => {
  const project = bakery();
  const cases: [string, RegExp][] = [
    ['# Review\n\nAll fine.\n', /line 3: the report does not end with a fenced pan-verdict block/],
    ['# Review\n\n```pan-verdict\n{"outcome": "pass"}\n', /line 3: .*never closed/],
    [block('{"outcome": "pass",\n"findings": [oops]}'), /line 5: .*not JSON/],
    [block('[]'), /one JSON object/],
    [block('{"outcome": "fail",\n"outcome": "pass"}'), /line 5: "outcome" is given twice/],
    [block('{"contract": "2.0", "outcome": "pass"}'), /"contract" must be/],
    [block('{"outcome": "pass", "issues": [{"summary": "Lost"}]}'), /"findings" must be the list/],
    [block('{"outcome": "fail", "findings": [\n{"severity": "high"}]}'), /line 5: finding 1 must be/],
    [`${reportText([])}\n${block('{')}`, /not JSON/],
  ];
  for (const [text, message] of cases) {
    project.write(REVIEW, text);
    assert.match((await project.fail(recordLine())).message, message);
  }
  project.write(REVIEW, reportText([], { phase: '02' }));
  assert.equal((await project.fail(recordLine())).error, 'phase_mismatch');
});

test('a report may come on standard input, if it or the call names its judge', async () => {
  const project = bakery();
  const stdin = reportText([CRASH]);

  assert.equal((await project.fail('findings record --phase 1 --stdin', { stdin })).error, 'agent_unknown');
  assert.equal(
    await project.run('findings record --phase 1 --stdin --agent reviewer --raw', { stdin }),
    'NEEDS_FIXES',
  );
  assert.deepEqual(await statuses(project, '--agent pan-reviewer'), ['open']);
  assert.match((await project.fail('findings record --phase 1')).message, /one of --file/);
});

test('a dry run shows the rows and writes nothing', async () => {
  const project = bakery();
  project.write(REVIEW, reportText([CRASH]));

  assert.match((await project.run(`${recordLine()} --dry-run`)).diff, /\+.*"kind":"verdict"/);
  assert.equal(project.has('findings.jsonl'), false);
});
