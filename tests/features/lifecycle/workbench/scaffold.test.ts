import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { projectWith } from '../../../support/project';
import { checkout } from '../../../support/scratch';

test("a scaffold follows the tree's letter case, claims nothing and replaces nothing", async () => {
  const project = projectWith({ upperCase: true });
  for (const kind of ['context', 'uat', 'verification']) {
    assert.equal(
      await project.run(`scaffold ${kind} --phase 2 --raw`),
      `.planning/phases/02-oven/02-${kind.toUpperCase()}.md`,
    );
    assert.equal(await project.run(`scaffold ${kind} --phase 02 --raw`), 'exists');
  }
  assert.match(
    project.read('phases/02-oven/02-VERIFICATION.md'),
    /status: pending[^]*\| 1 \| A baker can use oven \| pending/,
  );
  assert.equal((await project.fail('scaffold context --phase 9')).error, 'phase_not_found');
});

test('a phase gets one folder, and one that the roadmap lacks needs a name', async () => {
  const project = projectWith();
  assert.equal(await project.run('scaffold phase-dir --phase 1 --raw'), '.planning/phases/01-dough');
  assert.equal(await project.run('scaffold phase-dir --phase 1 --name Other --raw'), 'exists');
  await project.fail('scaffold phase-dir --phase 3.1');
  assert.equal(
    await project.run('scaffold phase-dir --phase 3.1 --name "Rye & Co" --raw'),
    '.planning/phases/03.1-rye-co',
  );
});

test('filled files take the next number, have the keys of their kind and replace nothing', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1 }] });
  const names = { plan: '01-02-plan.md', summary: '01-02-summary.md', verification: '01-verification.md' };
  for (const [kind, name] of Object.entries(names)) {
    const { path } = await project.run([
      'template',
      'fill',
      kind,
      '--phase',
      '1',
      '--fields',
      '{"shift": "night"}',
    ]);
    assert.equal(path, `.planning/phases/01-dough/${name}`);
    assert.equal(await project.run(`frontmatter validate ${path} --schema ${kind} --raw`), 'valid');
    assert.equal((await project.run(`frontmatter get ${path}`)).shift, 'night');
    assert.equal((await project.fail(`template fill ${kind} --phase 1 --plan 2`)).error, 'file_exists');
  }
  assert.equal((await project.fail('template fill summary --phase 1 --plan 7')).error, 'plan_not_found');
  assert.equal((await project.fail('template fill plan --phase 1 --plan ../x')).error, 'usage');
});

test('the template that is selected exists, and decisions make a plan complex', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  const select = () => project.run('template select .planning/phases/01-dough/01-01-plan.md');
  const { template, ...facts } = await select();
  assert.ok(existsSync(join(checkout, template)));
  assert.deepEqual(facts, { type: 'minimal', taskCount: 1, fileCount: 1, hasDecisions: false });
  project.edit('phases/01-dough/01-01-plan.md', '<tasks>', '## Plan Decisions\n\n<tasks>');
  assert.equal((await select()).type, 'complex');
});
