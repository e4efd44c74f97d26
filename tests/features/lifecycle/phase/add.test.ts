import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { oneLine } from '../../../../src/text/lines';
import { assertAllOrNothing } from '../../../support/faults';
import { projectOf, projectWith } from '../../../support/project';
import { awkwardText, holds, withCrlf } from '../../../support/properties';
import { GROUPED, phaseNames } from '../../../support/roadmaps';

test('a new phase gets a section, a box, a row and a folder, and the state counts it', async () => {
  const project = projectWith();

  const answer = await project.run('phase add Delivery rounds --goal "Bread arrives warm"');

  const directory = '.planning/phases/04-delivery-rounds';
  assert.deepEqual(answer, {
    phase_number: 4,
    padded: '04',
    name: 'Delivery rounds',
    slug: 'delivery-rounds',
    directory,
    milestone: null,
  });
  const roadmap = project.read('roadmap.md');
  assert.match(roadmap, /Boxes\*\* - for the shop\n- \[ \] \*\*Phase 4: Delivery rounds\*\*\n/);
  assert.match(
    roadmap,
    /\n\n### Phase 4: Delivery rounds\n\*\*Goal:\*\* Bread arrives warm\n\*\*Depends on:\*\* Phase 3\n.*\n.*\n\n## Progress/,
  );
  assert.match(roadmap, /\| 4\. Delivery rounds \| 0\/TBD \| Not started \| - \|\n$/);
  assert.ok(project.hasFile(`${directory}/.gitkeep`));
  assert.match(project.read('state.md'), /Total Phases:\*\* 4/);
});

test('the number comes from the whole record, and the backlog does not count', async () => {
  const roadmap = '### Phase 1: Dough\n\n### Phase 2: Oven\n';
  for (const [files, expected] of [
    [{ 'roadmap.md': `- [ ] Phase 5: Listed\n\n${roadmap}` }, '06'],
    [{ 'roadmap.md': `- [x] Phase 3-8: all done\n\n${roadmap}` }, '09'],
    [{ 'roadmap.md': `## Milestones\n- ✅ v1.0 Old - Phases 1-7\n\n${roadmap}` }, '08'],
    [{ 'roadmap.md': roadmap, 'phases/06.1-stray/a': '' }, '07'],
    [{ 'roadmap.md': roadmap, 'milestones/v1.0-phases/11-old/a': '' }, '12'],
    [{ 'roadmap.md': roadmap, 'milestones/v1.0-ROADMAP.md': '- [x] Phase 20: Old\n' }, '21'],
    [
      {
        'roadmap.md': `${roadmap}\n### Phase 999.1: Pies\n\n### Phase 40: Tarts (BACKLOG)\n`,
        'phases/999.2-buns/a': '',
      },
      '03',
    ],
    [{ 'roadmap.md': `${roadmap}\n### Phase 3: Tarts (BACKLOG)\n` }, '04'],
    [{ 'roadmap.md': '# Roadmap\n' }, '01'],
  ])
    assert.equal(await projectOf(files as never).run('phase add Vans --raw'), expected);
});

test('it joins the current milestone, past the numbers that a planned one has taken', async () => {
  const project = projectOf({ 'roadmap.md': GROUPED });

  const { phase_number, milestone } = await project.run('phase add Receipts');

  assert.deepEqual([phase_number, milestone], [7, 'v1.1']);
  assert.match(project.read('roadmap.md'), /v1.1 Orders\*\* - Phases 3-4, 7 \(in progress\)/);
  assert.match(
    project.read('roadmap.md'),
    /#### Phase 7: Receipts\n\*\*Goal\*\*: .*\n\*\*Depends on\*\*: Phase 4\n.*\n.*\n\n### 📋 v2.0/,
  );
});

