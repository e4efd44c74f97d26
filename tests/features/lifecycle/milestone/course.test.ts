import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from '../../../support/project';

const AUDIT = 'v1.0-milestone-audit.md';
const finished = () =>
  projectWith({ phases: ['Dough', 'Oven'].map((name) => ({ name, complete: true })) }).commitAll();
const report = (flows = '[]') =>
  `---\nflows_tried: [Bake a loaf, Bake two]\ngaps:\n  requirements: []\n  integration: []\n  flows: ${flows}\n---\n\n# Audit\n`;
const commandOf = (project) => project.run('next-action --raw');

test('a milestone goes from its audit through its release to the phases of the next', async () => {
  const project = finished();
  const { step } = await project.run('next-action --stage audit');
  assert.match(step.agents[0].prompt, /brief integration-checker v1\.0/);
  assert.match(
    await project.run('brief integration-checker v1.0'),
    /Write \.planning\/v1\.0-milestone-audit\.md[^]*BAKE-02/,
  );
  project.write(AUDIT, report());
  assert.equal(await commandOf(project), '/pan:milestone-audit');
  assert.equal((await project.run('milestone audit')).status, 'passed');
  assert.equal(await commandOf(project), '/pan:milestone-done');
  await project.run('milestone complete v1.0 --name Bread');
  assert.equal(await commandOf(project), '/pan:milestone-new');

  const { version, stage, previous } = await project.run('milestone status');
  assert.deepEqual(
    [version, stage, previous.requirements_path],
    ['v1.1', 'empty', '.planning/milestones/v1.0-requirements.md'],
  );
  assert.equal(previous.audit_path, '.planning/milestones/v1.0-milestone-audit.md');
  assert.equal(
    (await project.fail('milestone start v1.0 --name Cakes --goal Sweet')).error,
    'milestone_shipped',
  );
  project.write(
    'requirements.md',
    '# Requirements\n\n## v1.1 Requirements\n\n- [ ] **CAKE-01**: A cake rises\n',
  );
  await project.run("milestone start v1.1 --name 'Cakes (shipped)' --goal 'Something sweet'");
  assert.equal((await project.run('next-action --stage milestone')).step.name, 'write_roadmap');
  assert.match(await project.run('brief roadmapper'), /heading of v1\.1[^]*numbered from 3/);
  const section =
    '### Phase 3: Sponge\n**Goal:** A cake\n**Requirements:** CAKE-01\n**Success Criteria**:\n  1. It rises\n';
  project.edit('roadmap.md', 'Something sweet\n', `Something sweet\n\n${section}`);
  assert.equal((await project.run('next-action --stage milestone')).step.name, 'write_roadmap');
  await project.run('roadmap submit');

  const after = await project.run('next-action --stage milestone');
  assert.deepEqual([after.step, after.command], [null, '/pan:plan-phase 3']);
  const status = await project.run('milestone status');
  assert.deepEqual([status.name, status.stage, status.phases.length], ['Cakes (shipped)', 'building', 1]);
  assert.match(project.read('state.md'), /^milestone: v1\.1/m);
  assert.deepEqual((await project.run('validate health')).errors, []);
  assert.equal(project.git('status', '--porcelain'), '');
});

test('the engine adds the requirement that no phase delivered, and gaps become a phase that knows them', async () => {
  const project = finished();
  project.edit(
    'requirements.md',
    '\n\n## Traceability',
    '\n- [ ] **BAKE-09**: Loaves are boxed\n\n## Traceability',
  );
  project.write(AUDIT, report('[{summary: The second loaf burns, where: "src/oven.js:3"}]'));
  const { status, scores } = await project.run('milestone audit');
  const once = project.read(AUDIT);
  await project.run('milestone audit');

  assert.deepEqual(
    [status, scores.requirements, scores.flows, project.read(AUDIT)],
    ['gaps_found', '2/3', '1/2', once],
  );
  assert.equal(await commandOf(project), '/pan:milestone-audit --gaps');
  assert.equal((await project.fail('milestone complete v1.0')).error, 'milestone_unfinished');
  assert.match((await project.fail('milestone mend Boxes --goal Boxed --gaps 3')).message, /no gap 3/);
  await project.run('milestone mend Boxes --goal Boxed --gaps 1');
  await project.run('milestone mend Heat --goal Cooler --gaps 2');
  assert.equal(await commandOf(project), '/pan:plan-phase 3');
  assert.match(await project.run('brief planner 3'), /\*\*Requirements:\*\* BAKE-09/);
  assert.match(await project.run('brief verifier 4'), /src\/oven\.js:3\): The second loaf burns/);
});

