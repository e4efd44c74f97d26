import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf, projectWith } from '../../support/project';

test('criteria that stay keep their bytes, and only the rest are replaced', async () => {
  const project = projectWith();
  await project.run("roadmap edit-phase 1 --criteria 'It rises' 'It is soft' 'It is cheap'");
  project.edit('roadmap.md', '  1. It rises', '  1.   It rises');

  await project.run("roadmap edit-phase 1 --criteria 'It rises' 'It is firm'");

  assert.match(project.read('roadmap.md'), /\n {2}1\. {3}It rises\n {2}2\. It is firm\n\*\*Plans/);
});

test('a field that is added to a section goes before the rule that closes it, blank lines or not', async () => {
  const project = projectOf({
    'roadmap.md': '### Phase 1: Dough\n\nKnead it.\n\n---\n\n\n### Phase 2: Oven\n',
  });

  await project.run("roadmap edit-phase 1 --goal 'It rises'");

  assert.match(project.read('roadmap.md'), /It rises[^]*\n---\n\n\n### Phase 2/);
  assert.doesNotMatch(await project.run('roadmap get-phase 1 --raw'), /Phase 2/);
});

test('of two tables that list a phase, the one that counts plans is kept in step', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 2, done: 1 }] });
  const overview = '## Overview\n\n| Phase | Status |\n|---|---|\n| 1. Dough | Mine |\n\n';
  project.edit('roadmap.md', '## Phases', `${overview}## Phases`);
  project.edit('roadmap.md', '| 1/2 |', '| 0/2 |');

  await project.run('roadmap update-plan-progress 1');

  assert.ok(project.read('roadmap.md').includes(overview));
  assert.match(project.read('roadmap.md'), /\| 1\. Dough \| 1\/2 \|/);
});

test('a milestone with no stated status is ticked and dated, but a heading that is only about it is not', async () => {
  const phase = '### Phase 1: Dough ✅\n';
  const project = projectOf({
    'roadmap.md': `## Milestones\n\n- [ ] **v1.0 Bread** - Phase 1\n\n<details>\n<summary>v1.0 Bread</summary>\n\n${phase}\n</details>\n\n## v1.0 coverage\n`,
  });

  await project.run('milestone complete v1.0');

  const lines = project
    .read('roadmap.md')
    .replace(/\d{4}-\d\d-\d\d/g, 'DAY')
    .split('\n');
  assert.deepEqual(
    lines.filter((line) => line.includes('v1.0')),
    [
      '- [x] **v1.0 Bread** - Phase 1 (shipped DAY)',
      '<summary>v1.0 Bread (shipped DAY)</summary>',
      '## v1.0 coverage',
    ],
  );
});
