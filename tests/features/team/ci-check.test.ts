import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import {
  BASELINE,
  breakDozen,
  DOZEN_TEST,
  FOLDER,
  PLAN,
  PRICE_TESTS,
  type Story,
  VERIFICATION,
} from '../../support/phase-story';
import { emptyProject, projectWith } from '../../support/project';
import { pullRequest, tickByHand } from '../../support/pull-request';
import { planText, summaryText, verificationText } from '../../support/trees';

/** The codes of the errors. */
async function refusals(project, flags = '', options = {}) {
  const { json, stdout, exitCode } = await project.call(`ci check ${flags}`, options);
  assert.ok(json?.findings, stdout);
  assert.equal(exitCode, json.ok ? 0 : 1);
  return [...new Set(json.findings.filter(({ severity }) => severity === 'error').map(({ code }) => code))];
}

const dropDozenTest = (project) => project.editFile(PRICE_TESTS, DOZEN_TEST, '');
const setting = (project, key, value) => project.run(['config-set', `workflow.${key}`, value]);
const both =
  (...steps) =>
  async (project) => {
    for (const step of steps) await step(project);
  };

const FALSE: [string, string[], Story][] = [
  [
    'missing papers, an empty promise and a stub',
    ['missing_summary', 'verification_failed', 'reconcile_contradiction', 'stubs_found'],
    {
      before: (project) => project.edit(PLAN, 'exports: [order]', 'exports: [order, knead]'),
      during: (project) =>
        project.writeFile(
          'src/oven.js',
          "exports.bake = () => {\n  throw new Error('Not implemented');\n};\n",
        ),
      after: both(
        (project) => project.remove(`${FOLDER}/01-01-summary.md`),
        (project) => project.edit(VERIFICATION, 'passed', 'gaps_found'),
      ),
    },
  ],
  [
    'a file added after the verification',
    ['verification_stale'],
    { after: (project) => project.writeFile('src/late.js', 'exports.late = 1;\n') },
  ],
  [
    'a failure that the baseline file is made to excuse',
    ['test_failed'],
    {
      during: breakDozen,
      after: (project) =>
        project.edit(
          BASELINE,
          '"failing": []',
          '"failing": ["test/price.test.js > a dozen is cheaper", "a dozen is cheaper"]',
        ),
    },
  ],
  [
    'a test deleted before the baseline is taken',
    ['integrity_violation'],
    {
      baseline: false,
      during: both(
        dropDozenTest,
        (project) => project.git('commit', '-qm', 'Tidy', PRICE_TESTS),
        (project) => project.run('test run --phase 1 --baseline'),
      ),
    },
  ],
  [
    'a change that loosens its own gate',
    ['no_verification', 'test_failed'],
    {
      during: both(
        breakDozen,
        (project) => setting(project, 'phase_gate', 'warn'),
        (project) => setting(project, 'verifier', 'false'),
        (project) => setting(project, 'test_command', 'cat all.tap'),
        (project) =>
          project.writeFile(
            'all.tap',
            'TAP version 13\nok 1 - a loaf costs 3\nok 2 - a dozen is cheaper\n1..2\n',
          ),
      ),
      after: (project) => project.remove(VERIFICATION),
    },
  ],
];

describe('a box ticked by hand', { concurrency: 2 }, () => {
  for (const [name, codes, story] of FALSE)
    test(`is refused for ${name}`, async () =>
      assert.deepEqual(await refusals(await pullRequest(story)), codes));

  test('is refused when the work itself was merged earlier', async () => {
    const project = await pullRequest({ during: dropDozenTest });
    assert.deepEqual(await refusals(project, '--base HEAD^'), ['integrity_violation']);
  });
});

test('honest work passes despite an older failure, stray files and a merge of main, and gets its table', async () => {
  const project = await pullRequest({
    before: breakDozen,
    during: (p) => p.editFile('test/dough.test.js', 'an order weighs', 'BAKE-01: an order weighs'),
  });
  project.git('checkout', '-q', 'main');
  project.writeFile('src/till.js', 'exports.open = true;\n');
  project.commitAll('Add the till');
  project.git('checkout', '-q', 'work');
  project.git('merge', '-q', '--no-edit', 'main');
  project.writeFile('report.sarif', '');
  const summary = join(project.home, 'summary.md');

  const log = await project.run('ci check --format github', {
    env: { GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary },
  });

  assert.match(log, /ok +tests +2 passed, 1 older failure/);
  assert.match(
    readFileSync(summary, 'utf8'),
    /^\| \*\*BAKE-01\*\* A baker can use dough \| test\/dough\.test\.js \| passed \|$/m,
  );
});

