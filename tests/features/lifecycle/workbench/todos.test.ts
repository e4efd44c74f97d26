import assert from 'node:assert/strict';
import { test } from 'node:test';
import { today } from '../../../../src/platform/clock';
import { assertAllOrNothing } from '../../../support/faults';
import { projectOf, projectWith } from '../../../support/project';

const OLD = '---\r\ntitle: Oil the door\r\narea: Shop\r\n---\r\n\r\nIt squeaks.\r\n';

test('a todo is added, listed by area and completed, and the state keeps count', async () => {
  const project = projectWith();
  const title = 'Ψωμί: "fix" #1';
  const { file } = await project.run([
    'todo',
    'add',
    title,
    '--area',
    'oven',
    '--problem',
    '## Cold\nat dawn',
  ]);
  await project.run('todo add Sweep up');
  assert.equal(file, `${today()}-ψωμί-fix-1.md`);
  assert.match(project.read(`todos/pending/${file}`), /## Problem\n\n\\## Cold\nat dawn\n\n## Solution/);
  assert.deepEqual(
    (await project.run('list-todos OVEN')).todos.map((todo) => todo.title),
    [title],
  );
  assert.equal(await project.run('state get Pending Todos --raw'), '2 in .planning/todos/pending/');

  await project.run(['todo', 'complete', `.planning/todos/pending/${file}`]);

  assert.match(project.read(`todos/completed/${file}`), new RegExp(`\\ncompleted: ${today()}\\n---`));
  assert.equal(await project.run('state get Pending Todos --raw'), '1 in .planning/todos/pending/');
});

test("someone's own notes under Pending Todos are left alone", async () => {
  const project = projectOf({ 'state.md': '## Pending Todos\n\n- Ask the mill\n' });
  await project.run('todo add Sweep');
  assert.equal(project.read('state.md'), '## Pending Todos\n\n- Ask the mill\n');
});

test('no todo is ever written over another', async () => {
  const project = projectOf({ 'todos/pending/door.md': OLD, 'todos/completed/door.md': 'Earlier' });
  assert.equal((await project.fail('todo add oil the DOOR')).error, 'todo_exists');
  for (const title of ['Sweep', 'Sweep --force']) await project.run(`todo add ${title}`);
  assert.equal(await project.run('list-todos --raw'), '3');
  await project.run('todo complete door');
  assert.equal(project.read('todos/completed/door.md'), 'Earlier');
  assert.equal(
    project.read('todos/completed/door-2.md'),
    OLD.replace('Shop', `Shop\r\ncompleted: ${today()}`),
  );
});

test('a todo with a date above its frontmatter, or with none, is still read', async () => {
  const project = projectOf({
    'todos/pending/a.md': `completed: 2020-01-01\r\n${OLD}`,
    'todos/pending/2020-02-02-b.md': '# Buy salt\n',
  });
  assert.deepEqual(
    (await project.run('list-todos')).todos.map(({ title, area, created }) => [title, area, created]),
    [
      ['Buy salt', 'general', '2020-02-02'],
      ['Oil the door', 'Shop', 'unknown'],
    ],
  );
});

test('only a pending todo can be completed', async () => {
  assert.equal((await projectWith().fail('todo complete ../../roadmap.md')).error, 'todo_not_found');
});

test('a failure at any write leaves a todo pending or completed, never both or neither', async () => {
  const files = { 'todos/pending/door.md': OLD, 'state.md': '## Pending Todos\n\nNone yet.\n' };
  await assertAllOrNothing(() => projectOf(files), 'todo complete door.md');
});
