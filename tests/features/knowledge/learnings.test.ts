import assert from 'node:assert/strict';
import { test } from 'node:test';
import { siteWith } from '../../install/site';
import { runNode } from '../../support/built';
import { emptyProject, projectWith } from '../../support/project';
import { checkout } from '../../support/scratch';

const summary = (more = '') => `---\nkey-files:\n  modified: [src/oven.js, src/timer.js]\n${more}---\n`;

function bakery() {
  const project = projectWith({ phases: [{ name: 'Oven', plans: 2 }] });
  project.write(
    'phases/01-oven/01-01-summary.md',
    summary('patterns-established:\n  - Heat is in Celsius\n'),
  );
  project.write('phases/01-oven/01-02-summary.md', summary());
  project.write('patterns.md', '### PAT-001: Cold start\n**Wrong:** Bake at once\n**Right:** Preheat\n');
  return project;
}

test('learnings are extracted once, and one that was pruned is archived and stays away', async () => {
  const project = bakery();
  assert.deepEqual(await project.run('learnings extract'), { extracted: 3, total: 3 });
  assert.deepEqual(
    (await project.run('learnings list')).learnings.map(({ id, type, detail }) => [id, type, detail]),
    [
      ['LEARN-001', 'error-resolution', 'Bake at once → Preheat'],
      ['LEARN-002', 'co-change', '2 plans changed both.'],
      ['LEARN-003', 'pattern', 'Heat is in Celsius'],
    ],
  );

  assert.equal((await project.run('learnings prune --id learn-003')).remaining, 2);
  assert.match(project.read('learnings-archive.md'), /LEARN-003: Heat is in Celsius/);
  project.write('patterns.md', '### PAT-002: Wet dough\n');
  assert.deepEqual(await project.run('learnings extract'), { extracted: 1, total: 3 });
  assert.match(project.read('learnings.md'), /LEARN-004: Wet dough/);
});

test('pruning by age keeps the recent, the undated and every other byte', async () => {
  const project = bakery();
  const kept = '### LEARN-002: Undated\r\nA note.\r\n\r\n### LEARN-003: New\r\n**Date:** 2999-01-01\r\n';
  project.write('learnings.md', `# Ours\r\n\r\n### LEARN-001: Old\r\n**Date:** 2020-01-01\r\n\r\n${kept}`);

  assert.deepEqual((await project.run('learnings prune --days 30')).ids, ['LEARN-001']);
  assert.equal(project.read('learnings.md'), `# Ours\r\n\r\n${kept}`);
  assert.equal((await project.fail('learnings prune --id LEARN-009')).error, 'learning_not_found');
  assert.equal((await project.fail('learnings prune')).error, 'usage');
});

test("a draft's tasks are matched with the project's skills and the topics", async () => {
  const project = emptyProject({
    '.claude/skills/labels/SKILL.md': '---\ndescription: Print allergen labels\n---\n',
    '.agents/skills/labels/SKILL.md': '---\ndescription: Print allergen labels\n---\n',
    'draft.md': '# Tasks\r\n\r\n- [ ] Add allergen labels\r\n- Refund an invoice\r\n- Add marzipan\r\n',
  });
  const { entries } = await project.run('skills index');
  assert.deepEqual(
    entries.filter(({ kind }) => kind === 'project-skill').map(({ use }) => use),
    ['.agents/skills/labels/SKILL.md'],
  );

  const { tasks, coverage, vocabulary } = await project.run('skills align --draft-file draft.md');
  assert.deepEqual(
    tasks.map(({ matches }) => matches[0]?.name),
    ['labels', 'money', undefined],
  );
  assert.deepEqual([coverage.matched, coverage.total], [2, 3]);
  assert.ok(vocabulary.some(({ use }) => use === 'pan-tools learn show money'));
  const starved = await project.run('skills align --draft-file draft.md --token-budget 0');
  assert.deepEqual([starved.vocabulary.length, starved.dropped.length], [0, vocabulary.length]);
});

test('an installed engine lists its own texts, and reports none as skipped', async () => {
  const site = siteWith();
  await site.install('--claude', { from: checkout });

  const { stdout } = await runNode(site, ['.claude/pan-wizard-core/bin/pan-tools.cjs', 'skills', 'index']);

  const { entries, skipped } = JSON.parse(stdout);
  assert.ok(entries.some(({ use }) => use === 'pan-tools show reference checkpoints'));
  assert.deepEqual(skipped, []);
});
