import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bakery, CRASH, judge } from '../../support/judges';
import { projectWith } from '../../support/project';
import { planText } from '../../support/trees';

const fork = () =>
  projectWith({
    phases: [
      { name: 'Dough', complete: true },
      { name: 'Oven', plans: 1 },
      { name: 'Boxes', plans: 1, dependsOn: 'Phase 1' },
      { name: 'Van', dependsOn: 'Phase 2, Phase 3' },
    ],
  });

test('phases that need only finished work share a batch', async () => {
  const preview = await fork().run('preview phases');

  assert.deepEqual(preview.parallel_batches, [['2', '3'], ['4']]);
  assert.deepEqual(preview.critical_path, ['2', '4']);
  assert.deepEqual(preview.phases[3].depends_on, ['2', '3']);
  assert.deepEqual([preview.hidden_dependencies, preview.cycles], [[], []]);
});

test('two phases that change one file are not offered as parallel', async () => {
  const project = fork();
  project.edit('phases/03-boxes/03-01-plan.md', '[src/boxes.js]', '[src/boxes.js, ./src/oven.js]');

  const preview = await project.run('preview phases');

  assert.deepEqual(preview.hidden_dependencies, [{ phase: '3', after: '2', files: ['src/oven.js'] }]);
  assert.deepEqual(preview.parallel_batches, [['2'], ['3'], ['4']]);
  assert.match(preview.mermaid, /P2 -\. shared files \.-> P3/);
});

test('a shared file hides nothing where the roadmap orders the phases already', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }, 'Oven', { name: 'Boxes', plans: 1 }] });
  project.edit('phases/03-boxes/03-01-plan.md', '[src/boxes.js]', '[src/dough.js]');

  assert.deepEqual((await project.run('preview phases')).hidden_dependencies, []);
});

test('a cycle is named apart from the phases that only wait for it', async () => {
  const project = projectWith({ phases: ['Dough', { name: 'Oven', dependsOn: 'Phase 3' }, 'Boxes', 'Van'] });

  const preview = await project.run('preview phases');

  assert.deepEqual(preview.cycles, [['2', '3']]);
  assert.deepEqual(preview.unschedulable, ['2', '3', '4']);
  assert.deepEqual(preview.parallel_batches, [['1']]);
});

test('a phase that does not say what it needs is taken to follow the one before', async () => {
  const project = projectWith({ phases: ['Dough', 'Oven', { name: 'Boxes', dependsOn: 'Nothing' }] });
  project.edit('roadmap.md', '**Depends on:** Phase 1\n', '');

  const preview = await project.run('preview phases');

  assert.deepEqual(
    preview.phases.map(({ assumed }) => assumed),
    [false, true, false],
  );
  assert.deepEqual(preview.parallel_batches, [['1', '3'], ['2']]);
});

test("a phase's name cannot break out of its mermaid label", async () => {
  const { mermaid } = await projectWith({ phases: ['Oven"] --> <b>X'] }).run('preview phases');

  assert.match(mermaid, /^ {2}P1\["1\. Oven#34;#93; --#62; #60;b#62;X"\]$/m);
});

test('the blast radius names files, open findings in them, and the phases that wait or collide', async () => {
  const project = bakery();
  await judge(project, [CRASH]);
  project.write(
    'phases/02-oven/02-01-plan.md',
    planText({ phase: '02-oven', file: 'src/dough.js, src/boxes.js' }),
  );

  const preview = await project.run('preview phase 2');

  assert.deepEqual(preview.files_mentioned, ['src/boxes.js', 'src/dough.js']);
  assert.deepEqual(preview.files_existing, ['src/dough.js']);
  assert.deepEqual(preview.shared_with, [{ phase: '3', files: ['src/boxes.js'] }]);
  assert.deepEqual(preview.blocks, ['3']);
  assert.deepEqual(
    preview.open_findings.map(({ summary }) => summary),
    [CRASH.summary],
  );
});

test('a sign of risk is quoted, and one that the text denies is not counted', async () => {
  const previewOf = (note) => projectWith({ phases: [{ name: 'Dough', note }] }).run('preview phase 1');

  const risky = await previewOf('Drop the old orders table, in `db/migrations/002.sql`.');
  const calm = await previewOf(
    'No migration is needed, and it ships without breaking changes. Drag and drop works.',
  );

  assert.deepEqual(
    risky.risks.map(({ signal }) => signal),
    ['drop', 'migrate'],
  );
  assert.match(risky.risks[0].evidence, /^Drop the old orders table/);
  assert.deepEqual([risky.basis, risky.files_mentioned], ['roadmap', ['db/migrations/002.sql']]);
  assert.deepEqual([risky.risk_signals.drop, risky.risk_score], [true, 4]);
  assert.deepEqual([calm.risks, calm.risk_score], [[], 1]);
  assert.ok((await previewOf('Old ledgers are migrated.')).risk_signals.migrate);
});

test('a phase that does not exist is an error', async () => {
  assert.equal((await projectWith().fail('preview phase 9')).error, 'phase_not_found');
});

test('the blast radius follows imports to dependents and tests, and names what no test reaches', async () => {
  const project = bakery();
  project.write(
    'phases/02-oven/02-01-plan.md',
    planText({ phase: '02-oven', file: 'src/dough.js, src/oven.js' }),
  );
  project.writeFile('src/oven.js', 'exports.heat = 230;\n');
  project.writeFile('src/loaf.js', "require('./dough.js');\n");
  project.writeFile('src/bag.js', "require('./loaf.js');\n");
  project.writeFile('test/bag.test.js', "require('../src/bag.js');\n");

  const preview = await project.run('preview phase 2');

  assert.deepEqual(preview.dependents, ['src/loaf.js', 'src/bag.js']);
  assert.deepEqual([preview.tests, preview.untested], [['test/bag.test.js'], ['src/oven.js']]);
  assert.equal(preview.risk_score, 3);
});

test('needs that name no phase are not taken for none, in any script, by any verb', async () => {
  for (const [dependsOn, isFree] of Object.entries({
    'Предыдущая фаза': false,
    前のフェーズ: false,
    '?': false,
    'The dough': false,
    Independent: true,
    '—': true,
    '*None*': true,
    Keine: true,
    无: true,
  })) {
    const project = projectWith({ phases: ['Dough', { name: 'Oven', dependsOn }] });
    const [{ parallel_batches }, { waiting }] = [
      await project.run('preview phases'),
      await project.run('ci matrix --explain'),
    ];
    assert.deepEqual([parallel_batches.length, waiting.length], isFree ? [1, 0] : [2, 1], dependsOn);
  }
});
