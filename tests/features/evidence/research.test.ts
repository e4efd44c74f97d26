import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bakery, DOUGH } from '../../support/judges';
import { emptyProject } from '../../support/project';

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const table = (header: string, ...rows: string[]) =>
  [header, header.replace(/[^|]+/g, '---'), ...rows].map((row) => `| ${row} |`).join('\n');
const claims = (...rows: string[]) =>
  `# Research\n\n## Claims\n\n${table('Claim | Type | Source | Checked', ...rows)}\n`;
const codes = (problems) => problems.map(({ code, line }) => `${code} ${line}`);

test('a claim needs a source that can be looked up and a real date', async () => {
  const project = bakery();
  const rows = [
    `Rye | api | docs/rye.md | ${daysAgo(0)}`,
    `Oat | api | n/a | ${daysAgo(0)}`,
    `Corn | api | Training data | ${daysAgo(0)}`,
    'Rice | api | a.md | 2026-02-30',
    `Spelt | api | a.md | ${daysAgo(-5)}`,
  ];
  project.write(`${DOUGH}/01-RESEARCH.md`, claims(...rows).replaceAll('\n', '\r\n'));

  const { exitCode, json } = await project.call('research lint 1');

  assert.deepEqual(
    [exitCode, codes(json.errors)],
    [1, ['no_source 8', 'no_source 9', 'no_date 10', 'no_date 11']],
  );
});

test('a claim goes stale after the window of its type, which is no error', async () => {
  const windows = {
    Versions: 30,
    price: 30,
    security: 30,
    API: 90,
    general: 180,
    hunch: 180,
    'best practice': 365,
  };
  const rows = Object.entries(windows).flatMap(([type, days]) =>
    [days, days + 1].map((age) => `Rye | ${type} | a.md | ${daysAgo(age)}`),
  );
  const project = emptyProject({ 'notes.md': claims(...rows) });

  const { ok, stale } = await project.run('research lint notes.md');

  assert.deepEqual(
    [ok, stale.map(({ age_days }) => age_days)],
    [true, Object.values(windows).map((days) => days + 1)],
  );
});

test('where there are no claims, the answer says that nothing was checked', async () => {
  const project = bakery();
  assert.deepEqual(codes((await project.run('research lint 1')).warnings), ['no_research 1']);
  project.write(`${DOUGH}/01-research.md`, '# Research\n');
  assert.equal((await project.run('research lint 1')).checked, false);
  assert.equal((await project.fail('research lint lost.md')).error, 'file_not_found');
});

const QUESTIONS =
  '# Questions\n\n1. Which oven takes a timer?\n   - It blocks baking\n2. How long does rye rise?\n3. Who sells boxes?\n';

async function check(questions: string, research: string, flags = '') {
  return (
    await emptyProject({ 'q.md': questions, 'r.md': research }).call(`research check q.md r.md ${flags}`)
  ).json;
}

test('every question needs an answer with a source, or an honest "unknown"', async () => {
  const research = table(
    '# | Question | Answer | Source',
    'Q1 | Timer | The big one | -',
    'Q2 | Rye | Unknown: no mill says | -',
    '4 | Prices | High | a.md',
  );

  const { ok, answered, errors, warnings } = await check(QUESTIONS, research);

  assert.deepEqual(
    [ok, answered, codes(errors), codes(warnings)],
    [false, 1, ['no_source 3', 'unanswered 6'], ['left_open 4', 'not_asked 5']],
  );
});

test('answers may be headings, or rows in another order and without numbers', async () => {
  const headings = '## Q1: Timer\nThe big one.\n## Q2: Rye\nA night.\n## Q3: Boxes\nThe mill.\n';
  const rows = table(
    'Question | Answer',
    'Who sells boxes? | The mill',
    'How long does the rye rise | A night',
    'Which oven takes a timer? | The big one',
  );

  for (const research of [headings, rows]) assert.deepEqual((await check(QUESTIONS, research)).answered, 3);
});

test('no questions, more than five, or a market table without sources fail', async () => {
  const answer = '## 1. Why?\nBecause.\n';
  assert.equal((await check('# Questions\n', answer)).errors[0].code, 'no_questions');
  assert.equal((await check('- Why?\n'.repeat(6), answer)).errors[0].code, 'too_many_questions');
  assert.deepEqual(codes((await check('- Why?\n', answer, '--market')).errors), ['no_market 1']);
  const market = `${answer}\n## Market\n\n${table('Product | Source', 'Breadbox | a.md', 'Loafly | none')}`;
  assert.deepEqual(codes((await check('- Why?\n', market, '--market')).errors), ['no_source 9']);
});
