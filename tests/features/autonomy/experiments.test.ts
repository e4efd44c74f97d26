import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { shellWord } from '../../../src/text/shell-words';
import { panTools, runNode } from '../../support/built';
import { bakery, deedsFor } from '../../support/night-work';
import { emptyProject } from '../../support/project';
import { checkout, writeFiles } from '../../support/scratch';
import { type Behaviour, claudeResult, nightShift, until } from '../../support/stand-in-hosts';

const IDEA = '# Bakery\n\nTake orders for bread.\n';
const withGoal = (more = '') => `---\nevaluator_goal: The menu lists rye\n${more}---\n${IDEA}`;
const isEvaluator = ({ prompt }) => prompt.startsWith('# Is the goal met?');
const addsLine = (before: unknown[]) => `echo ${before.length} >> menu.txt\n${claudeResult('Added a line.')}`;

/** An experiment called "rye", whose host is the stand-in for Claude Code. */
async function experiment(idea: string, behave: Behaviour, settings: Record<string, unknown> = {}) {
  const shift = await nightShift(bakery(['Dough']), behave);
  const { project } = shift;
  project.writeFile('idea.md', idea);
  const { path } = await project.run('experiment new rye --idea idea.md --budget 9');
  const inIt = (line: string) => project.run(`${line} --cwd ${shellWord(path)}`);
  for (const [key, value] of Object.entries(settings))
    await inIt(`config-set ${key} ${shellWord(String(value))}`);
  const run = async (flags = '') => {
    const { json, notes, exitCode } = await project.call(`experiment run rye --auto-approve ${flags}`);
    return { ...json, notes: notes.join('\n'), exitCode };
  };
  return { ...shift, path, inIt, run };
}

test('an experiment goes from its idea through the gate, and its harvest is learnt from', async () => {
  const { project, path, inIt, run, roles } = await experiment(
    IDEA,
    async ({ prompt }, before) => {
      if (before.length === 0) return claudeResult('I cannot find the flour.');
      for (const deed of deedsFor(prompt)) {
        if ('write' in deed) writeFiles(path, { [deed.write]: deed.text });
        else await inIt(deed.engine);
      }
      return claudeResult('Done.');
    },
    {
      'workflow.test_command': 'echo 1..1 && echo ok 1',
      'workflow.ceremony': 'full',
      'workflow.mutation_gate': 'off',
    },
  );
  assert.equal((await project.run('experiment status rye')).status, 'ready');

  const ended = await run();

  assert.deepEqual(
    [ended.status, ended.stop_reason, ended.exit_code],
    ['done', 'success', 0],
    JSON.stringify(ended),
  );
  assert.equal(
    roles().join(' '),
    'describer describer roadmapper planner plan-checker executor reviewer verifier',
  );
  assert.equal(project.git('status', '--porcelain'), '?? idea.md');

  symlinkSync(join(project.dir, 'idea.md'), join(path, '.planning', 'elsewhere.md'));
  const { harvest_path: kept, left_out } = await project.run('experiment harvest rye');
  assert.deepEqual(
    [kept, left_out],
    [join(project.home, '.pan-wizard', 'experiments', 'rye'), ['elsewhere.md']],
  );
  assert.equal(JSON.parse(readFileSync(join(kept, 'run-state.json'), 'utf8')).stop_reason, 'success');
  await project.run('experiment prune rye --hard');
  assert.equal(existsSync(path), false);
  assert.match(
    await project.run('learn --experiment rye --raw'),
    /no_progress: 1 time[^]*cannot find the flour[^]*pan-verifier: 1 verdict/,
  );
});

test('new installs PAN and commits, also for a user whom git does not know', async () => {
  const project = emptyProject({ 'idea.md': IDEA });
  writeFiles(project.home, { '.gitconfig': '' });
  const root = join(project.home, 'lab');
  const inLab = (words: string) => project.run(`experiment ${words} --root=~/lab`);

  await inLab('new Rye --idea idea.md --runtime codex --dry-run');
  assert.equal(existsSync(root), false);
  const made = await inLab('new Rye --idea idea.md --runtime codex');

  assert.deepEqual([made.experiment_id, made.path, made.install], ['rye', join(root, 'rye'), 'local']);
  assert.ok(existsSync(join(made.path, '.codex', 'pan-wizard-core', 'bin', 'pan-tools.cjs')));
  assert.equal(project.git('-C', made.path, 'status', '--porcelain'), '');
  assert.deepEqual(await inLab('manifest rye'), made);

  writeFiles(root, { 'torn/.planning/experiment.json': '{', 'photos/cat.txt': '' });
  const { experiments } = await inLab('list');
  assert.deepEqual(
    experiments.map(({ experiment_id, status }) => [experiment_id, status]),
    [
      ['rye', 'ready'],
      ['torn', 'unreadable'],
    ],
  );
  const { archive_path: archive, harvested } = await inLab('prune rye');
  assert.deepEqual(
    [existsSync(join(archive, '.git')), harvested, (await inLab('list')).archived.length],
    [true, false, 1],
  );
});

