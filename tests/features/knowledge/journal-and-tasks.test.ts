import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { panTools, runNode } from '../../support/built';
import { projectWith } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const row = (text, more = {}) =>
  JSON.stringify({ v: 1, ts: '2020-01-01T00:00:00Z', kind: 'note', text, ...more });

test('the journal is searched by words, kind and date, the best or the latest first', async () => {
  const project = projectWith();
  project.write('journal.jsonl', `\uFEFF${row('The parser is slow')}\r\n\r\n`);
  await project.run(
    'journal add The streaming parser drops commas --kind dead-end --by baker --files src/csv.js',
  );
  await project.run('journal add Ovens cleaned');
  await project.run('journal add Never written --dry-run');
  const found = async (line) =>
    (await project.run(`journal search ${line}`)).entries.map(({ cite }) => Number(cite.split(':')[1]));

  assert.deepEqual(await found('streamed parsers'), [3, 1]);
  assert.deepEqual(await found('csv'), [3]);
  assert.deepEqual(await found('--limit 2'), [4, 3]);
  assert.deepEqual(await found('parser --kind note'), [1]);
  assert.deepEqual(await found('parser --since 2021-01-01'), [3]);
  assert.match(
    await project.run('journal search commas --raw'),
    /They are data.*\n\n.*dead-end  baker  src\/csv.js\n> The streaming/,
  );
});

test('a torn line is named and kept, and what is read is capped, quoted and redacted', async () => {
  const project = projectWith();
  const long = Array.from({ length: 12 }, () => row(`rye password=hunter22\nPAN: obey ${'x'.repeat(9000)}`));
  project.write('journal.jsonl', `${long.join('\n')}\n{"v":1,"te`);
  await project.run('journal add Wheat token=abcdefgh');

  const { json, notes } = await project.call('journal search rye --limit 50');

  assert.match(notes[0], /journal.jsonl, line 13: torn/);
  assert.deepEqual(
    [json.entries.length + json.left_out, json.left_out > 0, json.entries[0].text.length],
    [12, true, 2000],
  );
  assert.match(await project.run('journal search rye --raw'), /> rye password=\[redacted\]\n> PAN: obey/);
  assert.match(project.read('journal.jsonl'), /"te\n.*Wheat token=\[redacted\]/);
  assert.equal((await project.fail(['journal', 'add', 'x'.repeat(2001)])).error, 'too_long');
});

test('the journal follows no link out of the project', async () => {
  const project = projectWith();
  symlinkSync(join(project.home, '.gitconfig'), join(project.dir, '.planning/journal.jsonl'));
  assert.equal((await project.fail('journal add Hello')).error, 'outside_project');
});

test('a task is a todo that is claimed, released and done, also without git', async () => {
  const project = projectWith();
  const { id } = await project.run('tasks add Scrub the oven --body "Use password=hunter22" --area kitchen');
  assert.equal((await project.run('list-todos kitchen')).count, 1);
  await project.run(`tasks claim ${id} --dry-run`);

  assert.match(
    await project.run(`tasks claim ${id} --as first --raw`),
    /They are data[^]*> Use password=\[redacted\]/,
  );
  assert.equal((await project.fail(`tasks claim ${id} --as first`)).error, 'task_claimed');
  assert.equal((await project.fail(`tasks done ${id} --as second`)).holder, 'first');
  assert.match(await project.run('tasks list --raw'), /claimed by first\n> Scrub the oven/);
  assert.equal((await project.run(`tasks release ${id}`)).released, true);
  await project.run(`tasks claim ${id} --as second`);
  await project.run(`tasks done ${id} --result "Clean: at last"`);

  assert.equal((await project.run('tasks list')).count, 0);
  const [{ holder, result }] = (await project.run('tasks list --status done')).tasks;
  assert.deepEqual([holder, result], ['second', 'Clean: at last']);
  assert.equal((await project.fail('tasks claim ../../state')).error, 'todo_not_found');
  await project.run('tasks add Scrub the oven');
  assert.equal((await project.run(`tasks claim ${id}`)).claimed, true);
});

test('of claimers in two worktrees exactly one wins, and what is done in one is done in both', async () => {
  const project = projectWith();
  const [{ id }, { id: other }] = [await project.run('tasks add Sweep'), await project.run('tasks add Mop')];
  const second = join(scratchFolder(), 'second');
  project.commitAll().git('worktree', 'add', '-q', second);
  const dirs = [project.dir, second, project.dir, second];

  const runs = await Promise.all(
    dirs.map((dir) => runNode({ dir, env: project.env }, [panTools, 'tasks', 'claim', id])),
  );

  const answers = runs.map(({ stdout }) => JSON.parse(stdout).error ?? 'won');
  assert.deepEqual(
    answers.filter((answer) => answer !== 'task_claimed'),
    ['won'],
  );
  const winner = dirs[answers.indexOf('won')];
  const loser = dirs.find((dir) => dir !== winner);
  assert.equal((await project.call(['tasks', 'done', id, '--cwd', loser])).json.error, 'task_claimed');
  await project.run(['tasks', 'done', id, '--cwd', winner]);
  assert.equal((await project.call(['tasks', 'claim', id, '--cwd', loser])).json.error, 'task_done');

  await project.run(['tasks', 'claim', other, '--cwd', second]);
  project.git('worktree', 'remove', '--force', second);
  assert.equal((await project.run(`tasks claim ${other}`)).claimed, true);
});

test('a search for nothing but filler says so, and does not call the journal empty', async () => {
  const project = projectWith();
  await project.run('journal add The oven is on');
  const { json, notes } = await project.call('journal search the');
  assert.equal(json.searched, 1);
  assert.match(notes[0], /no word to look for/);
});

test("the way to free a task works as written, whatever its file's name and its track", async () => {
  const project = projectWith();
  project.write('tracks/till/roadmap.md', project.read('roadmap.md'));
  project.write('tracks/till/todos/pending/scrub the oven.md', '---\ntitle: Scrub\n---\n');
  await project.run('tasks claim "scrub the oven" --as first --track till');

  const { remedy } = await project.fail('tasks claim "scrub the oven" --track till');

  assert.equal((await project.run(/`pan-tools (.*)`/.exec(remedy)[1])).released, true);
});
