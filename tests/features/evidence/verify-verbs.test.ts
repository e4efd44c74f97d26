import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sample } from '../../../src/features/evidence/trials/mutants';
import { verifyCommand } from '../../../src/features/evidence/trials/task-checks';
import {
  breakDozen,
  DOZEN_TEST,
  FOLDER,
  PLAN,
  playPhase,
  PRICE_TESTS,
  reasonCodes,
} from '../../support/phase-story';
import { emptyProject, projectWith } from '../../support/project';
import { summaryText } from '../../support/trees';

describe('on a phase with real git and tests', { concurrency: 3 }, () => {
  test('scope, stale, stubs and test-integrity see uncommitted work', async () => {
    const project = await playPhase();
    const words = async () => {
      const calls = ['scope 1', 'stale 1', 'stubs --phase 1', 'stubs', 'test-integrity 1'].map((verb) =>
        project.call(`verify ${verb} --raw`),
      );
      return (await Promise.all(calls)).map(({ stdout, exitCode }) => `${stdout} ${exitCode}`);
    };
    assert.deepEqual(await words(), ['0 0', 'fresh 0', 'valid 0', 'valid 0', 'clean 0']);
    project.writeFile('src/crème brûlée.py', 'def bake():\n    raise NotImplementedError\n');
    project.writeFile('yarn.lock', '');
    project.edit('config.json', 'node --test', 'node --test test/dough.test.js');
    assert.deepEqual(await words(), ['1 0', 'stale 0', 'invalid 0', 'invalid 0', 'violated 1']);
    assert.deepEqual((await project.run('verify stale 1')).changed_since, ['src/crème brûlée.py']);
  });

  test('red tells a test of the new code from one that passes without it, and touches nothing', async () => {
    const project = await playPhase({
      after: (played) =>
        played.editFile(
          PRICE_TESTS,
          /$/,
          DOZEN_TEST.replace('a dozen', 'two dozen').replace('12), 30', '24), 60'),
        ),
    });
    const before = project.snapshot();
    const { json, exitCode } = await project.call('verify red 1');
    assert.deepEqual(
      [exitCode, ...json.files.map(({ file, result }) => `${file} ${result}`)],
      [1, 'test/dough.test.js red', `${PRICE_TESTS} not_red`],
    );
    assert.deepEqual(project.snapshot(), before);
  });

  test('mutate finds the line that no test pins down, and can be made to gate', async () => {
    const project = await playPhase({
      config: { workflow: { test_command: 'node test/dough.test.js', mutation_gate: 'gate' } },
    });
    const { json, exitCode } = await project.call('verify mutate --phase 1');
    assert.deepEqual(
      [exitCode, json.killed, json.survivors.map(({ line, column, from, to }) => [line, column, from, to])],
      [1, 1, [[4, 78, '>', '<=']]],
    );
    assert.equal(project.git('status', '--porcelain'), `?? .planning/${FOLDER}/01-mutation.json`);
    assert.deepEqual(await reasonCodes(project), ['mutation_score_low']);
  });

  test('mutate says how many faults were caught only by running out of time', async () => {
    const project = await playPhase({
      config: {
        workflow: { test_command: 'node -e "while (require(\'./src/dough.js\').order(1).isLarge);"' },
      },
      during: (played) => played.editFile('src/dough.js', 'loaves * 500', '1000'),
    });
    const { killed, timed_out } = await project.run('verify mutate --phase 1 --timeout 1');
    assert.deepEqual([killed, timed_out], [1, 1]);
  });

  test('traceability runs the files that name a requirement or stand in its row', async () => {
    const project = await playPhase({
      during: (played) => [
        breakDozen(played),
        played.editFile('test/dough.test.js', 'an order', 'BAKE-01: an order'),
      ],
    });
    project.edit(
      'requirements.md',
      /Status \|\n(.*)\n(.*)\n(.*)/,
      `Status | Tests |\n$1---|\n$2 |\n$3 \`${PRICE_TESTS}\` |`,
    );
    const { ok, passed, failed } = await project.run('verify traceability');
    assert.deepEqual([ok, passed, failed], [false, ['BAKE-01'], ['BAKE-02']]);
  });

  test('gates flags a verify command that passes before the work, and runs it in a copy', async () => {
    const project = projectWith({ phases: [{ name: 'Dough', plans: 2 }] }).commitAll();
    project.writeFile('flour.txt', 'rye');
    project.edit(PLAN, 'npm test', '<automated>ls flour.txt && rm flour.txt</automated>');
    project.edit(`${FOLDER}/01-02-plan.md`, 'npm test', 'Run `ls oven.txt` and look');
    const { ok, tasks } = await project.run('verify gates 1');
    assert.deepEqual(
      [ok, tasks.map(({ result }) => result), project.hasFile('flour.txt')],
      [false, ['already_passes', 'fails'], true],
    );
  });
});