test('bad names, ideas and folders are refused, and nothing is left behind or removed', async () => {
  const project = emptyProject({
    'idea.md': IDEA,
    'blank.md': '---\nsuccess: milestone\n---\n',
    'lab/photos/cat.txt': '',
  });
  project.writeFile('leak.md', `Sign in with ghp_${'a1B2'.repeat(9)}\n`);
  const refusal = async (words: string) => (await project.fail(`experiment ${words}`)).error;

  assert.equal(await refusal('new ../rye --idea idea.md --root lab'), 'usage');
  assert.equal(await refusal('new rye --idea gone.md --root lab'), 'idea_not_found');
  assert.equal(await refusal('new rye --idea blank.md --root lab'), 'idea_not_found');
  assert.equal(await refusal('new rye --idea leak.md --root lab'), 'secret_in_text');
  assert.equal(await refusal('new photos --idea idea.md --root lab'), 'experiment_exists');
  assert.equal(
    await refusal(`new rye --idea idea.md --dry-run --root ${shellWord(checkout)}`),
    'inside_source',
  );
  assert.equal(await refusal('prune photos --hard --root lab'), 'experiment_not_found');

  writeFiles(project.home, { '.gitconfig': '[commit]\ngpgsign = true\n[gpg]\nprogram = false\n' });
  await refusal('new rye --idea idea.md --root lab --skip-installer');
  assert.deepEqual(readdirSync(join(project.dir, 'lab')), ['photos']);
});

test('a prompt has one session, and a goal is not used while the evaluator is off', async () => {
  const { run, starts, inIt } = await experiment(withGoal(), (_, before) => addsLine(before));

  const ended = await run('--prompt "/pan:quick add rye"');

  assert.deepEqual(
    [ended.status, ended.exitCode, starts.map(({ prompt }) => prompt)],
    ['incomplete', 1, ['/pan:quick add rye']],
  );
  assert.match(ended.notes, /evaluator_goal is not used/);
  await assert.rejects(inIt('autodev resume'), /experiment_run/);
});

test('a run is ended by its timeout, its breaker and stop, and is not harvested or pruned meanwhile', async () => {
  const refusals = [];
  let script = 'sleep 600';
  const { project, run } = await experiment(IDEA, async () => {
    if (script) return script;
    for (const verb of ['harvest', 'prune', 'stop'])
      refusals.push((await project.call(`experiment ${verb} rye`)).json.error);
    return 'sleep 600';
  });

  assert.equal((await run('--timeout 1')).stop_reason, 'timeout');
  script = '';
  assert.equal((await run('--resume --timeout 1h')).stop_reason, 'manual');
  assert.deepEqual(refusals, ['run_in_progress', 'run_in_progress', undefined]);
  script = claudeResult('All done.');
  await run('--resume');
  assert.match(await project.run('experiment status rye --raw'), /failed \(circuit breaker\)/);
  assert.equal((await project.fail('experiment stop rye')).error, 'not_running');
});

const ON = { 'experiment.evaluator.enabled': true };

test('the evaluator ends a run early, read-only and on a small model', async () => {
  const verdicts = [
    '{"done": false, "reason": "No rye"}',
    'Yes:\n```json\n{"done": true, "reason": "Rye is there"}\n```',
  ];
  const { run, starts, inIt } = await experiment(
    withGoal(),
    (started, before) => (isEvaluator(started) ? claudeResult(verdicts.shift()) : addsLine(before)),
    { ...ON, 'experiment.evaluator.interval': 2 },
  );

  const ended = await run();

  assert.deepEqual([ended.status, ended.stop_reason, ended.run.units], ['done', 'evaluator_done', 4]);
  assert.deepEqual(starts.map(isEvaluator), [false, false, true, false, false, true]);
  assert.match(starts[2].args.join(' '), /--tools=Read,Grep,Glob --model=haiku/);
  assert.match(starts[2].prompt, /The menu lists rye[^]*> Added a line/);
  assert.match(await inIt('optimize trace show --raw'), /No rye[^]*Rye is there/);
  assert.equal((await inIt('autodev replay')).matches, true);
});

test('an evaluator that is slow, vague or missing never prolongs a run', async () => {
  const answers = ['echo Perhaps', 'echo \'{"done": "yes"}\'', 'echo'];
  const { run, inIt } = await experiment(
    withGoal(),
    (started, before) => (isEvaluator(started) ? (answers.shift() ?? 'sleep 600') : addsLine(before)),
    { ...ON, 'experiment.evaluator.command': 'gh judge' },
  );

  const vague = await run('--max-units 4');
  assert.deepEqual(
    vague.evaluator.map(({ outcome }) => outcome),
    ['ambiguous', 'ambiguous', 'ambiguous'],
  );
  assert.deepEqual([vague.status, vague.run.stop_reason], ['incomplete', 'max_units']);
  assert.match(vague.notes, /evaluator is off for the rest/);

  await inIt('config-set experiment.evaluator.timeout_ms 1');
  assert.deepEqual(
    (await run('--max-units 1')).evaluator.map(({ outcome }) => outcome),
    ['timeout'],
  );
  await inIt('config-set experiment.evaluator.timeout_ms 60000');
  await inIt('config-set experiment.evaluator.command no-such-judge');
  assert.deepEqual(
    (await run('--max-units 2')).evaluator.map(({ outcome }) => outcome),
    ['unavailable'],
  );
});

test('the evaluator is refused where the milestone decides, or there is no goal', async () => {
  const { run, path, starts } = await experiment(withGoal('success: milestone\n'), () => 'true', ON);

  assert.match((await run()).message, /only one of them/);
  writeFiles(path, { '.planning/idea.md': IDEA });
  assert.deepEqual([(await run()).error, starts], ['evaluator_config', []]);
});

test('a detached experiment keeps its task and its approval', async () => {
  const { project, starts } = await experiment(IDEA, (_, before) => addsLine(before));

  await runNode(project, [
    panTools,
    ...'experiment run rye --auto-approve --prompt Bake --detach'.split(' '),
  ]);

  await until(async () => (await project.run('experiment status rye')).status === 'incomplete');
  assert.deepEqual(
    starts.map(({ prompt, args }) => [prompt, args.includes('--allowedTools=Bash')]),
    [['Bake', true]],
  );
});
