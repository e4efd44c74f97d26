import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, judge, PHASE, planned, verify } from '../../support/agents';
import { projectWith } from '../../support/project';

const REQUIREMENTS = `# Requirements

## v1 Requirements

* [ ] **BAKE-01** — Dough is
  mixed
  - WHEN flour runs out the mixer SHALL stop
* [ ] **BAKE-02** — Bread is baked
* [ ] **SELL-01** — Bread is sold

## Out of Scope

- Cakes

## Traceability

| Requirement | Phase | Status |
|---|---|---|
| BAKE-01 | Phase 1 | Pending |
| BAKE-02, SELL-01 | Phase 2 | Pending |
`;

function bakery(save = (text) => text) {
  const project = projectWith({ phases: ['Dough', 'Oven'] });
  project.write('requirements.md', save(REQUIREMENTS));
  project.write('roadmap.md', save(project.read('roadmap.md')));
  return project;
}
const idsOf = async (project, phase) => (await project.run(`roadmap slice ${phase}`)).requirement_ids;

test('a new requirement follows its neighbours, and takes no number that a milestone used', async () => {
  const project = bakery();
  project.write('milestones/v0.9-requirements.md', '- [x] **BAKE-07**: Old\n');

  const { id } = await project.run([
    'requirements',
    'add',
    'Dough rests\n## overnight',
    '--phase',
    '1',
    '--criteria',
    'It takes 8 hours',
  ]);

  assert.equal(id, 'BAKE-08');
  assert.match(
    project.read('requirements.md'),
    /baked\n\* \[ \] \*\*BAKE-08\*\* — Dough rests ## overnight\n {2}- It takes 8 hours\n[^]*\| BAKE-08 \| Phase 1 \| Pending \|/,
  );
  assert.match(project.read('roadmap.md'), /\*\*Requirements:\*\* BAKE-01, BAKE-08\n/);
  assert.equal((await project.fail('requirements add Twice --id bake-02')).error, 'requirement_exists');
  assert.equal((await project.fail('requirements add Lost --phase 9')).error, 'phase_not_found');
});

test('rewording keeps the criteria, and new criteria keep the wording', async () => {
  const project = bakery();
  await project.run("requirements edit bake-01 --text 'Dough is kneaded' --add-criterion 'It is warm'");
  assert.match(
    project.read('requirements.md'),
    /— Dough is kneaded\n {2}- WHEN flour.*\n {2}- It is warm\n\*/,
  );
  await project.run("requirements edit BAKE-01 --criteria 'It is cold'");
  assert.match(project.read('requirements.md'), /— Dough is kneaded\n {2}- It is cold\n\*/);
});

for (const [saved, save] of Object.entries({
  LF: (text) => text,
  'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
})) {
  test(`a deferred requirement leaves its phase and can come back, with ${saved}`, async () => {
    const project = bakery(save);

    await project.run("requirements defer BAKE-01,SELL-01 --reason 'No time'");

    const expected = REQUIREMENTS.replace(
      /\* \[ \] \*\*BAKE-01[^]*stop\n|\* \[ \] \*\*SELL.*\n|, SELL-01/g,
      '',
    )
      .replace('Phase 1 | Pending', '- | Deferred')
      .replace(
        '## Out',
        '## Future Requirements\n\n- **BAKE-01** — Dough is\n  mixed\n  - WHEN flour runs out the mixer SHALL stop\n- **SELL-01** — Bread is sold\n\n## Out',
      );
    assert.equal(project.read('requirements.md'), save(expected));
    assert.deepEqual([await idsOf(project, 1), await idsOf(project, 2)], [[], ['BAKE-02']]);
    assert.match(project.read('state.md'), /Deferred BAKE-01, SELL-01 — No time/);

    await project.run('requirements edit BAKE-01 --phase 2');
    assert.deepEqual(await idsOf(project, 2), ['BAKE-02', 'BAKE-01']);
    assert.match(
      project.read('requirements.md'),
      /baked\r?\n\* \[ \] \*\*BAKE-01[^]*\| BAKE-01 \| Phase 2 \| Pending \|/,
    );
  });

  test(`editing a phase changes those lines and no others, with ${saved}`, async () => {
    const project = bakery(save);
    const before = projectWith({ phases: ['Dough', 'Oven'] }).read('roadmap.md');

    await project.run(
      "roadmap edit-phase 2 --name Stove --goal 'It is hot' --depends-on none --add-criterion 'It cools' --tier fast",
    );

    const expected = before
      .replaceAll('Oven', 'Stove')
      .replace(
        /\*\*Goal:\*\* .* oven\n.*/,
        '<!-- model_tier: fast -->\n**Goal:** It is hot\n**Depends on:** Nothing',
      )
      .replace('use oven\n', 'use oven\n  2. It cools\n');
    assert.equal(project.read('roadmap.md'), save(expected));
    await project.run('roadmap edit-phase 2 --tier default');
    assert.equal(project.read('roadmap.md'), save(expected.replace(/<!--.*\n/, '')));
  });
}

test('replacing the criteria says which ones went', async () => {
  const project = projectWith();
  assert.deepEqual(
    (await project.run("roadmap edit-phase 1 --add-criterion 'It rises'")).criteria_removed,
    [],
  );
  assert.deepEqual((await project.run("roadmap edit-phase 1 --criteria 'It rises'")).criteria_removed, [
    'A baker can use dough',
  ]);
});

