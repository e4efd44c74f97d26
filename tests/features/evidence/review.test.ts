import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  bakery,
  CRASH,
  DOUGH,
  judge,
  NAMING,
  reportText,
  resolved,
  statuses,
  verify,
} from '../../support/judges';

const LEAK = {
  class: 'risk',
  severity: 'medium',
  where: 'src/till.js:9',
  summary: 'Card numbers reach the log',
};

test("a review's scope is what changed since the phase began, with what it was meant to do", async () => {
  const project = bakery();
  project.writeFile('src/old.js', 'old\n');
  project.edit(
    `${DOUGH}/01-01-plan.md`,
    '<tasks>',
    '## Review Focus\n\n- An empty order (Task 1)\n\n<tasks>\n- Not a focus',
  );
  project.edit(
    `${DOUGH}/01-01-summary.md`,
    'tags:',
    'key-files:\n  modified:\n    - src/dough.js (the mixer)\ntags:',
  );
  assert.deepEqual(await project.run('review scope 1 --raw'), 'src/dough.js');
  project.commitAll();
  project.editFile('src/dough.js', 'length', 'size');
  project.removeFile('src/old.js');
  project.commitAll('feat(01-01): knead');
  project.writeFile('src/extra.js', 'extra\n');
  project.writeFile('yarn.lock', 'lock\n');

  const { base, files, deleted, unlisted, excluded, intent } = await project.run('review scope 1');

  assert.equal(base, project.git('rev-parse', 'HEAD~'));
  assert.deepEqual(
    [files, deleted, unlisted, excluded],
    [['src/dough.js', 'src/extra.js'], ['src/old.js'], ['src/extra.js'], ['yarn.lock']],
  );
  assert.deepEqual(intent.requirements, [{ id: 'BAKE-01', text: 'A baker can use dough' }]);
  assert.deepEqual(intent.plans[0].review_focus, ['An empty order (Task 1)']);
});

test("a closed phase's scope leaves out the files that only later work touched", async () => {
  const project = bakery().commitAll();
  project.writeFile('src/unlisted.js', 'knead\n');
  project.commitAll('feat(01-01): knead');
  await verify(project, 'passed');
  await project.run('phase complete 1');
  project.writeFile('src/oven.js', 'heat\n');
  project.commitAll('feat(02-01): heat');

  assert.deepEqual((await project.run('review scope 1')).files, ['src/unlisted.js']);
  const brief = await project.run('brief reviewer 1');
  assert.match(brief, /later work too.*\n- src\/unlisted\.js/);
  assert.doesNotMatch(brief, /src\/oven\.js/);
});

test('whoever mends a finding reads the report of the judge that made it', async () => {
  const project = bakery();
  await judge(project, []);
  await judge(project, [CRASH], { agent: 'pan-hardener' }, 'hardening');

  const brief = await project.run('brief executor 1');

  assert.match(brief, /reasoning of pan-hardener \(.*01-hardening\.md\)/);
  assert.doesNotMatch(brief, /01-review\.md/);
});

function withPasses(project, ...passes: string[]) {
  passes.forEach((text, index) => project.writeFile(`${index}.md`, text));
  return `review vote ${passes.map((_, index) => `${index}.md`).join(' ')}`;
}

test('a finding survives a vote only with a quorum, whatever words each pass used', async () => {
  const project = bakery();
  const vote = withPasses(
    project,
    reportText([{ ...CRASH, severity: 'critical' }, LEAK, { ...LEAK, where: 'src/till.js:10' }]),
    reportText([{ ...CRASH, where: 'src/dough.js:3', summary: 'knead throws on an order that is empty' }]),
    reportText([{ ...CRASH, severity: 'low' }, NAMING]),
  );

  const { verdict, quorum, findings, dropped } = await project.run(vote);

  assert.deepEqual([verdict, quorum], ['NEEDS_FIXES', 2]);
  assert.deepEqual(
    findings.map(({ severity, votes }) => [severity, votes]),
    [['high', 3]],
  );
  assert.deepEqual(
    dropped.map(({ votes }) => votes),
    [1, 1, 1],
  );
  assert.equal((await project.run(`${vote} --quorum 1`)).findings.length, 4);
});

test("a vote can become the phase's review, and resolves a finding only by a quorum", async () => {
  const project = bakery();
  const [crash, leak] = (await judge(project, [CRASH, LEAK])).finding_ids;
  const vote = withPasses(
    project,
    reportText([], resolved(crash)),
    reportText([], resolved(crash)),
    reportText([], resolved(leak)),
  );

  const { file, outcome, closed } = await project.run(`${vote} --phase 1`);

  assert.deepEqual([file, outcome, closed], [`.planning/${DOUGH}/01-review.md`, 'pass', [crash]]);
  assert.deepEqual(await statuses(project), ['fixed', 'open']);
  assert.equal((await project.run(`${vote} --phase 1`)).duplicate, true);
});

