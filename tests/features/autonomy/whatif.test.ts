import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { built, unplanned } from '../../support/agents';
import { projectWith } from '../../support/project';
import { writeFiles } from '../../support/scratch';

const tidily = (project) => {
  test.after(() => rmSync(`${project.dir}.worktrees`, { recursive: true, force: true }));
  return project;
};

test('a built phase is tried again from where it began, measured, and discarded only on purpose', async () => {
  const project = tidily(await built());
  const { worktree, agent, slug } = await project.run('whatif prepare 1 use sourdough');
  const { worktree_path: dir, branch } = worktree;
  assert.ok(project.hasFile('src/part01.js') && !existsSync(join(dir, 'src/part01.js')));
  assert.match(
    await project.run(/`pan-tools (.*)`/.exec(agent.prompt)[1]),
    /What was built[^]*Part 01 works/,
  );
  assert.equal((await project.fail('whatif prepare 1 use sourdough')).error, 'worktree_exists');
  assert.equal((await project.fail('whatif report 1 use sourdough')).error, 'invalid_comparison');
  writeFiles(dir, { 'src/sour.js': 'a\nb\n', 'whatif-comparison.json': '\uFEFF{"verdict": "Keep yeast."}' });
  await project.run(`commit spike --files src/sour.js --cwd "${dir}"`);

  const { file } = await project.run('whatif report 1 use sourdough');

  assert.equal(file, `.planning/counterfactuals/01-${slug}.md`);
  assert.match(project.readFile(file), /1 file changed, 2 insertions[^]*## Verdict\n\nKeep yeast\./);
  assert.equal((await project.fail(`whatif cleanup --worktree "${dir}"`)).error, 'worktree_in_use');
  rmSync(join(dir, 'whatif-comparison.json'));
  assert.match(
    (await project.run(`whatif cleanup --worktree "${dir}" --branch ${branch}`)).warnings[0],
    /is kept/,
  );
  assert.match((await project.run(`whatif cleanup --branch ${branch} --force`)).warnings[0], /git branch/);
  assert.deepEqual([existsSync(dir), project.git('branch', '--list', branch)], [false, '']);
});

test('cleanup touches nothing but one what-if, and scenarios that begin alike stay apart', async () => {
  const project = tidily(unplanned());
  const long = 'keep every order of the bakery in one shared';
  const [first, second] = [
    await project.run(`whatif prepare 1 ${long} file`),
    await project.run(`whatif prepare 1 ${long} table`),
  ].map(({ worktree }) => worktree);
  const task = await project.run('worktree create rye');
  for (const flags of [
    '',
    `--worktree "${task.worktree_path}"`,
    '--worktree .',
    `--worktree "${first.worktree_path}" --branch ${second.branch}`,
  ])
    assert.equal((await project.fail(`whatif cleanup ${flags} --force`)).error, 'worktree_not_found', flags);
  assert.deepEqual(await project.run(`whatif cleanup --branch ${first.branch}`), {
    removed: true,
    warnings: [],
  });
});

test("a report needs no git, and a comparison's words stay text", async () => {
  const project = projectWith();
  assert.equal((await project.fail('whatif prepare 1 rye')).error, 'not_a_git_repo');
  for (const bad of ['{', '{}', '[1]'])
    assert.equal(
      (await project.fail(['whatif', 'report', '1', 'rye', '--comparison', bad])).error,
      'invalid_comparison',
    );
  const comparison = JSON.stringify({
    summary: 'Fine\n## Verdict\n```',
    risks: ['a\n# b'],
    cost: { days: 2 },
  });

  const { file } = await project.run(['whatif', 'report', '1', '../rye\n# x', '--comparison', comparison]);

  assert.equal(file, '.planning/counterfactuals/01-rye-x.md');
  assert.deepEqual(project.readFile(file).match(/^#.*/gm), [
    '# What if: ../rye # x',
    '## Summary',
    '## Risks',
    '## cost',
  ]);
});
