import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, execute, judge, PHASE, planned, verify } from '../../support/agents';
import { leanProject } from '../../support/lean';
import { emptyProject, projectWith } from '../../support/project';

const PAUSE =
  "session pause --doing 'The test is written' --next 'Make it pass' --notes 'Floats do not work'";

test('a pause reaches the next session and its executor, and is cleared away with its plan', async () => {
  const project = await planned();
  project.writeFile('src/part01.js', '// half\n');
  project.writeFile('AGENTS.md', '<!-- BEGIN PAN WIZARD -->\nUse PAN.\n<!-- END PAN WIZARD -->\n');

  assert.deepEqual((await project.run(PAUSE)).uncommitted, ['src/part01.js']);
  assert.equal(project.git('status', '--porcelain'), '?? AGENTS.md\n?? src/');
  assert.equal((await project.run('state json')).status, 'paused');

  const { command, follow, handoff, uncommitted } = await project.run('session resume');
  assert.deepEqual(
    [command, follow, handoff.overtaken, uncommitted],
    ['/pan:exec-phase 1', 'pan-tools show workflow exec-phase', false, ['src/part01.js']],
  );
  assert.match(handoff.text, /The test is written[^]*Floats do not work[^]*Make it pass/);
  assert.notEqual((await project.run('state json')).status, 'paused');
  assert.match(await project.run('brief executor 01-01'), /Floats do not work/);

  await execute(project, '01');
  assert.equal(project.has(`${PHASE}/.continue-here.md`), false);
  assert.equal((await project.run('state snapshot')).session.resume_file, 'None');
  assert.equal(project.git('status', '--porcelain', '.planning'), '');
});

test('a note about the judging is overtaken by the next step, and goes when the phase closes', async () => {
  const project = await built();
  await project.run(PAUSE);
  await judge(project, 'review');
  assert.equal((await project.run('session resume')).handoff.overtaken, true);
  await verify(project);
  await project.run('phase complete 1');
  assert.equal(project.has(`${PHASE}/.continue-here.md`), false);
});

test('going on without resuming ends the pause too', async () => {
  const project = await planned();
  await project.run(PAUSE);
  await execute(project, '01');
  assert.notEqual((await project.run('state json')).status, 'paused');
});

test("an unfinished quick task is taken up first, and another tool's note is passed on", async () => {
  const project = leanProject();
  project.write(
    `${PHASE}/.continue-here.md`,
    '\uFEFF---\r\ntask: 2\r\n---\r\n<next_action>\r\nKnead\r\n</next_action>\r\n',
  );
  assert.equal((await project.run('session resume')).handoff.text, '<next_action>\nKnead\n</next_action>');

  await project.run('quick start Mend the till');
  await project.run(PAUSE);
  const { follow, handoff } = await project.run('session resume');
  assert.deepEqual([follow, /Make it pass/.test(handoff.text)], ['pan-tools show workflow quick', true]);
  await project.run('quick drop 1');
  assert.equal(project.has('.continue-here.md'), false);
});

test('with no project or nothing under way, both say what to run and change nothing', async () => {
  for (const project of [emptyProject(), projectWith({ phases: [{ name: 'Dough', complete: true }] })]) {
    const before = project.snapshot();
    const { follow, command } = await project.run('session resume');
    assert.equal(follow, null);
    assert.ok((await project.fail(PAUSE)).remedy.includes(command));
    assert.deepEqual(project.snapshot(), before);
  }
});
