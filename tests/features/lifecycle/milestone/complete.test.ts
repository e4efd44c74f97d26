import assert from 'node:assert/strict';
import { test } from 'node:test';
import { today } from '../../../../src/platform/clock';
import { assertAllOrNothing } from '../../../support/faults';
import { projectOf, projectWith } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { GROUPED } from '../../../support/roadmaps';

const done = (...names) => names.map((name) => ({ name, complete: true }));
const finished = (more = {}) => projectWith({ phases: done('Dough', 'Oven'), ...more });
const milestoneOf = async (project) => {
  const answer = await project.run('init milestone-op');
  return [answer.milestone_version, answer.milestone_name, answer.milestone_status, answer.open_phases];
};

test('closing a milestone marks it shipped, archives it and records it, and undo gives all of it back', async () => {
  const project = finished();
  project.write('v1.0-milestone-audit.md', '---\nstatus: passed\n---\n');
  const [before, requirements] = [project.snapshot(), project.read('requirements.md')];

  const answer = await project.run('milestone complete v1.0 --name Opening day --archive-phases');

  assert.deepEqual(
    [answer.phases, answer.plans, answer.tasks, answer.accomplishments],
    [2, 2, 2, ['Part 1 is in place', 'Part 1 is in place']],
  );
  assert.deepEqual(answer.archived, { roadmap: true, requirements: true, audit: true, phases: true });
  assert.deepEqual(await milestoneOf(project), ['v1.0', 'Opening day', 'shipped', []]);
  assert.ok(
    project
      .read('milestones.md')
      .startsWith(
        `# Milestones\n\n## v1.0 Opening day (Shipped: ${today()})\n\n**Phases completed:** 2 phases, 2 plans, 2 tasks\n`,
      ),
  );
  assert.equal(project.read('milestones/v1.0-roadmap.md'), project.read('roadmap.md'));
  assert.ok(project.read('milestones/v1.0-requirements.md').endsWith(requirements));
  assert.deepEqual(
    ['requirements.md', 'phases/01-dough', 'milestones/v1.0-phases/01-dough'].map(project.has),
    [false, false, true],
  );
  assert.equal((await project.run('state json')).status, 'completed');
  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test('a repeat changes nothing, even after new work has begun', async () => {
  const project = finished();
  const first = await project.run('milestone complete v1.0 --archive-phases');
  await project.run('phase add Boxes');
  project.write('requirements.md', '- [ ] **BOX-01**: Lids\n');
  const before = project.snapshot();

  const again = await project.run('milestone complete 1.0 --archive-phases');

  assert.deepEqual(project.snapshot(), before);
  assert.deepEqual(again, {
    ...first,
    already_complete: true,
    requirements_removed: false,
    milestones_updated: false,
    state_updated: false,
  });
});

test('the next milestone counts only its own phases', async () => {
  const project = finished();
  await project.run('milestone complete v1.0');
  assert.equal((await project.fail('milestone complete v1.1')).error, 'milestone_empty');
  assert.equal((await project.run('init new-milestone')).next_phase_number, 3);
  await project.run('phase add Boxes');
  project.edit('roadmap.md', '[ ] **Phase 3', '[x] **Phase 3');

  assert.equal((await project.run('milestone complete v1.1')).phases, 1);

  assert.deepEqual(
    (await project.run('roadmap analyze')).phases.map(({ milestone }) => milestone),
    ['v1.0', 'v1.0', 'v1.1'],
  );
  assert.deepEqual((await project.run('init milestone-op')).archived_milestones, ['v1.0', 'v1.1']);
});

test('it refuses open phases, open requirements, an audit with gaps and a version that is not there', async () => {
  const project = projectWith({ phases: [...done('Dough'), 'Oven'] });
  project.write('v1.0-MILESTONE-AUDIT.md', '---\nstatus: gaps_found\n---\n');
  assert.deepEqual((await project.fail('milestone complete v1.0')).unfinished, [
    'Phase 2 (Oven) is not complete.',
    'Requirement BAKE-02 is not complete.',
    'The audit, .planning/v1.0-MILESTONE-AUDIT.md, found gaps.',
  ]);
  assert.match((await project.fail('milestone complete v1.0 --force')).message, /--reason/);
  assert.match((await project.fail('milestone complete ../v1.0')).message, /a version, such as/);
  assert.equal(
    (await projectOf({ 'roadmap.md': GROUPED }).fail('milestone complete v1.2')).error,
    'milestone_not_found',
  );
});

test('forced, it records the reason, and open phases carry over with their folders and requirements', async () => {
  const project = projectWith({ phases: [...done('Dough'), { name: 'Timer', number: '1.1', plans: 1 }] });

  const answer = await project.run(
    'milestone complete v1.0 --archive-phases --force --reason "The part is late"',
  );

  assert.deepEqual([answer.phases, answer.carried_over], [1, ['1.1']]);
  assert.deepEqual(await milestoneOf(project), ['v1.0', null, 'shipped', ['1.1']]);
  assert.match(
    project.read('milestones.md'),
    /Shipped unfinished:\*\* The part is late\n- Phase 1.1 \(Timer\)/,
  );
  assert.deepEqual(['requirements.md', 'phases/01.1-timer'].map(project.has), [true, true]);
});

test("every line of the milestone is marked in its own words, and a later milestone's work is no obstacle", async () => {
  const ticked = GROUPED.replace('[ ] **Phase 4', '[x] **Phase 4');
  const project = projectOf({
    'roadmap.md': withCrlf(ticked),
    'requirements.md': '- [ ] **VAN-01**: Routes\n\n| Requirement | Phase |\n|-|-|\n| VAN-01 | Phase 5 |\n',
    'milestones.md': '# Milestones\n\n## v1.0 Counter\n\n## v0.9 Trial\n',
  });

  await project.run('milestone complete v1.1');

  const expected = ticked
    .replaceAll('🚧', '✅')
    .replace('in progress', `shipped ${today()}`)
    .replace('In Progress', `Shipped ${today()}`);
  assert.equal(project.read('roadmap.md'), withCrlf(expected));
  assert.deepEqual(await milestoneOf(project), ['v2.0', 'Vans', 'planned', ['5']]);
  assert.deepEqual(project.read('milestones.md').match(/^## v\S+/gm), ['## v1.1', '## v1.0', '## v0.9']);
  assert.ok(project.has('requirements.md'));
});

test('any name reads back, and the archive takes the letter case of the tree', async () => {
  for (const name of ['Tea (in progress) — Phases 7-9', '**Cakes** 🚧 [1] <b>', '$& 工具 roadmap']) {
    const project = finished({ upperCase: true });
    await project.run(['milestone', 'complete', 'v1.0', '--name', name]);
    assert.deepEqual(await milestoneOf(project), ['v1.0', name, 'shipped', []]);
    assert.ok(project.has('milestones/v1.0-ROADMAP.md'));
  }
});

test('it commits the tree and tags it once, and a preview or --no-commit does neither', async () => {
  const project = finished().commitAll();
  assert.match((await project.run('milestone complete v1.0 --dry-run')).diff, /\+## v1.0 \(Shipped/);
  await project.run('milestone complete v1.0 --no-commit');
  assert.deepEqual([project.git('tag'), project.git('rev-list', '--count', 'HEAD')], ['', '1']);
  await project.run('undo');

  const { tag, commit_hash } = await project.run('milestone complete v1.0');

  assert.ok(project.git('rev-parse', `${tag}^{commit}`).startsWith(commit_hash));
  assert.deepEqual([tag, project.git('status', '--short')], ['milestone-v1.0', '']);
  project.writeFile('.planning/notes.md', 'Unrelated\n');
  assert.deepEqual(
    [(await project.run('milestone complete v1.0')).commit_hash, project.git('tag')],
    [null, tag],
  );
});

test('a failure at any write leaves the old tree or the new', async () => {
  const setUp = () => projectWith({ phases: done('Dough') });
  assert.ok((await assertAllOrNothing(setUp, 'milestone complete v1.0 --archive-phases --no-commit')) > 20);
});