test('a check that is described in words is never run', () => {
  assert.deepEqual(['Open the page', 'npm test passes', 'make sure that it shows'].map(verifyCommand), [
    undefined,
    undefined,
    undefined,
  ]);
});

test('a sample depends on its seed alone', () => {
  const items = Array.from({ length: 100 }, (_, index) => index);
  assert.deepEqual(sample(items, 5, 1), sample(items, 5, 1));
  assert.notDeepEqual(sample(items, 5, 1), sample(items, 5, 2));
});

test('without git, the checks of changes say that they did not check', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }, 'Oven'] });
  const words = [];
  for (const verb of ['stale 1', 'stale 2', 'test-integrity 1', 'red 1', 'mutate --phase 1'])
    words.push(await project.run(`verify ${verb} --raw`));
  assert.deepEqual(words, ['unknown', 'unverified', 'not_checked', 'not_checked', 'not_checked']);
  assert.equal((await project.fail('verify stubs')).error, 'not_a_git_repo');
});

test('phase-completeness names plans without a summary and summaries without a plan', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 2, done: 1 }], upperCase: true });
  project.write(`${FOLDER}/01-05-SUMMARY.md`, summaryText());
  const { complete, incomplete_plans, orphan_summaries } = await project.run('verify phase-completeness 1');
  assert.deepEqual([complete, incomplete_plans, orphan_summaries], [false, ['01-02'], ['01-05']]);
});

test('references finds missing files, and takes no address or package for one', async () => {
  const project = emptyProject({
    'src/a.js': '',
    'notes.md':
      '@src/a.js, @src/gone.js and `lib/gone.ts:4`.\nMail ann@shop.example about @types/node.\n```\n@src/sample.js\n```\n',
  });
  assert.deepEqual(await project.run('verify references notes.md'), {
    valid: false,
    found: 1,
    missing: ['src/gone.js', 'lib/gone.ts'],
    total: 3,
  });
});

test('commits and verify-summary hold hashes and files against the repository', async () => {
  const project = emptyProject({ 'src/a.js': '' }).commitAll();
  const hash = project.git('rev-parse', '--short=7', 'HEAD');
  assert.deepEqual(await project.run(`verify commits ${hash} abc1234`), {
    all_valid: false,
    valid: [hash],
    invalid: ['abc1234'],
    total: 2,
  });
  project.writeFile(
    'summary.md',
    `${summaryText({ more: 'key-files:\n  created: [src/a.js]\n' })}\nCommit \`${hash}\`\n`,
  );
  assert.equal(await project.run('verify-summary summary.md --raw'), 'passed');
  project.editFile('summary.md', /a\.js([^]*)PASSED/, 'b.js$1FAILED\n`abc1234`');
  assert.equal((await project.run('verify-summary summary.md')).errors.length, 3);
});

test('requirements need well-formed criteria, and are warned of vague words', async () => {
  const project = projectWith({ phases: ['Dough', 'Oven'] });
  project.edit(
    'requirements.md',
    'use dough',
    'use dough\n  - AC: WHEN flour is added the scale SHALL show its weight\n  - WHEN the bowl is full',
  );
  project.edit('requirements.md', 'use oven', 'easily use the oven');
  const { errors, warnings, with_criteria } = await project.run('verify requirements');
  assert.match(
    errors.join('\n'),
    /^BAKE-01 \(line 5\): "WHEN the bowl is full" has a trigger but no response[^\n]*$/,
  );
  assert.match(warnings.join('\n'), /^BAKE-02.*no acceptance criterion.*\nBAKE-02.*"easily"/);
  assert.equal(with_criteria, 1);
});

test('drift-check finds forbidden code in changed lines only', async () => {
  const project = emptyProject({
    'AGENTS.md': '- Use `log()` instead of `console.log`.\n- Never use `var` or `==`.\n- Avoid `lodash`.\n',
    'old.js': 'var a = 1;\n',
  }).commitAll();
  project.writeFile('old.js', "var a = 1;\nconst variant = a === 'var'; // console.log\n");
  project.writeFile('new.js', "const _ = require('lodash');\nconsole.log(_ == 1);\n");
  const { violations, drift_score, verdict, passed } = await project.run('drift-check --threshold 0.2');
  assert.deepEqual(
    violations.map(({ file, line, rule }) => `${file}:${line} ${rule}`),
    ['new.js:2 console.log', 'new.js:2 ==', 'new.js:1 lodash'],
  );
  assert.deepEqual([drift_score, verdict, passed], [0.5, 'medium', false]);
  assert.equal((await project.run('drift-check --files old.js,new.js')).violation_count, 4);
  assert.equal((await project.fail('drift-check --since nowhere')).error, 'revision_not_found');
});