test('a vote refuses a pass that it cannot read, a report named twice and an impossible quorum', async () => {
  const project = bakery();
  const vote = withPasses(project, reportText([]), 'Looks fine.\n');

  assert.match((await project.fail(vote)).message, /1\.md, line 1/);
  assert.match((await project.fail('review vote 0.md 0.md')).message, /different reports/);
  assert.match((await project.fail(`${vote} --quorum 3`)).message, /quorum of 3/);
});

test('the worst open finding sets the verdict of a deep review', async () => {
  const ladder = {
    critical: 'block',
    high: 'review_required',
    medium: 'fix_before_merge',
    low: 'ok_with_minor',
    info: 'ok',
  };
  const project = bakery();
  for (const [severity, verdict] of Object.entries(ladder)) {
    project.writeFile('security.md', reportText([{ ...LEAK, severity }]));
    const answer = await project.run('review-deep analyze 1 --hardener-file security.md');
    assert.deepEqual(
      [answer.verdict, answer.coverage.missing, answer.coverage.unrecorded],
      [verdict, ['reviewer', 'meta'], ['security.md']],
    );
  }
});

test('a merge joins what two judges both found, shows their conflicts, and leaves out what is settled', async () => {
  const project = bakery();
  assert.equal((await project.fail('review-deep merge 1')).error, 'no_reviews');
  const [crash] = (await judge(project, [CRASH, LEAK])).finding_ids;
  await judge(
    project,
    [{ ...LEAK, severity: 'critical', summary: 'The log holds whole card numbers' }],
    {},
    'hardening',
  );
  assert.match(
    await project.run('brief meta-reviewer 1'),
    new RegExp(`${crash}[^]*whole card numbers[^]*01-meta-review\\.md`),
  );
  await judge(project, [], { disputes: [{ id: crash, reason: 'The till | refuses it' }] }, 'meta-review');

  const merged = await project.run('review-deep merge 1');
  await project.run('review-deep merge 1');

  assert.deepEqual([merged.verdict, merged.file], ['block', '.planning/reviews/01/deep-review.md']);
  assert.deepEqual(
    merged.findings.map(({ sources }) => sources),
    [['hardener', 'reviewer'], ['reviewer']],
  );
  assert.deepEqual(
    merged.conflicts.map(({ kind }) => kind),
    ['dispute', 'severity'],
  );
  assert.match(
    project.readFile(merged.file),
    /\| An empty order crashes the mixer \| The till \\\| refuses it \|/,
  );
  assert.deepEqual(
    (await project.run('bus drain review-handoff')).entries.map(({ payload }) => payload.verdict),
    ['block'],
  );

  await project.run('findings dispose --phase 1 --open --as decision --reason "Only a demo"');
  const settled = await project.run('review-deep analyze 1');
  assert.deepEqual([settled.verdict, settled.coverage.settled, settled.conflicts], ['ok', 3, []]);
  assert.match(
    await project.run('brief hardener 1'),
    /whole card numbers \(decision: Only a demo\)[^]*01-hardening\.md/,
  );
});

test('a finding that its judge merely stopped mentioning still counts in a deep review', async () => {
  const project = bakery();
  await judge(project, [CRASH]);
  await judge(project, []);

  assert.equal((await project.run('review-deep analyze 1')).verdict, 'review_required');
});

test('a report without a block is read from its bullets, and never as a pass by default', async () => {
  const project = bakery();
  const analyze = (text: string) => {
    project.writeFile('old.md', text);
    return project.call('review-deep analyze 1 --meta-file old.md').then(({ json }) => json);
  };

  const { findings, conflicts } = await analyze(
    '- **High:** 1\r\n- **[HIGH] injection** — Raw query. File: `src/db.js:4`\r\n- **[INFO] meta_dispute** — Overrated\r\n',
  );

  assert.deepEqual(
    [findings.map(({ severity, where }) => `${severity} ${where}`), conflicts[0].detail],
    [['high src/db.js:4'], 'Overrated'],
  );
  assert.equal((await analyze('## Findings\n\nNone.\n')).verdict, 'ok');
  assert.equal((await analyze('The till is badly broken.\n')).error, 'verdict_unreadable');
});

test('only the judges without a verdict on the present code are due', async () => {
  const project = bakery().commitAll();
  const status = () => project.run('review-deep status 1').then(({ due, meta_due }) => [due, meta_due]);
  await judge(project, []);
  assert.deepEqual(await status(), [['pan-hardener'], true]);
  await judge(project, [], {}, 'hardening');
  await judge(project, [], {}, 'meta-review');
  assert.deepEqual(await status(), [[], false]);

  project.editFile('src/dough.js', 'length', 'size');
  assert.deepEqual(await status(), [['pan-reviewer', 'pan-hardener'], true]);
});
