import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bakery, CRASH, judge, resolved, statuses } from '../../support/judges';
import { emptyProject } from '../../support/project';

const SESSION = 'debug/rye-burns.md';
const COMMAND = '--command "node check.js"';

function burning() {
  const project = bakery();
  project.writeFile(
    'check.js',
    "process.exitCode = require('./src/dough.js').isMended || process.env.LUCKY ? 0 : 1;\n",
  );
  return project.commitAll();
}

const mend = (project) => project.editFile('src/dough.js', /$/, 'exports.isMended = true;\n');
const solved = (trigger: string, cause: string) =>
  `---\ntrigger: "${trigger}"\n---\n## Resolution\n\nroot_cause: |\n  ${cause}\nfix: Mended\n`;

test('a session closes on a reproduction that failed before the fix and passes after it', async () => {
  const project = burning();
  assert.equal(await project.run('debug start Rye burns --expected "It is golden" --raw'), 'rye-burns');
  assert.equal((await project.fail('debug resolve rye-burns')).error, 'no_root_cause');
  project.edit(SESSION, 'root_cause:', 'root_cause: No timer');
  assert.equal((await project.fail('debug resolve rye-burns')).error, 'no_reproduction');

  assert.equal(await project.run(`debug repro rye-burns ${COMMAND} --raw`), 'reproduced');
  assert.equal((await project.call('debug resolve rye-burns')).json.error, 'not_fixed');
  assert.equal((await project.call('debug resolve rye-burns', { env: { LUCKY: '1' } })).json.state, 'flaky');
  mend(project);
  const { path } = await project.run('debug resolve rye-burns');

  assert.match(project.readFile(path), /^status: resolved$/m);
  assert.deepEqual(
    [path, project.has(SESSION), (await project.run('debug list')).count],
    ['.planning/debug/resolved/rye-burns.md', false, 0],
  );
  assert.equal(project.git('status', '--porcelain'), 'M src/dough.js');
});

test('a command that never failed, or cannot start, proves nothing', async () => {
  const project = burning();
  await project.run('debug start Rye burns');
  await project.run(`debug repro rye-burns ${COMMAND}`);
  mend(project);

  const { exitCode, json } = await project.call('debug repro rye-burns --command "exit 0" --gate');

  assert.deepEqual([exitCode, json.state], [1, 'not_reproduced']);
  assert.equal(
    (await project.fail('debug repro rye-burns --command no-such-program')).error,
    'command_not_started',
  );
});

test('only a reproduction that is one bare command is run, and never in a dry run', async () => {
  const project = bakery();
  const session = (steps: string) =>
    project.write('debug/Rye-Burns.md', `## Symptoms\r\n\r\nreproduction: ${steps}\r\n`);
  session('Run `echo x > ran`, then look');
  assert.equal((await project.fail('debug repro rye-burns')).error, 'no_reproduction');

  session('`echo x > ran`');
  assert.equal((await project.run('debug repro rye-burns --dry-run')).state, 'not_run');
  assert.equal(project.hasFile('ran'), false);
  await project.run('debug repro .planning/debug/Rye-Burns.md');
  assert.equal(project.hasFile('ran'), true);
});

test("a user's word closes what no command can show, and a second bug of one name gets its own file", async () => {
  const project = emptyProject();
  assert.equal((await project.run('debug list')).count, 0);
  await project.run('debug start Rye burns');
  await project.run('debug resolve rye-burns --confirmed "It looks golden"');

  assert.match(project.read('debug/resolved/rye-burns.md'), /closed_on: "The user: It looks golden"/);
  assert.equal(await project.run('debug start Rye burns --raw'), 'rye-burns-2');
  assert.match((await project.fail('debug repro rye-burn-2')).message, /Did you mean "rye-burns-2"/);
});

test('similar cases are the resolved ones, ranked by their rarer words', async () => {
  const project = bakery();
  project.write(
    'debug/resolved/timer.md',
    solved('The order fails when the oven timer overflows', 'Minutes were taken for seconds'),
  );
  project.write(
    'debug/resolved/boxes.md',
    solved('An order fails with no boxes', 'The count was never read'),
  );
  project.write('debug/open.md', solved('The oven timer overflowed', 'Unknown'));

  const { matches } = await project.run('debug similar Error: order timers overflowing');

  assert.deepEqual(
    matches.map(({ slug }) => slug),
    ['timer', 'boxes'],
  );
  assert.equal(matches[0].root_cause, 'Minutes were taken for seconds');
  assert.equal((await project.run('debug similar the till fails')).count, 0);
});

test("the debugger's brief holds its session and the cases like it, or else one failed acceptance test", async () => {
  const project = bakery();
  project.write('debug/resolved/wheat.md', solved('Wheat burns', 'No timer'));
  await project.run('debug start Rye burns');
  await project.run('uat start 1');
  assert.equal((await project.fail('brief debugger 1/1')).error, 'gap_not_found');
  await project.run('uat record 1 --test 1 --result issue --reported "It stays flat"');

  assert.match(
    await project.run('brief debugger rye-burns'),
    /trigger: Rye burns[^]*Cause: No timer[^]*debug repro/,
  );
  assert.match(await project.run('brief debugger 1/1'), /uat diagnose 1 --test 1[^]*It stays flat/);
});

test('a finding is closed by the command that once failed because of it, and by no other', async () => {
  const project = burning();
  const [id] = (await judge(project, [CRASH])).finding_ids;
  assert.equal((await project.fail(`findings prove ${id}`)).error, 'no_proof');
  assert.equal(await project.run(`findings prove ${id} ${COMMAND} --raw`), 'reproduced');
  mend(project);

  assert.equal((await project.run(`findings prove ${id} --command "exit 0"`)).status, 'open');
  assert.equal((await project.run(`findings prove ${id}`)).status, 'fixed');
});

test('a failing proof opens again what a judge called resolved', async () => {
  const project = bakery();
  const [id] = (await judge(project, [CRASH])).finding_ids;
  await judge(project, [], resolved(id));

  await project.run(`findings prove ${id} --command "exit 1"`);

  assert.deepEqual(await statuses(project), ['open']);
});
