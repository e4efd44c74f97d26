import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAllOrNothing } from '../../../support/faults';
import { projectOf, projectWith } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { GROUPED, phaseNames } from '../../../support/roadmaps';
import { treeFiles } from '../../../support/trees';

const planned = (...names) => names.map((name) => ({ name, plans: 2 }));
const headed = (...numbers) =>
  projectOf({
    'roadmap.md': numbers.map((number) => `### Phase ${number}: Was ${number} before\n`).join('\n'),
  });

test('removing a phase gives the tree that would have been written without it, and undo gives it back', async () => {
  for (const upperCase of [false, true]) {
    const project = projectWith({ phases: planned('Dough', 'Oven', 'Boxes', 'Vans'), upperCase });
    const before = project.snapshot();

    const answer = await project.run('phase remove 2');

    // Requirement ids are names, and do not move.
    const withoutIds = (text) => text.replace(/BAKE-\d+/g, '');
    for (const [path, text] of Object.entries(
      treeFiles({ phases: planned('Dough', 'Boxes', 'Vans'), upperCase }),
    ))
      if (/^(?:phases|roadmap)/i.test(path))
        assert.equal(withoutIds(project.read(path)), withoutIds(text), path);
    assert.deepEqual(answer.renamed_directories, [
      { from: '03-boxes', to: '02-boxes' },
      { from: '04-vans', to: '03-vans' },
    ]);
    assert.deepEqual(
      [answer.directory_deleted, answer.renamed_files.length, project.has('phases/02-oven')],
      ['02-oven', 4, false],
    );
    await project.run('undo');
    assert.deepEqual(project.snapshot(), before);
  }
});

test('line endings and a byte-order mark come through', async () => {
  const files = treeFiles({ phases: planned('Dough', 'Oven', 'Boxes') });
  const saved = (text) => `\uFEFF${withCrlf(text)}`;
  const plain = projectOf(files);
  const windows = projectOf(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, saved(text)])),
  );
  for (const project of [plain, windows]) await project.run('phase remove 2');
  for (const path of ['roadmap.md', 'requirements.md', 'phases/02-boxes/02-02-plan.md'])
    assert.equal(windows.read(path), saved(plain.read(path)));
});

test('only later phases of the same level move, each with its decimals and letters', async () => {
  for (const [numbers, line, expected] of [
    [[1, 2, 3, '3.1', '4a', '4b', 7, '999.1'], '2', '1 2 2.1 3a 3b 6 999.1'],
    [[1, '1.1', '1.2', '1.2.1', 2, '2.2'], '1.1', '1 1.1 1.1.1 2 2.2'],
    [[1, 2, '2.1', 3], '2 --with-decimals', '1 2'],
    [[1, 2, '2a', 3], '2', '1 2a 3'],
    [[1, '2a', '2b', 3], '2a', '1 2b 3'],
    [['08', '09', '10'], '8', '08 09'],
    [[1, '999.1', '999.2'], '999.1', '1 999.2'],
    [[1, 2, 3], '2 --keep-numbers', '1 3'],
  ] as const) {
    const project = headed(...numbers);
    await project.run(`phase remove ${line}`);
    assert.equal((await phaseNames(project)).map((name) => name.split(' ')[0]).join(' '), expected);
  }
});

test('it refuses to lose work, decimals or history unasked', async () => {
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 2, done: 1 }, 'Oven', { name: 'Timer', number: '2.1' }],
  });
  assert.equal((await project.fail('phase remove 1')).error, 'phase_has_work');
  assert.deepEqual((await project.fail('phase remove 2')).decimals, ['2.1']);
  assert.equal((await project.fail('phase remove 9')).error, 'phase_not_found');
  assert.equal((await headed(1, 1).fail('phase remove 1')).error, 'ambiguous_phase');
  assert.equal(
    (await projectOf({ 'roadmap.md': GROUPED }).fail('phase remove 2 --force')).error,
    'phase_shipped',
  );
  const archived = projectOf({
    'roadmap.md': '- [x] Phase 1: Dough\n',
    'milestones/v1.0-phases/01-dough/a': '',
  });
  assert.equal((await archived.fail('phase remove 1 --force')).error, 'phase_shipped');
  assert.equal((await project.run('phase remove 1 --force')).removed, '1');
});

