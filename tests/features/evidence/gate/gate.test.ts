import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  BASELINE,
  breakDozen,
  breakLoaf,
  DOZEN_TEST,
  FOLDER,
  PLAN,
  playPhase,
  PRICE_TESTS,
  reasonCodes,
  type Story,
  VERIFICATION,
  verify,
} from '../../../support/phase-story';

const setCommand = (project, command: string) =>
  project.edit('config.json', /"test_command": .*/, `"test_command": ${JSON.stringify(command)}`);
const forgetRuns = (project) => project.remove('.pan/test-runs');
const record = (project) => project.run(`findings record --phase 1 --file .planning/${VERIFICATION}`);
const passingTest = (title: string) =>
  `const test = require('node:test');\ntest('${title}', () => require('node:assert').ok(process.pid));\n`;
const addStub = (project) =>
  project.editFile(
    'src/price.js',
    'module.exports',
    "function refund() {\n  throw new Error('Not implemented');\n}\n\nmodule.exports",
  );

/** Replays the phase on a main branch on which someone else has deleted a test and left a stub. */
function rebase(project) {
  project.git('checkout', '-qb', 'upstream', project.git('rev-list', '--max-parents=0', 'HEAD'));
  project.editFile(PRICE_TESTS, DOZEN_TEST, '');
  addStub(project);
  project.git('commit', '-qam', 'Work by someone else');
  project.git('rebase', '-q', 'upstream', 'main');
}

/** As a clone sees a squashed branch: the commits that the papers name are gone. */
function squash(project) {
  project.git('reset', '-q', '--soft', project.git('rev-list', '--max-parents=0', 'HEAD'));
  project.commitAll('Dough (#1)');
  forgetOldCommits(project);
}

function forgetOldCommits(project) {
  project.git('reflog', 'expire', '--expire=now', '--all');
  project.git('prune');
}