test('a phase that was only just added can be given criteria and requirements', async () => {
  const project = bakery();
  await project.run('phase add Shop');
  await project.run("roadmap edit-phase 3 --criteria 'It opens' 'It shuts' --requirements SELL-01");
  assert.match(
    project.read('roadmap.md'),
    /SELL-01\n\*\*Success Criteria:\*\*\n {2}1\. It opens\n {2}2\. It shuts\n\*\*Plans/,
  );
  assert.deepEqual(await idsOf(project, 2), ['BAKE-02']);
});

test('what was proved cannot be changed, only reworded, and phases cannot wait for each other', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', complete: true }, 'Oven', 'Shop'] });
  assert.equal((await project.fail('roadmap edit-phase 1 --goal Other')).error, 'phase_complete');
  assert.equal((await project.fail('requirements add More --phase 1')).error, 'phase_complete');
  assert.equal((await project.fail('requirements edit BAKE-01 --text Other')).error, 'requirement_complete');
  assert.equal((await project.fail('requirements defer BAKE-02 BAKE-01')).error, 'requirement_complete');
  assert.equal((await project.fail('roadmap edit-phase 2 --depends-on 3')).error, 'dependency_cycle');
  assert.deepEqual((await project.run('requirements edit BAKE-01 --text Other --wording-only')).outdated, []);
});

test('an outdated plan says so, and is revised and checked again before it is built', async () => {
  const project = await planned();

  const { outdated } = await project.run("requirements edit BAKE-01 --text 'Dough is sour'");

  assert.deepEqual(outdated, [{ phase: '1', kind: 'plan', path: `.planning/${PHASE}/01-01-plan.md` }]);
  const next = await project.run('next-action');
  assert.deepEqual(
    [next.step.name, next.reason],
    ['revise_plans', 'Plan 01-01 is outdated: BAKE-01 was reworded.'],
  );
  assert.equal((await project.run('next-action --stage execute')).step, null);
  assert.match(await project.run('brief planner 1'), /01-01: BAKE-01 was reworded/);
  await project.run('plan submit 1');
  assert.equal((await project.run('next-action')).step.name, 'check_plans');
});

test('an outdated verification stops the gate until the phase is verified again', async () => {
  const project = await built();
  await judge(project, 'review');
  await verify(project);

  const { outdated } = await project.run("roadmap edit-phase 1 --add-criterion 'It rises'");

  assert.deepEqual(
    outdated.map(({ kind }) => kind),
    ['verification'],
  );
  assert.equal(
    (await project.run('next-action')).reason,
    "Phase 1 was verified before the phase's criteria changed.",
  );
  assert.deepEqual(
    (await project.call('phase gate 1')).json.reasons.map(({ code }) => code),
    ['verification_stale'],
  );
  await verify(project);
  assert.equal((await project.run('next-action')).action, 'complete_phase');
});

test('a requirement that is added to a built phase is planned next', async () => {
  const project = await built();
  await project.run("requirements add 'Dough rests' --phase 1");
  const { action, reason } = await project.run('next-action');
  assert.deepEqual([action, reason], ['plan_gaps', 'No plan of phase 1 claims BAKE-03.']);
  assert.match(await project.run('brief planner 1'), /No plan claims BAKE-03/);
});

const LOOSE = REQUIREMENTS.replace(
  '  - WHEN flour runs out the mixer SHALL stop\n',
  '\n  - WHEN flour runs out the mixer SHALL stop\n\n  The miller asked for this.\n\n',
);

test('blank lines in a list do not part a requirement from what is indented under it', async () => {
  for (const ending of ['\n', '\r\n']) {
    const project = bakery((text) => (text === REQUIREMENTS ? LOOSE : text).replaceAll('\n', ending));
    const holds = (pattern: RegExp) =>
      assert.match(project.read('requirements.md').replaceAll(ending, '\n'), pattern);
    assert.match(await project.run('brief planner 1'), /Dough is mixed - WHEN flour.* The miller/);

    await project.run("requirements edit BAKE-01 --text 'Dough is kneaded' --criteria 'It is smooth'");
    holds(/— Dough is kneaded\n\n {2}- It is smooth\n\n {2}The miller asked for this\.\n/);
    await project.run('requirements defer BAKE-01');
    holds(
      /## v1 Requirements\n\n\* \[ \] \*\*BAKE-02[^]*## Future[^]*kneaded\n\n {2}- It is smooth\n\n {2}The miller/,
    );
  }
});

test('a requirement that is taken from one phase stays with the others that have it', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', complete: true }, 'Oven', 'Boxes'] });
  project.edit('roadmap.md', 'BAKE-03', 'BAKE-01, BAKE-02, BAKE-03, GONE-01');
  const before = project.read('requirements.md');
  project.edit('requirements.md', 'BAKE-02 | Phase 2', 'BAKE-02 | Phase 2, Phase 3');

  const edit = () => project.run('roadmap edit-phase 3 --requirements BAKE-03');
  assert.deepEqual([(await edit()).changed, (await edit()).changed], [['requirements'], []]);
  assert.deepEqual([await idsOf(project, 2), await idsOf(project, 3)], [['BAKE-02'], ['BAKE-03']]);
  assert.equal(project.read('requirements.md'), before);
  assert.match((await project.fail('requirements defer ,')).message, /No requirement is named/);
});
