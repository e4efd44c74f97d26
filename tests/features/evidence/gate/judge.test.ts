// The gate's decision on evidence that is given, not gathered. gate.test.ts plays whole phases.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gateChecks } from '../../../../src/features/evidence/gate/as-checks';
import { judge } from '../../../../src/features/evidence/gate/judge';
import { readPapers } from '../../../../src/features/evidence/gate/papers';
import { gateView } from '../../../../src/features/evidence/gate/report';
import { reportOf } from '../../../../src/features/evidence/testing/formats/report';
import { judgeRun } from '../../../../src/features/evidence/testing/judge-run';
import { requirePhase } from '../../../../src/planning/phases';
import { renderView } from '../../../../src/text/view';
import { PLAN, VERIFICATION } from '../../../support/phase-story';
import { projectWith } from '../../../support/project';

const PLACE = { file: 'src/a.js', line: 3, message: 'It is wrong.' };
const HARMLESS = { added: [], violations: [], warnings: [], unread: [], selection: { narrowed: [] } };

function papersAfter(change = (_project) => undefined) {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  change(project);
  const tree = project.tree();
  return readPapers(tree, requirePhase(tree, '1'));
}

function runOf(outcomes: Record<string, string>) {
  const cases = Object.entries(outcomes).map(([name, outcome]) => ({ file: 'a.test.js', name, outcome }));
  return { command: 'npm test', report: reportOf(cases) };
}

const testsOf = (run, before?) => ({ command: run?.command, run, before, ...judgeRun(run, before?.failing) });

/** Evidence that holds in every way but those given. */
function verdictOn(evidence = {}, papers = papersAfter(), settings = {}) {
  const code = {
    hasGit: true,
    configPath: 'config.json',
    freshness: { state: 'fresh' },
    promises: { artifacts: [{}], links: [{ checked: true }], broken: [], unchecked: [] },
    tests: testsOf(runOf({ loaf: 'passed' })),
    integrity: HARMLESS,
    leftOut: [],
    stubs: { scanned: 2, stubs: [] },
    ...evidence,
  };
  return judge(papers, code, { mode: 'enforce', needsVerification: true, mutationFloor: 0.5, ...settings });
}

const messages = ({ reasons }) => reasons.map(({ message }) => message);
const unchecked = ({ not_checked }) => not_checked.map(({ check, reason }) => `${check}: ${reason}`);

test('evidence that holds gives a fact for each check, and nothing else', () => {
  const { ok, facts, ...rest } = verdictOn();
  assert.deepEqual([ok, rest.reasons, rest.not_checked, rest.warnings], [true, [], [], []]);
  assert.deepEqual(facts, {
    plans: '1 of 1 have a summary',
    requirements: '1 of 1 claimed by a plan',
    verification: 'passed',
    freshness: 'the code is as it was verified',
    must_haves: '2 of 2 hold',
    tests: '1 passed',
    test_integrity: 'no test was harmed',
    stubs: '0 added, in 2 changed files',
    findings: '0 critical or high open',
  });
});

