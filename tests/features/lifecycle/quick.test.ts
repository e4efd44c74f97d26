import assert from 'node:assert/strict';
import { test } from 'node:test';
import { leanProject } from '../../support/lean';
import { emptyProject } from '../../support/project';
import { planText, verificationText } from '../../support/trees';

const TASK = 'quick/1-mend-the-till';
const FINISH = "quick finish 1 --summary 'The till adds up'";

async function commit(project, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) project.writeFile(path, text);
  await project.run(['commit', 'fix(quick-1): mend it', '--files', ...Object.keys(files)]);
}

test("a lean task is built, tested and recorded, beside old failures and the user's own edits", async () => {
  const project = leanProject();
  project.writeFile('failing.txt', 'an old one\n');
  await project.run("state add-decision --summary 'Prices are in cents'");

  const { number, path, step } = await project.run('quick start Mend the till');
  assert.deepEqual([number, path, step.run], [1, 'lean', ['pan-tools brief executor quick-1']]);
  assert.match(
    await project.run('brief executor quick-1'),
    /Mend the till[^]*Prices are in cents[^]*an old one/,
  );
  assert.equal((await project.run('quick start Mend the till')).number, 1);
  await commit(project, { 'src/till.js': 'exports.total = 1;\n' });
  const { status, tests } = await project.run(FINISH);

  assert.deepEqual([status, tests], ['Tested', 'node suite.js: 1 passed, and 1 failed as before']);
  assert.match(project.read('state.md'), /\| 1 \| The till adds up \|/);
  assert.match(project.read(`${TASK}/1-summary.md`), /src\/till\.js[^]*fix\(quick-1\): mend it/);
  assert.equal(project.git('status', '--porcelain'), '?? failing.txt');
  assert.equal((await project.fail('quick next')).error, 'no_quick_task');
});

test('a quick task needs no project, and leaves nothing uncommitted', async () => {
  const project = emptyProject({ 'src/till.js': 'exports.total = 0;\n' }).commitAll();
  assert.equal(
    (await project.fail('quick start Mend the till --create --track tilll')).error,
    'no_planning_tree',
  );
  await project.run('quick start Mend the till --create --dry-run');
  assert.equal(project.git('status', '--porcelain', '--ignored'), '');

  await project.run('quick start Mend the till --create');
  assert.match(await project.run('brief executor quick-1'), /Mend the till/);
  await commit(project, { 'src/till.js': 'exports.total = 1;\n' });

  assert.equal((await project.run(FINISH)).finished, true);
  assert.equal((await project.run('next-action')).command, '/pan:new-project');
  assert.equal(project.git('status', '--porcelain'), '');
  assert.match(project.git('ls-files', '.planning'), /config\.json/);
});

test('a task is not done with nothing committed, a new failure, a stub or a test deleted', async () => {
  const project = leanProject();
  project.writeFile('test/till.test.js', "test('it adds', () => assert.equal(total(1, 2), 3));\n");
  await project.commitAll().run('quick start Mend the till');
  const problems = async (flags = '') => (await project.fail(FINISH + flags)).problems.join('\n');
  assert.match(await problems(), /^Nothing is committed/);

  await commit(project, {
    'src/till.js': "function total() {\n  throw new Error('Not implemented');\n}\n",
    'test/till.test.js': '\n',
  });
  project.writeFile('failing.txt', 'a new one\n');

  assert.match(
    await problems(),
    /failing\.txt has changes that are not committed.\nsrc\/till\.js:2 is a stub.*\ntest\/till\.test\.js:1: .*\nNewly failing: a new one/,
  );
  assert.doesNotMatch(await problems(" --drops-tests 'Adding is gone'"), /till\.test/);
  await project.run('quick drop 1');
  assert.equal(project.has(TASK), false);
});

test('a full task is planned, checked, revised once, and verified on the code as it is', async () => {
  const project = leanProject();
  const nextStep = async () => (await project.run('quick next')).step.name;
  const handIn = async (kind, text) => {
    project.write(`${TASK}/1-${kind}.md`, text);
    await project.run(`quick submit 1 ${kind}`);
  };
  const { step } = await project.run('quick start Mend the till --full');
  assert.equal(step.agents[0].prompt, 'Plan quick task 1. Start with `pan-tools brief planner quick-1`.');
  assert.match(
    await project.run('brief planner quick-1'),
    /1-plan\.md, then run `pan-tools quick submit 1 plan`/,
  );
  project.write(`${TASK}/1-plan.md`, 'Just do it.\n');
  assert.equal((await project.fail('quick submit 1 plan')).error, 'plans_invalid');
  await handIn('plan', planText({}));
  assert.equal(await nextStep(), 'check_plan');
  const finding = '{"class": "missing", "severity": "high", "summary": "No test"}';
  await handIn(
    'plan-check',
    `\`\`\`pan-verdict\n{"contract": "1.0", "outcome": "fail", "findings": [${finding}]}\n\`\`\`\n`,
  );
  assert.equal(await nextStep(), 'revise_plan');
  await handIn('plan', planText({}));
  assert.equal(await nextStep(), 'build');

  await commit(project, { 'src/till.js': 'exports.total = 1;\n' });
  assert.equal((await project.run(FINISH)).step.name, 'verify');
  await handIn(
    'verification',
    verificationText({ status: 'gaps_found', more: 'gaps:\n  - truth: It adds up\n' }),
  );
  assert.match((await project.fail(FINISH)).problems[1], /It adds up/);
  await commit(project, { 'src/till.js': 'exports.total = 2;\n' });
  assert.equal((await project.run(FINISH)).step.name, 'verify');
  await handIn('verification', verificationText({ status: 'passed' }));
  assert.equal((await project.run(FINISH)).status, 'Verified');
});

test('without a project, a quick task says what to run and makes nothing', async () => {
  assert.match((await emptyProject().fail('quick start Mend it')).remedy, /\/pan:new-project/);
});
