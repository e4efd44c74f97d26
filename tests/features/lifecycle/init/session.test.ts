import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, projectOf, projectWith } from '../../../support/project';

test('a missing tree is data to every init verb of a session', async () => {
  const project = emptyProject();
  for (const words of ['quick', 'resume', 'todos', 'map-codebase', 'verify-work 1']) {
    const { planning_exists, commit_docs } = await project.run(`init ${words}`);
    assert.deepEqual([planning_exists, commit_docs], [false, true]);
  }
  assert.deepEqual(project.snapshot(), {});
});

test('a quick task gets a number that neither a folder nor the state has used', async () => {
  const project = projectWith();
  project.write('quick/2-bell/2-plan.md', '');
  project.write('quick/270115-k3x-dated/PLAN.md', '');
  assert.equal((await project.run('init quick Paint the sign')).task_dir, '.planning/quick/3-paint-the-sign');
  await project.run('state quick-task --num 7 --description Sweep');
  assert.equal((await project.run('init quick')).next_num, 8);
});

test('what an earlier session left is found', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  project.write('current-agent-id.txt', '\uFEFFa1b2\r\n');
  project.write('phases/01-dough/.continue-here.md', '');
  await project.run('todo add Sweep --area shop');
  const { interrupted_agent_id, handoff_paths } = await project.run('init resume');
  assert.deepEqual(
    [interrupted_agent_id, handoff_paths],
    ['a1b2', ['.planning/phases/01-dough/.continue-here.md']],
  );
  assert.equal((await project.run('init verify-work 1')).has_verification, true);
  assert.equal((await project.run('init todos shop')).todo_count, 1);
  assert.equal((await project.run('init todos oven')).todo_count, 0);
});

test("only the project's own code is counted, commonest language first", async () => {
  const project = emptyProject({
    'a.py': '',
    'src/b.ts': '',
    'src/c.tsx': '',
    'node_modules/d/e.js': '',
    '.gitignore': 'out/\n',
    'out/f.js': '',
    '.planning/codebase/stack.md': '',
  });
  const { supported_languages, file_count, existing_maps } = await project.run('init map-codebase');
  assert.deepEqual(
    [supported_languages, file_count, existing_maps],
    [['typescript', 'python'], 3, ['stack.md']],
  );
});

test("a new project is refused in another tool's tree, and told of a shared one", async () => {
  assert.equal(
    (await projectOf({ 'HANDOFF.json': '{}' }).fail('init new-project')).error,
    'foreign_planning_tree',
  );
  const { shared_with } = await projectOf({ '.active_plan': '' }).run('init new-project');
  assert.deepEqual(shared_with, { tool: 'planning-with-files', markers: ['.active_plan'] });
});
