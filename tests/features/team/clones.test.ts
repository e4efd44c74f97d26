import assert from 'node:assert/strict';
import test from 'node:test';
import { projectWith } from '../../support/project';
import {
  addPhase,
  assertHealthy,
  cloneOf,
  completePhase,
  decide,
  meaningOf,
  phaseNamed,
  planPhase,
  pullAndPush,
  quickTask,
  sharedBakery,
} from '../../support/team';

async function twoClones(options = {}, sketch = {}, prepare?) {
  const remote = await sharedBakery(sketch, prepare);
  return [await cloneOf(remote), await cloneOf(remote, options)];
}

const numbers = (project, ...names) => names.map((name) => phaseNamed(project, name).number);

test('a published phase keeps its number, and what builds on a moved phase follows it', async () => {
  const [first, second] = await twoClones({}, {}, (project) =>
    project.edit(
      'roadmap.md',
      '## Phases',
      '## Milestones\n\n- 🚧 **v1.0 Shop** - Phases 1-3 (in progress)\n\n## Phases',
    ),
  );
  await addPhase(second, 'Cakes');
  await addPhase(second, 'Icing');
  await addPhase(second, 'Candles', 'insert 4');
  await decide(second, 'Cakes', 'Round ones only');
  await quickTask(second, 'sweep');
  await addPhase(first, 'Van');
  await decide(first, 'Van', 'Electric');
  await quickTask(first, 'paint');
  await first.run('git push');
  assert.equal((await second.fail('git push')).error, 'push_rejected');

  const { repair } = await second.run('git sync');

  assert.deepEqual(numbers(second, 'Van', 'Cakes', 'Candles', 'Icing'), ['4', '5', '5.1', '6']);
  assert.deepEqual([repair.quick_tasks, repair.unsure], [[{ name: 'sweep', from: 1, to: 2 }], []]);
  for (const fact of [
    'Icing after Cakes',
    'Candles after Cakes',
    '- [Cakes]: Round ones only',
    '- [Van]: Electric',
  ])
    assert.ok(meaningOf(second).includes(fact), fact);
  assert.match(
    second.read('roadmap.md'),
    /Phases 1-6[^]*### Phase 4: Van[^]*### Phase 5: [^]*### Phase 5.1: [^]*### Phase 6: /,
  );
  assert.match(second.read('state.md'), /Total Phases:\*\* 7/);
  assert.equal(second.git('status', '--porcelain'), '');
  await assertHealthy(second);
});

for (const flag of ['', '--rebase']) {
  test(`work on a phase that the other side renumbered follows it (sync ${flag})`, async () => {
    const [first, second] = await twoClones({}, {}, (project) =>
      project.write('phases/01-dough/.gitkeep', ''),
    );
    await first.run('phase remove 2');
    await first.commitAll('No oven').run('git push');
    await planPhase(second, 'Boxes');
    await decide(second, 'Boxes', 'Cardboard');
    await addPhase(second, 'Van');

    await second.run(`git sync ${flag}`);

    assert.ok(second.has('phases/02-boxes/02-01-plan.md') && !second.has('phases/03-boxes'));
    for (const fact of ['Van after Boxes', '- [Boxes]: Cardboard', 'Boxes, as Boxes'])
      assert.ok(meaningOf(second).includes(fact), fact);
    assert.match(second.read('roadmap.md'), /- \[ \] 02-01: /);
    await assertHealthy(second);
  });
}

test('health notices collisions, and a repair can be previewed and undone', async () => {
  const [first, second] = await twoClones();
  for (const [clone, name] of [
    [first, 'Van'],
    [second, 'Cakes'],
  ]) {
    await addPhase(clone, name);
    await quickTask(clone, name.toLowerCase());
  }
  await planPhase(second, 'Cakes');
  await completePhase(second, 'Cakes');
  second.write(
    'findings.jsonl',
    '{"kind":"note","phase":"04","phase_slug":"cakes"}\n{"kind":"note","phase":"04","phase_slug":"van"}\n',
  );
  second.commitAll('Review');
  pullAndPush(first, false);
  second.git('pull', '-q', '--no-rebase', '--no-commit');
  const before = second.snapshot();

  const { warnings } = await second.run('validate health');
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ['PHASE_NUMBER_REPEATED', 'QUICK_NUMBER_REPEATED'],
  );
  assert.deepEqual(
    ['Van', 'Cakes'].map((name) => phaseNamed(second, name).folder.name),
    ['04-van', '04-cakes'],
  );
  assert.match((await second.run('merge repair --dry-run')).diff, /\+### Phase 5: Cakes/);
  assert.deepEqual((await second.run('merge repair')).phases, [{ name: 'Cakes', from: '4', to: '5' }]);
  assert.match(second.read('findings.jsonl'), /"05","phase_slug":"cakes".*\n.*"04","phase_slug":"van"/);
  await second.run('undo');
  assert.deepEqual(second.snapshot(), before);
});

