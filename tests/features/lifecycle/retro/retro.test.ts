import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, judge, SERIOUS, verify } from '../../../support/agents';
import { projectWith } from '../../../support/project';

test('a retrospective counts what came back, even after it has been mended', async () => {
  const project = await built();
  await judge(project, 'review', [
    SERIOUS,
    { ...SERIOUS, where: 'src/part01.js:40', summary: 'Salt is weighed twice' },
  ]);
  await judge(project, 'review');
  await verify(project, 'gaps_found', 'gaps:\n  - truth: It is baked\n    status: failed\n');
  await verify(project);

  const retro = await project.run('retro --write-memory');

  assert.deepEqual([retro.phases_planned, retro.phases_verified, retro.first_try_rate_pct], [2, 1, 0]);
  assert.deepEqual([retro.phases[0].failed_reviews, retro.phases[0].failed_verifications], [1, 1]);
  assert.deepEqual(
    [...retro.common_gap_patterns, ...retro.hot_spots].map(({ pattern, count }) => `${pattern} ${count}`),
    ['defect 2', 'src/part01.js 2'],
  );
  assert.match(
    project.read('memory/pan-planner.md'),
    /## Entries\n\n- \d{4}-\d\d-\d\d: .*defect: 2 findings/,
  );
  assert.equal((await project.run('retro --write-memory')).memory_entries_written, 0);
});

test('only verified phases count towards the rate, and looking back changes nothing', async () => {
  const project = projectWith({
    phases: [{ name: 'Dough', complete: true }, { name: 'Salt', number: '1.1' }, 'Oven'],
  });
  const before = project.snapshot();
  assert.match(
    await project.run('retro --raw'),
    /^1 of 3 phases complete, 1 inserted\. 100% of the 1 verified/,
  );
  assert.equal((await projectWith().run('retro')).first_try_rate_pct, null);
  assert.deepEqual(project.snapshot(), before);
});
