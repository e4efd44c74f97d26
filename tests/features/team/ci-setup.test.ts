import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'yaml';
import { emptyProject, projectWith } from '../../support/project';
import { planText, treeFiles } from '../../support/trees';

const INIT = 'ci init --from git+https://example.invalid/pan.git#v1';
const WORKFLOW = '.github/workflows/pan.yml';

test('the workflow can only read, checks out the whole head commit, and installs what the tests need', async () => {
  const project = projectWith();
  project.writeFile('package-lock.json', '{}');
  project.writeFile('api/go.mod', 'module api\n');
  project.writeFile('api/a_test.go', '');

  await project.run(INIT);

  const { permissions, on, jobs } = parse(project.readFile(WORKFLOW));
  const { steps } = jobs.check;
  assert.deepEqual([permissions, Object.keys(on)], [{ contents: 'read' }, ['pull_request']]);
  assert.deepEqual(steps[0].with, {
    ref: '${{ github.event.pull_request.head.sha }}',
    'fetch-depth': 0,
    'persist-credentials': false,
  });
  assert.ok(steps.some(({ run }) => run === 'npm ci\n'));
  assert.ok(steps.some((step) => step.with?.['go-version-file'] === 'api/go.mod'));
  assert.ok(steps.every(({ run = '' }) => !run.includes('${{')));
});

test('an edited workflow is kept unless forced, and the same one is not written twice', async () => {
  const project = projectWith();
  await project.run(`${INIT} --dry-run`);
  assert.equal(project.hasFile(WORKFLOW), false);
  await project.run(INIT);
  assert.equal((await project.run(INIT)).written, false);

  project.editFile(WORKFLOW, '45', '90');

  assert.equal((await project.fail(INIT)).error, 'workflow_exists');
  assert.equal((await project.run(`${INIT} --force`)).written, true);
});

test('PAN is never fetched by a bare name, a password is not written, and no source is an error', async () => {
  const project = projectWith();

  for (const from of ['pan-wizard', 'https://example.invalid/${{ secrets.X }}'])
    assert.equal((await project.fail(['ci', 'init', '--from', from])).error, 'bad_source');
  assert.equal((await project.fail('ci init')).error, 'unknown_source');
  assert.doesNotMatch(
    (await project.run('ci init --from https://me:hunter2@example.invalid/pan.tgz')).workflow,
    /hunter2/,
  );
});

test("a project below the repository's root gets its workflow there, and its findings' paths from there", async () => {
  const tree = Object.entries(treeFiles()).map(([path, text]) => [`apps/shop/.planning/${path}`, text]);
  const project = emptyProject({ ...Object.fromEntries(tree), 'apps/shop/a.md': '[[b.md]]\n' }).commitAll();

  await project.run(INIT, { in: 'apps/shop' });

  assert.equal(
    parse(project.readFile('.github/workflows/pan-apps-shop.yml')).jobs.check.steps.at(-1)[
      'working-directory'
    ],
    'apps/shop',
  );
  assert.match(
    (await project.call('ci check --format github', { in: 'apps/shop' })).stdout,
    /^::error file=apps\/shop\/a\.md,line=1,title=F-001::/m,
  );
});

test('the matrix holds the open phases that wait for nothing and share no file', async () => {
  const project = projectWith({
    phases: [
      { name: 'Dough', complete: true },
      { name: 'Oven', plans: 1 },
      { name: 'Boxes', dependsOn: 'Phase 1' },
      { name: 'Vans', dependsOn: 'Phases 2, 3' },
      { name: 'Timer', dependsOn: 'Nothing', plans: 1 },
      { name: 'Signs', dependsOn: 'everything above' },
    ],
  });
  project.write('phases/05-timer/05-01-plan.md', planText({ phase: '05-timer', file: 'src/oven.js' }));

  assert.deepEqual(JSON.parse(await project.run('ci matrix --raw')), {
    include: [
      { phase: '2', name: 'Oven', branch: 'pan/phase-02-oven' },
      { phase: '3', name: 'Boxes', branch: 'pan/phase-03-boxes' },
    ],
  });
  assert.deepEqual((await project.run('ci matrix --max 1 --explain')).waiting, [
    'Phase 3 would be job 2.',
    'Phase 4 depends on phase 2 and 3.',
    'Phase 5 changes src/oven.js, as phase 2 does.',
    'Phase 6 depends on "everything above", which names no phase, so it follows phase 5.',
  ]);
});

test('the workflow installs with the manager that package.json names, not that of a leftover lockfile', async () => {
  const project = projectWith();
  project.writeFile('package.json', '{ "packageManager": "yarn@1.22.22", "scripts": { "test": "jest" } }');
  for (const lockfile of ['yarn.lock', 'pnpm-lock.yaml']) project.writeFile(lockfile, '');

  await project.run(INIT);

  const { steps } = parse(project.readFile(WORKFLOW)).jobs.check;
  assert.ok(steps.some(({ run }) => run === 'corepack enable\nyarn install --frozen-lockfile\n'));
});