test('without git to ask, a line that could mean either phase is listed and left alone', async () => {
  const project = projectWith({
    phases: [
      'Dough',
      { name: 'Oven', number: '2', plans: 1 },
      { name: 'Van', number: '2', plans: 1, dependsOn: 'Phase 1' },
    ],
  });
  project.edit('state.md', 'None yet.', '- [Phase 2]: Buy second hand');

  const { unsure } = await project.run('merge repair');

  assert.deepEqual(
    unsure.map(({ text }) => text),
    ['- [Phase 2]: Buy second hand'],
  );
  assert.match(project.read('state.md'), /\[Phase 2\]: Buy/);
  assert.match(project.read('requirements.md'), /BAKE-02 \| Phase 2 .*\n.*BAKE-03 \| Phase 3 /);
  assert.ok(project.has('phases/03-van/03-01-plan.md') && project.has('phases/02-oven/02-01-plan.md'));
});

const WITHOUT_DRIVER = {
  'that was never set up': (clone) => clone.git('config', '--remove-section', 'merge.pan'),
  'whose engine is gone': (clone) =>
    clone.git(
      'config',
      'merge.pan.driver',
      clone.git('config', 'merge.pan.driver').replace('pan-tools.cjs', 'gone.cjs'),
    ),
};
for (const [kind, spoil] of Object.entries(WITHOUT_DRIVER)) {
  test(`a clone ${kind} merges as text, and verbs stop at the markers`, async () => {
    const [first, second] = await twoClones();
    spoil(second);
    await addPhase(first, 'Van');
    await first.run('git push');
    await addPhase(second, 'Cakes');

    const { json } = await second.call('git sync');

    assert.equal(json.error, 'merge_conflict');
    assert.ok(json.files.includes('.planning/roadmap.md'));
    assert.match(second.read('roadmap.md'), /Cakes.*\n=======\n.*Van/);
    assert.equal((await second.call('validate health')).json.errors[0].code, 'MERGE_CONFLICT');
    for (const verb of ['progress', 'merge repair'])
      assert.equal((await second.fail(verb)).error, 'conflict_markers');
  });
}

test('markers in the config or the findings stop the verbs that read them', async () => {
  for (const [file, verb] of [
    ['config.json', 'config-get depth'],
    ['findings.jsonl', 'findings list'],
  ]) {
    const project = projectWith();
    project.write(file, '{}\n<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n');
    const { error, message } = await project.fail(verb);
    assert.deepEqual([error, message.split(', holds')[0]], ['conflict_markers', `.planning/${file}, line 2`]);
  }
});

test('two machines of one bot, committing alike in the same second, keep their own rows through a rebase', async () => {
  const remote = await sharedBakery();
  const clones = [await cloneOf(remote), await cloneOf(remote)];
  for (const [index, name] of ['Van', 'Loyalty'].entries()) {
    Object.assign(clones[index].env, { GIT_AUTHOR_DATE: '2027-03-01T08:00:00Z' });
    await addPhase(clones[index], name);
    await planPhase(clones[index], name);
    await completePhase(clones[index], name);
  }
  for (const clone of clones) pullAndPush(clone, true);

  await clones[1].run('merge repair');

  assert.deepEqual(
    meaningOf(clones[1])
      .filter((fact) => fact.includes(' P01 '))
      .map((row) => row.split(' | ', 2).join(' ')),
    ['| Loyalty P01 7min Loyalty', '| Van P01 3min Van'],
  );
});
