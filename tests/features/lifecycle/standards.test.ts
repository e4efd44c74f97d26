import assert from 'node:assert/strict';
import { test } from 'node:test';
import { STANDARDS } from '../../../src/features/lifecycle/standards/catalog';
import { projectWith } from '../../support/project';

test('every standard can be chosen, and is then known by its own id', async () => {
  const project = projectWith();
  for (const { id } of STANDARDS) await project.run(`standards select ${id}`);
  const again = await project.run('standards select STRIDE');
  assert.deepEqual([again.already_selected, again.project_standards], [true, STANDARDS.map(({ id }) => id)]);
});

test("choosing and removing a standard leaves the user's own file as it was", async () => {
  const project = projectWith();
  const own = '\uFEFF# Ours\r\n\r\n## House rules\r\n\r\n- [X] Wipe your feet\r\n- [ ] Shut the door\r\n';
  project.write('standards.md', own);

  await project.run('standards select stride');
  assert.doesNotMatch(project.read('standards.md'), /[^\r]\n/);
  const { checks, overall_status } = await project.run('standards status');
  assert.deepEqual(
    [overall_status, ...checks.map(({ id, checked, total }) => `${id} ${checked}/${total}`)],
    ['partial', 'house-rules 1/2', 'stride 0/6'],
  );
  const { info } = await project.run('validate health --standards');
  assert.deepEqual(
    info.map(({ code }) => code).filter((code) => code.startsWith('STD')),
    ['STD-house-rules', 'STD-stride'],
  );

  await project.run('standards remove stride');
  assert.equal(project.read('standards.md'), own);
  assert.equal((await project.fail('standards remove stride')).error, 'standard_not_selected');
  assert.match((await project.fail('standards select wcag22')).remedy, /wcag-22/);
});

test('a recommendation needs a reason in the files, and a denial is none', async () => {
  const project = projectWith();
  project.write(
    'project.md',
    '# Till\n\nA terminal program with no login.\n\n## Out of Scope\n\n- A web app\n',
  );
  assert.deepEqual((await project.run('standards recommend')).recommendations, []);

  project.edit('project.md', 'no login.', 'no login. It takes payments.');
  project.writeFile('package.json', '{"description": "vue", "dependencies": {"express": "5"}}');
  assert.deepEqual(
    (await project.run('standards recommend')).recommendations.map(({ id, reason }) => `${id}: ${reason}`),
    ['owasp-top10: package.json depends on express.', 'stride: .planning/project.md:3 says "payments".'],
  );
});

test('a phase is held to the chosen standards that it touches', async () => {
  const project = projectWith({ phases: ['Dough', 'Payments'] });
  await project.run('standards select stride');

  assert.deepEqual((await project.run('standards phase-track 1')).relevant_standards, []);
  assert.match(await project.run('standards phase-track 2 --raw'), /stride +"Payments" +0\/6/);
  assert.deepEqual((await project.run('standards tools')).unique_tools, ['OWASP Threat Dragon']);
});