test('older failures are counted apart from new ones, and doubted if only the baseline file names them', () => {
  const run = runOf({ loaf: 'passed', dozen: 'failed', roll: 'failed' });
  const newly = verdictOn({ tests: testsOf(run, { failing: ['a.test.js > dozen'] }) });
  assert.equal(newly.facts.tests, '1 passed, 1 newly failing, 1 older failure');
  assert.equal(newly.reasons[0].file, 'a.test.js');

  const failing = ['a.test.js > dozen', 'a.test.js > roll'];
  assert.match(unchecked(verdictOn({ tests: testsOf(run, { failing }) })).join(), /baseline file's word/);
  assert.deepEqual(unchecked(verdictOn({ tests: testsOf(run, { failing, report: run.report }) })), []);
});

test('a run that is missing or unreadable refuses only if tests ran when the phase began', () => {
  const [silent, before] = [{ command: 'make' }, { command: 'npm test', ran: 2, failing: [] }];
  for (const [tests, failed, doubt] of [
    [testsOf(undefined), [], /no test command was found/],
    [{ ...testsOf(undefined, before), command: 'npm test' }, [], /a preview runs no tests/],
    [testsOf(undefined, before), ['tests'], /^$/],
    [testsOf(silent), [], /in no known format/],
    [testsOf(silent, before), ['test_integrity'], /in no known format/],
  ] as const) {
    const verdict = verdictOn({ tests });
    assert.deepEqual(verdict.failed_checks, failed);
    assert.match(unchecked(verdict).join(), doubt);
  }
});

test('a narrowed command refuses, unless both runs name their tests and none was left out', () => {
  const run = runOf({ loaf: 'passed' });
  const integrity = { ...HARMLESS, selection: { narrowed: [{ kind: 'command_narrowed', ...PLACE }] } };
  const factWith = (before, leftOut = []) =>
    verdictOn({ integrity, leftOut, tests: testsOf(run, before) }).facts.test_integrity;

  assert.equal(factWith(run), 'no test was harmed');
  assert.equal(factWith(undefined), '1 violation');
  assert.equal(factWith(run, [{ kind: 'test_not_run', test: 'roll', ...PLACE }]), '2 violations');
});

test('a deleted test is not reported again as one that no longer runs', () => {
  const [deleted, other] = ['roll', 'bun'].map((title) => ({ kind: 'test_deleted', test: title, ...PLACE }));
  const integrity = { ...HARMLESS, violations: [deleted], unread: ['a.rb'] };
  const verdict = verdictOn({ integrity, leftOut: [deleted, other] });

  assert.equal(verdict.reasons.length, 2);
  assert.match(unchecked(verdict).join(), /a\.rb are in a language that is not read/);
});

test('only promises that could be checked are counted', () => {
  const promised = (artifacts, broken, rest) =>
    verdictOn({ promises: { artifacts, links: [{ checked: false }], broken, unchecked: rest } });

  assert.equal(promised([{}, {}, {}], [PLACE], ['a', 'b', 'c']).facts.must_haves, '2 of 3 hold');
  assert.equal(promised([], [], ['a link']).facts.must_haves, 'not checked');
  assert.match(unchecked(promised([], [], [])).join(), /no plan promises/);
});

test('a stale verification names the files that changed, where they are known', () => {
  const stale = (changedSince) => messages(verdictOn({ freshness: { state: 'stale', changedSince } }));

  assert.deepEqual(stale('abcdefg'.split('')), [
    'The code changed after it was verified: a; b; c; d; e; and 2 more.',
  ]);
  assert.deepEqual(stale([]), ['The code changed after it was verified.']);
});

test('a verification refuses for the gaps that are open, whatever its status says', () => {
  const gaps = 'gaps:\n  - truth: Mix\n    status: failed\n  - truth: Knead\n    status: resolved';
  const saying = (status: string) =>
    messages(
      verdictOn(
        {},
        papersAfter((project) => project.edit(VERIFICATION, 'passed', status)),
      ),
    );

  assert.deepEqual(saying(`passed\n${gaps}`), ['The verification says passed, yet lists open gaps: Mix.']);
  assert.deepEqual(saying(`gaps_found\n${gaps}`), ['The verification found gaps: Mix.']);
  assert.deepEqual(saying('gaps_found'), ['The verification found gaps.']);
  assert.deepEqual(saying('pending'), ['The verification is still pending.']);
});

test("an unclaimed requirement refuses at the phase's heading, unless no plan has the key at all", () => {
  const withKey = (line: string) =>
    verdictOn(
      {},
      papersAfter((project) => project.edit(PLAN, 'requirements: [BAKE-01]\n', line)),
    );

  const { facts, reasons } = withKey('requirements: []\n');
  assert.equal(facts.requirements, '0 of 1 claimed by a plan');
  assert.deepEqual([reasons[0].file, reasons[0].line], ['.planning/roadmap.md', 9]);
  assert.deepEqual(unchecked(withKey('')), ['requirements: no plan has a "requirements" key']);
});

test('a summary of frontmatter alone, or of text alone, counts as one', () => {
  for (const text of ['---\nplan: 01\n---\n', 'Done.\n']) {
    const papers = papersAfter((project) => project.write(PLAN.replace('plan', 'summary'), text));
    assert.deepEqual(messages(verdictOn({}, papers)), []);
  }
});

test('open findings, unrecorded reviews and unreadable lines are all counted, each at its own place', () => {
  const papers = {
    ...papersAfter(),
    blocking: [{ id: 'f1', severity: 'high', summary: 'Burnt', where: 'src/a.js:7', line: 2 }],
    unrecorded: [{ ...PLACE, remedy: 'Record it.' }],
    ledger: { path: 'findings.jsonl', malformed: [{ file: 'findings.jsonl', line: 5, problem: 'torn' }] },
  };
  const { facts, reasons } = verdictOn({}, papers);

  assert.equal(facts.findings, '2 critical or high open, 1 line unreadable');
  assert.deepEqual(
    reasons.map(({ line }) => line),
    [7, 3, 5],
  );
});

test('faults that no test caught refuse below the floor, and are warnings at it', () => {
  const survivors = [{ ...PLACE, from: '+', to: '-' }];
  const scored = (score) => verdictOn({ mutation: { score, killed: 1, survived: 1, survivors } });

  assert.deepEqual([scored(0.49).failed_checks, scored(0.5).warnings.length], [['mutation'], 1]);
  assert.deepEqual([scored(0.5).ok, scored(0.5).facts.mutation], [true, '1 of 2 faults caught']);
  assert.equal(scored(null).facts.mutation, 'not checked');
});

const stubs = (count: number) => ({
  scanned: 1,
  stubs: [
    ...Array.from({ length: count }, () => ({ ...PLACE, severity: 'high', text: 'throw' })),
    { ...PLACE, severity: 'low', marker: 'todo', text: 'TODO' },
  ],
});

test('at most ten reasons of a check are listed, and its fact says so', () => {
  const { facts, reasons } = verdictOn({ stubs: stubs(11) });
  assert.deepEqual(
    [reasons.length, facts.stubs],
    [10, '11 added, in 1 changed file (the first 10 are listed)'],
  );
});

test('a person sees each check marked, and a remedy once after the reasons that share it', () => {
  const shown = (mode: string) =>
    renderView(gateView(verdictOn({ stubs: stubs(2), integrity: undefined }, undefined, { mode })));

  assert.match(shown('enforce'), /^refuse\n[^]*ok +tests .*\n +- +test integrity .*\n +FAIL +stubs/);
  assert.match(
    shown('enforce'),
    /Phase 01 is not done:\n(?:.*a stub: throw\n){2} +-> Write .*\n\nWorth a look:\n.*TODO/,
  );
  assert.match(shown('warn'), /^pass\n[^]*Would refuse/);
});

test('in a report, a reason is an error of its own check, unless it is waived or the gate only warns', () => {
  const verdict = verdictOn({ stubs: stubs(1), integrity: undefined });
  const found = (checks) =>
    checks.flatMap(({ name, findings }) => findings.map(({ severity }) => `${name}: ${severity}`));

  assert.deepEqual(found(gateChecks(verdict)), ['stubs: error', 'worth a look: warning']);
  assert.equal(found(gateChecks(verdict, ['stubs_found']))[0], 'stubs: warning');
  assert.equal(found(gateChecks({ ...verdict, mode: 'warn' }))[0], 'stubs: warning');
  for (const isUnchecked of [(check) => check.skipped, (check) => check.unchecked?.length])
    assert.deepEqual(
      gateChecks(verdict)
        .filter(isUnchecked)
        .map(({ name }) => name),
      ['test integrity'],
    );
});

test('an older failure is followed to a new title or file, and excuses no other test', () => {
  const moved = [
    { from: { file: 'test/old.test.js', title: 'dozen' }, to: { file: 'test/a.test.js', title: 'twelve' } },
  ];
  const run = runOf({ loaf: 'passed', roll: 'failed', twelve: 'failed' });
  const regressions = (...before: string[]) => judgeRun(run, before, moved).regressions.length;

  assert.deepEqual(judgeRun(run, ['old.test.js > dozen'], moved).preexisting, ['a.test.js > twelve']);
  assert.deepEqual(
    [regressions('dozen'), regressions('other.test.js > dozen'), regressions('bun')],
    [1, 2, 2],
  );
  assert.equal(
    judgeRun(runOf({ roll: 'failed' }), ['a.test.js > roll']).problem,
    '"npm test" passed no test.',
  );
});