test('with everything shipped, it stands outside the shipped milestone and is open', async () => {
  const project = projectOf({
    'roadmap.md':
      '# Roadmap\n\n## ✅ v1.0 Counter\n\n- [x] Phase 1: Dough\n\n### Phase 1: Dough\n\n---\n*Last updated: May*\n',
  });

  await project.run('phase add Oven');

  const { complete, milestone } = (await project.run('roadmap analyze')).phases[1];
  assert.deepEqual([complete, milestone], [false, null]);
  assert.match(project.read('roadmap.md'), /TBD\n\n---\n\*Last updated: May\*\n$/);
});

test('it is written in the dialect around it', async () => {
  const text = '\uFEFF# Plano\n\n* [ ] Fase 01: Massa\n\n## Fase 01: Massa\n\n- **Goal**: Pão\n\n---\n';
  const project = projectOf({ 'ROADMAP.md': withCrlf(text) });

  await project.run('phase add Forno');

  const section =
    '\n## Fase 02: Forno\n\n- **Goal**: [To be planned]\n- **Depends on**: Fase 01\n- **Requirements**: TBD\n- **Plans**: TBD\n\n---\n';
  assert.equal(
    project.read('ROADMAP.md'),
    withCrlf(text.replace('Massa\n', 'Massa\n* [ ] Fase 02: Forno\n') + section),
  );
});

test("the state's total goes on counting what it counted", async () => {
  for (const [before, after] of [
    [2, 3],
    [5, 6],
    [30, 31],
  ]) {
    const project = projectOf({
      'roadmap.md': GROUPED,
      'state.md': `Phase: 4 of ${before} (Payments)\nProgress: about half\n`,
    });
    await project.run('phase add Receipts');
    assert.equal(project.read('state.md'), `Phase: 4 of ${after} (Payments)\nProgress: about half\n`);
  }
});

test('any name reads back, and removing the phase gives back the roadmap', async () => {
  const project = projectWith();
  const before = project.read('roadmap.md');
  await holds(
    fc.asyncProperty(awkwardText, async (text) => {
      await project.run(['phase', 'add', `a${text}`]);
      assert.deepEqual((await phaseNames(project)).slice(3), [`4 ${oneLine(`a${text}`)}`]);
      await project.run('phase remove 4');
      assert.equal(project.read('roadmap.md'), before);
    }),
    20,
  );
});

test('an inserted phase takes the next decimal and stands after the ones before it', async () => {
  const project = projectWith();

  const first = await project.run('phase insert 2 Timer');
  await project.run('phase insert 02 Racks');
  await project.run('phase insert 2.1 Bell');

  assert.deepEqual(first, {
    phase_number: '02.1',
    after_phase: '2',
    name: 'Timer',
    slug: 'timer',
    directory: '.planning/phases/02.1-timer',
  });
  assert.deepEqual(await phaseNames(project), [
    '1 Dough',
    '2 Oven',
    '2.1 Timer',
    '2.1.1 Bell',
    '2.2 Racks',
    '3 Boxes',
  ]);
  assert.match(project.read('roadmap.md'), /^### Phase 2.2: Racks \(INSERTED\)$/m);
  assert.deepEqual(await project.run('phase next-decimal 2'), {
    found: true,
    base_phase: '02',
    next: '02.3',
    existing: ['02.1', '02.2'],
  });
});

test('nothing is inserted after a phase that is missing or has shipped, or without a roadmap', async () => {
  const project = projectOf({ 'roadmap.md': GROUPED });
  assert.equal((await project.fail('phase insert 9 Timer')).error, 'phase_not_found');
  assert.equal((await project.fail('phase insert 2 Timer')).error, 'phase_shipped');
  assert.equal((await project.run('phase next-decimal 9')).found, false);
  assert.equal((await projectOf({ 'state.md': '' }).fail('phase add Timer')).error, 'roadmap_not_found');
});

test('a failure at any write of an add or an insert leaves the old tree or the new', async () => {
  for (const line of ['phase add Vans', 'phase insert 1 Timer'])
    assert.ok((await assertAllOrNothing(() => projectWith({ phases: ['Dough'] }), line)) > 5);
});
