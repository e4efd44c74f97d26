// What judges and people wrote about a phase: verdict blocks, reviews, acceptance tests and research.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeOf } from '../../src/planning/finding-terms';
import { readAnswers, readClaims, readQuestions } from '../../src/planning/research';
import { readBulletFindings } from '../../src/planning/review-bullets';
import { parseUat, uatTally } from '../../src/planning/uat';
import { uatStatus, withAnswer, withTests } from '../../src/planning/uat-edit';
import { readVerdictBlock } from '../../src/planning/verdict';
import { parseVerification } from '../../src/planning/verification';
import { readVerificationVerdict } from '../../src/planning/verification-verdict';
import { scanMarkdown } from '../../src/text/markdown';

const documentOf = (text: string) => ({ ...scanMarkdown(text), path: 'a.md' });
const verdictOf = (json: string) => readVerdictBlock(documentOf(`# R\n\`\`\`pan-verdict\n${json}\n\`\`\`\n`));

test('a verdict block that cannot be read is refused at the line of its fault', () => {
  for (const fault of [
    '"outcome": "maybe"',
    '"verdict": "ok"',
    '"issues": [1]',
    '"findings": {}',
    '"findings": [{}]',
    'x',
  ])
    assert.equal(verdictOf(`{\n"verdict": "pass",\n${fault}\n}`).line, 5, fault);
  assert.equal(verdictOf('{"verdict": "pass", "issues": []}').outcome, 'pass');
});

test("a finding's near-misses are read in their closest form, each with a warning", () => {
  const { outcome, findings, warnings } = verdictOf(
    '{"verdict": "pass", "outcome": "fail", "findings": [{"class": "risk", "severity": "nit", "description": "S", "file": "a.js", "line": 3}]}',
  );

  assert.equal(outcome, 'fail');
  assert.deepEqual(findings, [
    { class: 'risk', severity: 'low', where: 'a.js:3', summary: 'S', id: undefined },
  ]);
  assert.deepEqual(warnings, [
    '"verdict" and "outcome" disagree, so the worse counts: fail.',
    'The severity "nit" of finding 1 was read as "low".',
  ]);
  assert.deepEqual(verdictOf('{"verdict": "ok", "outcome": "pass"}').warnings, []);
});

test("a finding's place is read however it is written", () => {
  for (const where of ['./src/a.js:12-14', 'src\\a.js#L12', '`src/a.js` (line 12)'])
    assert.deepEqual(placeOf(where), { file: 'src/a.js', line: 12 });
  assert.deepEqual([placeOf('a.js').file, placeOf(null).file], ['a.js', undefined]);
});

test('whatever a verification says falls short is a finding, listed or not', () => {
  const found = (keys: string) =>
    readVerificationVerdict(parseVerification(documentOf(`---\n${keys}\n---\n`))).findings.map(
      (finding) => `${finding.class} ${finding.where}`,
    );

  assert.deepEqual(found('status: passed'), []);
  assert.deepEqual(found('status: gaps_found'), ['missing null']);
  assert.deepEqual(found('status: passed\ntest_gate: failed'), ['missing null']);
  assert.deepEqual(found('status: human_needed'), ['human null']);
  assert.deepEqual(found('status: passed\ngaps: [{truth: T, status: partial, artifacts: [a.js]}]'), [
    'partial a.js',
  ]);
});

test('a review in bullets has no findings only if it says so', () => {
  const count = (text: string) => readBulletFindings(scanMarkdown(text))?.length;

  assert.deepEqual(
    ['- [high] Burnt\n- **Low:** 0\n- [soon] x', '## Findings\n', 'No issues.', '## Findings\nHmm', ''].map(
      count,
    ),
    [1, 0, 0, undefined, undefined],
  );
});

const uatOf = (results: string[], gaps = '') =>
  parseUat(
    documentOf(
      `## 9. Intro\n\n## Tests\n${results.map((result, index) => `\n### ${index + 1}. T\nexpected: E\nresult: ${result}\n`).join('')}\n## Gaps\n${gaps}\n## 8. Notes\n`,
    ),
  );

test('acceptance takes one pass, every answer, and no issue or open gap', () => {
  for (const [results, gaps, status, accepted] of [
    [[], '', 'testing', false],
    [['pass', 'pass/issue'], '', 'testing', false],
    [['skipped'], '', 'complete', false],
    [['pass', 'issue'], '', 'complete', false],
    [['pass', 'skipped'], '', 'complete', true],
    [['pass'], '- truth: E\n', 'complete', false],
    [['pass'], '- truth: E\n  root_cause: R\n', 'diagnosed', false],
    [['pass'], '- truth: E\n  status: resolved\n', 'resolved', true],
  ] as const) {
    const uat = uatOf([...results], gaps);
    assert.deepEqual(
      [uatStatus(uat), uatTally(uat).accepted],
      [status, accepted],
      `${results.join()} ${gaps}`,
    );
  }
});

test("an issue opens a gap in the list's own indentation, a pass resolves it, and a skip leaves it", () => {
  const gapsAfter = (result: string, gaps: string) => {
    const uat = uatOf(['pending'], gaps);
    return withAnswer(uat, uat.tests[0], { result, reported: 'R' }).source.split(/## Gaps\n|\n## 8/)[1];
  };
  const gap = '- truth: E\n  status: failed\n  reason: "User reported: R"\n  test: 1\n';
  const other = '  - truth: E\n    test: 2\n';

  assert.equal(gapsAfter('issue', 'None yet.\n'), gap);
  assert.equal(gapsAfter('issue', other), other + gap.replace(/^(?=.)/gm, '  '));
  assert.equal(gapsAfter('pass', '- truth: E\n  status: failed\n'), '- truth: E\n  status: resolved\n');
  assert.equal(gapsAfter('skipped', gap), gap);
});

test('new acceptance tests are numbered on from the highest', () => {
  const added = { name: 'N', expected: 'E' };
  assert.deepEqual(
    withTests(uatOf(['pass', 'pass']), [added, added]).tests.map(({ number }) => number),
    [1, 2, 3, 4],
  );
});

test("research's questions are read from a table, headings or a list, each with its number and line", () => {
  const read = (body: string) =>
    readQuestions(scanMarkdown(`## 7. Before\n## Questions\n${body}\n## 8. After\n`)).map((one) =>
      Object.values(one).join(' '),
    );

  assert.deepEqual(read('| # | Question |\n|-|-|\n| 4 | Why? |'), ['5 4 Why?']);
  assert.deepEqual(read('### Q4: Why?'), ['3 4 Why?']);
  assert.deepEqual(read('- Why?\n- How?'), ['3 1 Why?', '4 2 How?']);
});

test('a table without a column for sources has no place for one, and only a table of claims gives claims', () => {
  const table = (titles: string) => scanMarkdown(`| ${titles} |\n|-|-|\n| a | b |\n`);

  assert.deepEqual(
    ['Answer | Source', 'Answer | Note'].map((titles) => readAnswers(table(titles))[0].source),
    ['b', undefined],
  );
  assert.deepEqual(
    [readClaims(table('Claim | Type'))[0].claim, readClaims(table('A | B'))],
    ['a', undefined],
  );
});