test('dependants inherit what the removed phase depended on, and the answer says so', async () => {
  for (const [own, dependant, expected, inherited] of [
    ['Phases 1, 2', 'Phase 3 (for the heat)', 'Phase 1, Phase 2 (for the heat)', ['1', '2']],
    ['Phase 1', 'Phase 1, Phase 3 (heat), Phase 4', 'Phase 1, Phase 3', []],
    ['Phase 1', 'Phases 2 and 3', 'Phases 2 and 1', ['1']],
    ['Phase 1', 'Phases 2-4', 'Phases 2-3, 1', ['1']],
    ['Nothing', 'Phase 3', 'Nothing', []],
    ['Nothing', 'Phase 2 (not Phase 3), Phase 3', 'Phase 2 (not Phase 3 (removed))', []],
  ]) {
    const phases = [
      'Dough',
      'Salt',
      { name: 'Oven', dependsOn: own },
      { name: 'Boxes', dependsOn: 'Nothing' },
      { name: 'Vans', dependsOn: dependant },
    ];
    const project = projectWith({ phases } as never);
    const answer = await project.run('phase remove 3');
    assert.equal((await project.run('roadmap analyze')).phases.at(-1).depends_on, expected);
    assert.deepEqual(answer.inherited_dependencies, [{ phase: '4', inherited }]);
  }
});

test('its requirements are left without a phase, and plans no longer wait for its plans', async () => {
  const project = projectWith({ phases: planned('Dough', 'Oven', 'Boxes') });
  project.edit('phases/03-boxes/03-02-plan.md', '[03-01]', '[02-02, 03-01]');

  const answer = await project.run('phase remove 2');

  assert.deepEqual(answer.unassigned_requirements, ['BAKE-02']);
  assert.match(
    project.read('requirements.md'),
    /BAKE-02 \| Unassigned \| Pending \|\n\| BAKE-03 \| Phase 2 \|/,
  );
  assert.match(project.read('phases/02-boxes/02-02-plan.md'), /^depends_on: \["?02-01"?\]$/m);
});

test('the state follows its phase, or moves on if that was removed', async () => {
  const state = async (project) => {
    const { current_phase, current_phase_name, total_phases } = await project.run('state snapshot');
    return [Number(current_phase), current_phase_name, total_phases];
  };
  const phases = [{ name: 'Dough', complete: true }, 'Oven', 'Boxes'];
  const [following, moving, emptied] = [
    projectWith({ phases }),
    projectWith({ phases }),
    projectWith({ phases: ['Dough'] }),
  ];
  await following.run('phase remove 1 --force');
  await moving.run('phase remove 2');
  await emptied.run('phase remove 1');
  assert.deepEqual(await state(following), [1, 'Oven', 2]);
  assert.deepEqual(await state(moving), [2, 'Boxes', 2]);
  assert.match(emptied.read('state.md'), /Current Phase:\*\* None/);
});

test('notes are renumbered, once even through a link, and what still names the removed phase is reported', async () => {
  const project = projectWith({ phases: planned('Dough', 'Oven', 'Boxes', 'Vans') });
  project.write('phases/03-boxes/03-context.md', 'Before Phase 4.\nAs in Phase 2.\n');
  project.write('reviews/03/deep-review.md', 'Phase 4\n');
  project.write('milestones/v0.1-roadmap.md', 'Phase 4\n');
  symlinkSync('reviews/03/deep-review.md', join(project.dir, '.planning/latest.md'));

  const answer = await project.run('phase remove 2');

  assert.equal(project.read('phases/02-boxes/02-context.md'), 'Before Phase 3.\nAs in Phase 2 (removed).\n');
  assert.deepEqual(answer.remaining_mentions, [{ file: '.planning/phases/02-boxes/02-context.md', line: 2 }]);
  assert.deepEqual(
    [project.read('reviews/02/deep-review.md'), project.read('milestones/v0.1-roadmap.md')],
    ['Phase 3\n', 'Phase 4\n'],
  );
});