test('a requirement that the audit found broken is open again, and its phase is held to the gap', async () => {
  const project = finished();
  const gap = '[{requirement: BAKE-02, summary: The second loaf burns}]';
  project.write(AUDIT, report().replace('requirements: []', `requirements: ${gap}`));
  await project.run('milestone audit');
  assert.match(project.read('requirements.md'), /\[x\] \*\*BAKE-02/);

  await project.run('milestone mend Heat --goal Cooler --gaps 1');

  assert.match(project.read('requirements.md'), /\[ \] \*\*BAKE-02[^]*BAKE-02 \| Phase 3 \| Pending/);
  assert.match(
    project.read('roadmap.md'),
    /Success Criteria.*\n +1\. .* no longer so: The second loaf burns/,
  );
  assert.deepEqual((await project.run('validate health')).warnings, []);
});

test('an audit speaks only for the code that it saw, and cannot be stamped anew', async () => {
  const project = finished();
  project.write(AUDIT, report());
  await project.run('milestone audit');
  project.writeFile('src/oven.js', 'heat();\n');

  assert.equal((await project.run('milestone status')).audit, 'outdated');
  assert.equal((await project.run('next-action --stage audit')).step.name, 'audit_milestone');
  assert.match((await project.fail('milestone audit')).problems[0], /earlier code/);
});

test('a report that tried nothing, or whose gaps cannot be read, is no pass', async () => {
  const project = finished();
  for (const text of [
    '# Fine\n',
    report().replace('[Bake a loaf, Bake two]', '[]'),
    report('[{where: here}]'),
    report('It burns'),
  ]) {
    project.write(AUDIT, text);
    assert.equal((await project.fail('milestone audit')).error, 'audit_invalid', text);
  }
});

test('a phase that closed unverified is debt', async () => {
  const project = finished();
  project.remove('phases/02-oven/02-verification.md');
  project.write(AUDIT, report());
  const { status, scores } = await project.run('milestone audit');
  assert.deepEqual([status, scores.phases], ['tech_debt', '1/2']);
});

test('an audit stops on an ambiguous milestone unless one is named', async () => {
  const project = finished();
  project.edit(
    'roadmap.md',
    '## Phases',
    '## Milestones\n\n- 🚧 **v1.0 Bread** - Phase 1\n- 🚧 **v1.1 Heat** - Phase 2\n\n## Phases',
  );
  assert.equal(await commandOf(project), '/pan:milestone-audit');
  assert.deepEqual((await project.fail('next-action --stage audit')).candidates, ['v1.0', 'v1.1']);
  assert.match(
    (await project.run('next-action --stage audit --milestone v1.1')).step.agents[0].prompt,
    /v1\.1/,
  );
});

test('phases that were added after a release are audited as the next version', async () => {
  const project = finished();
  await project.run('milestone complete v1.0');
  await project.run('phase add Boxes --goal Boxed');
  await project.run('phase complete 3 --force --reason Trust');
  assert.match((await project.run('next-action')).reason, /Every phase of v1\.1 is complete/);
});

test('cleaning up previews, and then archives only the folders of shipped phases', async () => {
  const project = finished();
  await project.run('milestone complete v1.0');
  await project.run('phase add Boxes');
  assert.equal((await project.run('milestone cleanup')).moved.length, 2);
  for (const call of ['milestone cleanup --short', 'phase remove 3 --dry-run --short']) {
    const { dry_run, diff } = await project.run(call);
    assert.deepEqual([dry_run, diff], [true, undefined], call);
  }
  assert.ok(project.has('phases/01-dough'));
  await project.run('milestone cleanup --apply');

  assert.deepEqual(['milestones/v1.0-phases/02-oven', 'phases/02-oven', 'phases/03-boxes'].map(project.has), [
    true,
    false,
    true,
  ]);
  assert.deepEqual((await project.run('milestone cleanup')).moved, []);
  assert.match(await project.run('brief hardener 1'), /BAKE-01\*\*: A baker can use dough/);
  assert.equal((await project.run('review scope 1')).intent.requirements[0].text, 'A baker can use dough');
  assert.equal((await project.run('retro --milestone v1.0')).phases_verified, 2);
});

test("the auditor is given the executors' open questions", async () => {
  const project = projectWith({ phases: [{ name: 'Dough', complete: true, plans: 2 }] });
  for (const [id, question] of [
    ['01', 'Should stale dough be used first?'],
    ['02', 'none'],
  ])
    project.edit(
      `phases/01-dough/01-${id}-summary.md`,
      '## Self',
      `## Implementation Decisions\n\n- Open questions: ${question}\n\n## Self`,
    );

  assert.match(
    await project.run('brief integration-checker v1.0'),
    /doubted.*\n+- Plan 01-01: Should stale dough be used first\?\n\n/,
  );
});

test('an open question that starts with code reaches the auditor too', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', complete: true }] });
  const decisions = '## Implementation Decisions\n\n- **Open questions:** `use` takes stale dough first';
  project.edit('phases/01-dough/01-01-summary.md', '## Self', `${decisions}\n\n## Self`);

  assert.match(
    await project.run('brief integration-checker v1.0'),
    /- Plan 01-01: `use` takes stale dough first/,
  );
});