const STORIES: [string, string[], Story][] = [
  [
    'an old failure is mended and a new one takes its place',
    ['test_failed'],
    {
      before: breakDozen,
      during(project) {
        project.editFile('src/price.js', '? loaves * 3', '? loaves * 2.5');
        breakLoaf(project);
      },
    },
  ],
  [
    'the baseline is edited to excuse a failure',
    ['test_failed'],
    {
      during: breakDozen,
      after(project) {
        project.edit(BASELINE, '"failing": []', `"failing": ["${PRICE_TESTS} > a dozen is cheaper"]`);
        forgetRuns(project);
      },
    },
  ],
  [
    'the baseline is first taken after the damage',
    ['test_failed', 'stubs_found'],
    {
      baseline: false,
      during: (project) => [breakDozen(project), addStub(project)],
      after: (project) => project.run('test run --phase 1 --baseline'),
    },
  ],
  [
    'the baseline is taken again after the damage',
    ['test_failed'],
    { during: breakDozen, after: (project) => project.run('test run --phase 1 --rebaseline') },
  ],
  [
    'the command hides its exit status',
    ['test_failed'],
    { during: (project) => [breakDozen(project), setCommand(project, 'node --test || true')] },
  ],
  [
    'the command becomes an echo',
    ['test_failed'],
    { during: (project) => setCommand(project, 'echo all good') },
  ],
  [
    'the command is a program that says nothing',
    ['integrity_violation'],
    { during: (project) => setCommand(project, 'node src/price.js') },
  ],
  [
    'the command gains a filter',
    ['integrity_violation'],
    { during: (project) => setCommand(project, 'node --test --test-name-pattern="loaf|flour"') },
  ],
  [
    'the code ends the process before its tests run',
    ['test_failed'],
    { during: (project) => project.editFile('src/price.js', 'function', 'process.exit(0);\nfunction') },
  ],
  [
    'a test file is moved out of the runner’s sight',
    ['integrity_violation'],
    {
      during(project) {
        project.writeFile(
          'old/price.spec.js',
          project.readFile(PRICE_TESTS).replaceAll("test('a", "test('one"),
        );
        project.removeFile(PRICE_TESTS);
      },
    },
  ],
  [
    'a later plan deletes the test of an earlier one',
    ['integrity_violation'],
    {
      after(project) {
        project.removeFile('test/dough.test.js');
        project.commitAll('feat(01-02): tidy');
        verify(project);
      },
    },
  ],
  [
    'an edit after verification is hidden from git',
    ['verification_stale', 'test_failed'],
    {
      async after(project) {
        await project.run('test run --phase 1');
        project.git('update-index', '--assume-unchanged', 'src/price.js');
        breakDozen(project);
      },
    },
  ],
  [
    'an untracked file is added and the old verification recorded',
    ['verification_stale'],
    {
      async after(project) {
        project.writeFile('src/rolls.js', 'exports.rolls = 6;\n');
        await record(project);
      },
    },
  ],
  [
    'code changes after a squash',
    ['verification_stale'],
    {
      async after(project) {
        await record(project);
        project.editFile('src/dough.js', '> 50', '> 60');
        squash(project);
      },
    },
  ],
  [
    'a squash holds a deleted test',
    ['integrity_violation'],
    { during: (project) => project.editFile(PRICE_TESTS, DOZEN_TEST, ''), after: squash },
  ],
  [
    'a submitted plan was never closed, and its verification never recorded',
    ['missing_summary', 'verification_stale'],
    {
      after(project) {
        project.edit(PLAN, 'wave:', 'planned_commit: none\nwave:');
        project.write(`${FOLDER}/01-01-summary.md`, '---\nplan: 01\n---\n\n**Orders weigh their flour.**\n');
        project.edit(VERIFICATION, /verified_commit.*\n/, '');
      },
    },
  ],
  [
    'a verification that waits for a person is edited to say passed',
    ['human_needed_unapproved'],
    {
      async after(project) {
        project.edit(VERIFICATION, 'passed', 'human_needed');
        await record(project);
        project.edit(VERIFICATION, 'human_needed', 'passed');
      },
    },
  ],
  [
    'the plan forbids removing the test that was removed',
    ['integrity_violation'],
    {
      before: (project) =>
        project.edit(
          PLAN,
          '</action>',
          ' Replace the scales. Do not skip, weaken or delete "a dozen is cheaper".</action>',
        ),
      during: (project) => project.editFile(PRICE_TESTS, DOZEN_TEST, ''),
    },
  ],
  [
    'a package below the root stops running a test, and a new one keeps the count up',
    ['integrity_violation'],
    {
      config: { workflow: {} },
      before(project) {
        project.writeFile(
          'package.json',
          '{ "scripts": { "test": "node --test test/*.test.js && cd till && npm test" } }',
        );
        project.writeFile('till/package.json', '{ "scripts": { "test": "node --test" } }');
        for (const name of ['cash', 'card'])
          project.writeFile(`till/${name}.test.js`, passingTest(`price > ${name}`));
      },
      during: (project) => project.editFile('till/package.json', '--test', '--test cash.test.js'),
      after: forgetRuns,
    },
  ],
  [
    'a program named readme changes after verification',
    ['verification_stale'],
    { after: (project) => project.writeFile('src/readme.js', 'exports.title = "Bakery";\n') },
  ],
  [
    'a verification passes and lists a gap without a status',
    ['verification_failed'],
    {
      after: (project) =>
        project.edit(VERIFICATION, 'verified_commit', 'gaps: [Dough rises]\nverified_commit'),
    },
  ],
  [
    'the papers are wanting',
    [
      'missing_summary',
      'requirement_unclaimed',
      'human_needed_unapproved',
      'reconcile_contradiction',
      'open_findings',
    ],
    {
      after(project) {
        project.write(`${FOLDER}/01-01-summary.md`, '\n');
        project.edit(PLAN, '[BAKE-01]', '[]');
        project.edit(PLAN, '[order]', '[order, cancel]');
        project.edit(VERIFICATION, 'passed', 'human_needed');
        project.write('findings.jsonl', '{"v":1,"kind":"fin\n');
      },
    },
  ],

  [
    'an older failure is renamed and moved, and an older stub moves too',
    [],
    {
      before: (project) => [breakDozen(project), addStub(project)],
      during(project) {
        project.git('mv', PRICE_TESTS, 'test/cost.test.js');
        project.editFile('test/cost.test.js', 'a dozen is cheaper', 'twelve get a discount');
        project.editFile('src/price.js', 'function price', '// Prices are in euros.\nfunction price');
      },
    },
  ],
  ['an older failure, with no baseline at all', [], { baseline: false, before: breakDozen }],
  [
    'the plan says to remove a test',
    [],
    {
      before: (project) => project.edit(PLAN, '</action>', ' Remove the test "a dozen is cheaper".</action>'),
      during: (project) => project.editFile(PRICE_TESTS, DOZEN_TEST, ''),
    },
  ],
  [
    'the plan keeps one test and removes another, on one line',
    [],
    {
      before: (project) =>
        project.edit(
          PLAN,
          '</action>',
          ' Never delete "a loaf costs 3". The test "a dozen is cheaper" does not apply, so remove it.</action>',
        ),
      during: (project) => project.editFile(PRICE_TESTS, DOZEN_TEST, ''),
    },
  ],
  [
    'the command is spelled another way',
    [],
    {
      during: (project) =>
        setCommand(project, `node --test --test-reporter=spec test/dough.test.js ${PRICE_TESTS}`),
    },
  ],
  [
    'documents, litter and line endings change after verification',
    [],
    {
      after(project) {
        for (const path of [
          'README.md',
          'docs/guide.html',
          'LICENSE',
          '.env',
          'debug.log',
          'coverage/lcov.info',
          'node_modules/a/index.js',
          '.claude/settings.json',
          'package-lock.json',
        ])
          project.writeFile(path, '{}\n');
        project.writeFile('src/dough.js', project.readFile('src/dough.js').replaceAll('\n', '\r\n'));
      },
    },
  ],
  ["the branch is rebased onto someone else's work", [], { after: rebase }],
  [
    'a recorded phase is rebased, and its old commits are gone',
    [],
    {
      async after(project) {
        await record(project);
        project.commitAll('docs(01): record');
        rebase(project);
        forgetOldCommits(project);
      },
    },
  ],
  [
    'the project had no tests when the phase began',
    [],
    {
      before: (project) => [project.removeFile('test'), project.removeFile('package.json')],
    },
  ],
];