test("findings follow their phase, and the removed phase's go with it", async () => {
  const project = projectWith({ phases: planned('Dough', 'Oven', 'Boxes') });
  const ledger = (...rows) =>
    rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');
  const finding = (id, phase, where = null) => ({ kind: 'finding', id, phase, where });
  const kept = ['{ "kind": "finding", "id": "a", "phase": "01" }', 'torn {'];
  project.write(
    'findings.jsonl',
    ledger(...kept, finding('b', '02'), finding('c', '03', '03-01-plan.md:4'), {
      kind: 'disposition',
      id: 'b',
    }),
  );

  await project.run('phase remove 2');

  assert.equal(project.read('findings.jsonl'), ledger(...kept, finding('c', '02', '02-01-plan.md:4')));
});

test("milestones' ranges follow, a planned one's too", async () => {
  const project = projectOf({ 'roadmap.md': GROUPED });
  await project.run('phase remove 4');
  assert.match(
    project.read('roadmap.md'),
    /Counter\*\* - Phases 1-2 .*\n.*Orders\*\* - Phase 3 .*\n.*Vans\*\* - Phases 4-5 /,
  );
});

test('a shipped milestone that used the same numbers keeps them', async () => {
  const shipped =
    '<details>\n<summary>✅ v1.0 Counter (Phases 1-3)</summary>\n\n- [x] Phase 1: Dough\n\n### Phase 2: Oven\n\n### Phase 3: Racks\n**Depends on:** Phase 2\n\n</details>\n\n## 🚧 v2.0 Vans\n';
  const project = projectOf({
    'roadmap.md': `${shipped}\n### Phase 1: Map\n\n### Phase 2: Fuel\n\n### Phase 3: Rota\nLike v1.0 Phase 3.\n`,
    'phases/03-racks/03-01-plan.md': 'phase: 03-racks\n',
    'phases/03-rota/03-01-plan.md': 'phase: 03-rota\n',
  });

  await project.run('phase remove 2');

  assert.equal(
    project.read('roadmap.md'),
    `${shipped}\n### Phase 1: Map\n\n### Phase 2: Rota\nLike v1.0 Phase 3.\n`,
  );
  assert.deepEqual(
    [project.read('phases/03-racks/03-01-plan.md'), project.read('phases/02-rota/02-01-plan.md')],
    ['phase: 03-racks\n', 'phase: 02-rota\n'],
  );
});

test('what merely follows the last section stays: a table, a footer', async () => {
  const roadmap = (chain, section, row) =>
    `**Execution Order:** ${chain}\n\n### Phase 1: Dough\n${section}\n| Phase | Status |\n|---|---|\n| 1 | Done |\n${row}\n---\n*Last updated: May*\n`;
  const project = projectOf({
    'roadmap.md': roadmap('1 → 2', '\n### Phase 2: Oven\n**Goal:** Heat\n', '| 2 | - |\n'),
  });
  await project.run('phase remove 2');
  assert.equal(project.read('roadmap.md'), roadmap('1', '', ''));
});

test('a failure at any write of a removal leaves the old tree or the new', async () => {
  const setUp = () =>
    projectWith({
      phases: [
        { name: 'Dough', plans: 1 },
        { name: 'Oven', plans: 1 },
      ],
    });
  assert.ok((await assertAllOrNothing(setUp, 'phase remove 1')) > 10);
});

test('a preview says whether the user is to be asked', async () => {
  const asks = async (config: object) =>
    (await projectWith({ phases: ['Dough', 'Oven'], config }).run('phase remove 2 --dry-run --short'))
      .ask_first;

  assert.deepEqual(
    [await asks({}), await asks({ safety: { always_confirm_destructive: false } })],
    [true, false],
  );
});