test('two phases in one change each answer for their own work, squashed or not', async () => {
  const project = await pullRequest();
  const oven = 'phases/02-oven';
  const plan = planText({ phase: '02-oven', requirement: 'BAKE-02' });
  project.write(`${oven}/02-01-plan.md`, plan);
  project.commitAll('docs(02): plan');
  await project.run('test run --phase 2 --baseline');
  project.editFile('src/dough.js', 'loaves > 50', 'loaves > 40');
  project.commitAll('feat(02-01): smaller oven');
  assert.deepEqual(await refusals(project), []);

  project.write(`${oven}/02-01-summary.md`, summaryText({ phase: '02-oven' }));
  project.write(
    `${oven}/02-verification.md`,
    verificationText({ phase: '02-oven', more: `verified_commit: ${project.git('rev-parse', 'HEAD')}\n` }),
  );
  tickByHand(project, 2);
  const { phases } = await project.run('ci check');
  assert.deepEqual(
    phases.map(({ facts }) => facts.freshness),
    Array(2).fill('the code is as it was verified'),
  );
  assert.equal(phases[0].until, phases[1].from);

  project.git('reset', '-q', '--soft', 'main');
  project.commitAll('Dough and oven');
  assert.deepEqual(await refusals(project), []);
});

test('a forced gate is shown, and passes only when the reviewer accepts it, for the reasons that were forced', async () => {
  const project = await pullRequest({ during: breakDozen }, { ticked: false });
  await project.run('phase complete 1 --force --reason "Prices are under review"');

  const { stdout, exitCode } = await project.call('ci check --format markdown');
  assert.equal(exitCode, 1);
  assert.match(stdout, /^> \*\*Note:\*\* The gate was forced past test\\_failed: "Prices are under review"/m);
  assert.deepEqual(await refusals(project, '--allow-forced'), []);

  project.remove(VERIFICATION);
  project.commitAll('Lose the verification');
  assert.deepEqual(await refusals(project, '--allow-forced'), ['no_verification']);
});

function branchOf(sketch) {
  const project = projectWith(sketch).commitAll();
  project.git('checkout', '-q', '-b', 'work');
  return project;
}

test('renumbering, renaming or archiving a closed phase completes nothing, but archiving hides no new tick', async () => {
  const project = branchOf({
    phases: ['Signs', { name: 'Dough', complete: true }, { name: 'Oven', plans: 1 }],
  });
  await project.run('phase remove 1');
  project.edit('roadmap.md', /Dough/g, 'Sourdough');
  project.commitAll('Drop the signs');
  assert.equal((await project.run('ci check')).summary.phases_gated, 0);

  tickByHand(project, 2);
  await project.run('milestone complete v1.0 --archive-phases --force --reason early');
  project.commitAll('Ship');
  const { phases, findings } = await project.fail('ci check');
  assert.deepEqual(
    phases.map(({ phase }) => phase),
    ['02'],
  );
  assert.match(findings.find(({ code }) => code === 'missing_summary').file, /milestones\/.*02-01-plan\.md$/);
});

test('new plans, health and links are checked in every track, and a damaged file costs only its own checks', async () => {
  const project = branchOf({ phases: ['Dough'] });
  project.write(PLAN, planText({ dependsOn: ['01-07'] }).replace(/<action>.*/, ''));
  project.write('tracks/shop/roadmap.md', '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n');
  project.writeFile('README.md', '[[ADR-0001]]\n');
  project.commitAll('Plan');

  const { findings } = await project.fail('ci check');

  const fileOf = (code) => findings.find((finding) => finding.code === code)?.file;
  assert.deepEqual(['plan_invalid', 'plan_set_invalid', 'F-001'].map(fileOf), [
    `.planning/${PLAN}`,
    `.planning/${PLAN}`,
    'README.md',
  ]);
  assert.ok(
    findings.some(({ check, file }) => check === 'health' && file === '.planning/tracks/shop/roadmap.md'),
  );
});

test('a shallow clone, a missing base and a folder without git each say what to do', async () => {
  const project = branchOf({});
  const clone = emptyProject();
  project.commitAll('More');
  clone.git('clone', '-q', '--depth', '1', `file://${project.dir}`, '.');

  assert.match((await clone.fail('ci check')).remedy, /git fetch --unshallow origin/);
  assert.match(
    (await project.fail('ci check --base origin/next')).remedy,
    /git fetch origin next:refs\/remotes\/origin\/next/,
  );
  assert.equal((await projectWith().fail('ci check')).error, 'not_a_git_repo');
});