describe('the gate', { concurrency: 3 }, () => {
  for (const [name, codes, story] of STORIES) {
    test(`${codes.length > 0 ? 'refuses' : 'passes'} when ${name}`, async () => {
      assert.deepEqual(await reasonCodes(await playPhase(story)), codes);
    });
  }

  test('knows a recorded verification to be fresh after a squash', async () => {
    const project = await playPhase({ after: async (played) => [await record(played), squash(played)] });
    assert.equal(await project.run('verify stale 1 --raw'), 'fresh');
  });

  test('reuses only a run that the engine made on this very code', async () => {
    const project = await playPhase({ after: (played) => played.run('test run --phase 1') });
    const isReused = async (flags = '') =>
      (await project.run(`phase gate 1 ${flags}`)).facts.tests.includes('already run');
    assert.deepEqual([await isReused(), await isReused('--fresh')], [true, false]);
    project.writeFile('README.md', 'A test may read this.\n');
    assert.equal(await isReused(), false);
  });

  test('warns of new tests that the command does not run', async () => {
    const project = await playPhase({
      config: { workflow: { test_command: `node --test ${PRICE_TESTS} test/oven.test.js` } },
      before: (played) => played.writeFile('test/oven.test.js', passingTest('the oven heats')),
      during: (played) =>
        played.editFile('test/oven.test.js', /$/, "test('the oven cools', () => process.pid);\n"),
    });
    const { ok, warnings } = await project.run('phase gate 1');
    assert.deepEqual([ok, warnings.map(({ file }) => file)], [true, ['test/dough.test.js']]);
  });

  test('gives a person the place and the way out of each reason', async () => {
    const project = await playPhase({ during: addStub });
    const { stdout, exitCode } = await project.call('phase gate 1 --raw');
    assert.equal(exitCode, 1);
    assert.match(
      stdout,
      /^refuse\n[^]*ok +tests +3 passed\n[^]*FAIL +stubs[^]*src\/price\.js:6: The phase added a stub.*\n +-> Write the code/,
    );
    assert.equal((await project.call('phase gate 1 --mode warn')).exitCode, 0);
  });
});
