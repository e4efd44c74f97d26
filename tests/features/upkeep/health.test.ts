import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, projectOf, projectWith } from '../../support/project';
import { treeFiles } from '../../support/trees';
import { health, MIDWAY, trackFiles } from './support';

const CONFLICT = '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n';

test('a sound tree is healthy, in either letter case and with Windows line endings', async () => {
  const windows = Object.entries(treeFiles(MIDWAY)).map(([path, text]) => [
    path,
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  ]);
  const projects = [
    projectWith(MIDWAY),
    projectWith({ ...MIDWAY, upperCase: true }),
    projectOf(Object.fromEntries(windows)),
  ];
  for (const project of projects) {
    const { status, exitCode, notes } = await health(project);
    assert.deepEqual(
      { status, exitCode, notes },
      { status: 'healthy', exitCode: 0, notes: ['I001', 'I002'] },
    );
    assert.equal(project.has('.pan'), false);
  }
});

test('no tree is E001, and --repair does not make one', async () => {
  const project = emptyProject();
  const { codes, exitCode } = await health(project, '--repair');
  assert.deepEqual([codes, exitCode, project.hasFile('.planning')], [['E001'], 1, false]);
});

const FAULTS = {
  E002: (project) => project.remove('project.md'),
  E003: (project) => project.remove('roadmap.md'),
  E004: (project) => project.remove('state.md'),
  E005: (project) => project.write('config.json', '{"mode" "yolo"}'),
  W001: (project) => project.edit('project.md', '## Core Value', '## Slogan'),
  W002: (project) => project.edit('state.md', '**Current Phase:** 2', '**Current Phase:** 9'),
  W003: (project) => project.remove('config.json'),
  W004: (project) => project.write('config.json', '{"model_profile": "lavish"}'),
  W005: (project) => project.write('phases/oven/notes.md', ''),
  W006: (project) => project.remove('phases/01-dough'),
  W007: (project) => project.write('phases/07-van/.gitkeep', ''),
  CONFIG_VALUE: (project) => project.write('config.json', '{"commit_docs": "sometimes"}'),
  VERIFICATION_GATE_MISSING: (project) => project.remove('phases/01-dough/01-verification.md'),
  PHASE_NUMBER_REPEATED: (project) => project.write('phases/02-van/.gitkeep', ''),
  STATE_NOT_MARKDOWN: (project) => project.write('state.md', '{"phase": 2}'),
  ROADMAP_EMPTY: (project) => project.write('roadmap.md', '# Roadmap\n\nBake things.\n'),
  MERGE_CONFLICT: (project) => project.write('phases/02-oven/02-02-plan.md', CONFLICT),
  FILE_UNREADABLE: (project) => project.write('requirements.md', Buffer.from([0xff, 0xfe, 0x41, 0])),
};

for (const [code, spoil] of Object.entries(FAULTS)) {
  test(`${code} is reported alone, with a file and a fix`, async () => {
    const project = projectWith(MIDWAY);
    spoil(project);
    const { codes, faults, errors, exitCode } = await health(project);
    assert.deepEqual(codes, [code]);
    assert.ok(faults[0].message.includes(faults[0].file) && faults[0].fix);
    assert.equal(exitCode, errors.length);
  });
}

test('any damaged document is reported once, and the checks that need it are named', async () => {
  const damages = { MERGE_CONFLICT: `# Title\n${CONFLICT}`, FILE_UNREADABLE: Buffer.from([0xc3, 0x28]) };
  for (const name of ['project.md', 'roadmap.md', 'state.md', 'requirements.md', 'config.json']) {
    for (const [code, content] of Object.entries(damages)) {
      const project = projectOf({ ...treeFiles(MIDWAY), [name]: content });
      const before = project.snapshot();
      const { codes, errors, not_checked } = await health(project, '--repair');
      assert.deepEqual(codes, [code], name);
      assert.deepEqual(
        [errors[0].file, errors[0].line],
        [`.planning/${name}`, code === 'MERGE_CONFLICT' ? 2 : null],
      );
      assert.ok(not_checked.length > 0);
      assert.deepEqual(project.snapshot(), before);
    }
  }
});

test('two names that differ only in letter case are reported', async (t) => {
  const project = projectWith(MIDWAY);
  if (project.has('STATE.md')) return t.skip('this disk cannot hold both');
  project.write('STATE.md', '# State\n');
  project.write('phases/01-dough/01-01-PLAN.md', '');
  assert.deepEqual((await health(project)).codes, ['NAME_CLASH', 'NAME_CLASH']);
});

test('--full opens the files of finished phases too, and runs the build and the tests', async () => {
  const config = {
    build: 'node -e "process.exit(3)"',
    workflow: { test_command: 'node -e "process.exit(1)"' },
  };
  const project = projectWith({ ...MIDWAY, config });
  project.write('phases/01-dough/01-01-summary.md', CONFLICT);
  assert.deepEqual((await health(project)).codes, []);

  const { codes, build_status, test_status } = await health(project, '--full');
  assert.deepEqual(codes, ['MERGE_CONFLICT', 'TESTS_FAIL', 'BUILD_FAIL']);
  assert.deepEqual([build_status.exit, test_status.status], [3, 'failed']);
});

test('--full fails nothing that it has no command for', async () => {
  const { status, build_status, test_status } = await health(projectWith(MIDWAY), '--full');
  assert.deepEqual([status, build_status.status, test_status.status], ['healthy', 'skipped', 'skipped']);
});

test('the folders of a shipped milestone need no line in the roadmap', async () => {
  const project = projectWith({ phases: [{ name: 'Van', number: '5' }] });
  project.edit(
    'roadmap.md',
    '## Phases',
    '## Milestones\n\n- ✅ **v1.0 Shop** (shipped 2027-01-02)\n- 🚧 **v1.1 Road**\n\n## Phases',
  );
  project.write('phases/02-oven/02-01-plan.md', '');
  project.write('phases/08-boat/08-01-plan.md', '');
  const { faults } = await health(project);
  assert.deepEqual(
    faults.map(({ file }) => file),
    ['.planning/phases/08-boat'],
  );
});

test('a tree of quick tasks alone is healthy', async () => {
  const { status, notes } = await health(projectOf({ 'quick/1-sign/1-plan.md': '' }));
  assert.deepEqual([status, notes], ['healthy', ['I003']]);
});

test("GSD's tree is E006 alone and is not repaired; a shared tree is checked as usual", async () => {
  const owned = projectOf({ 'HANDOFF.json': '{}', 'ROADMAP.md': '# Roadmap\n' });
  assert.deepEqual((await health(owned, '--repair')).codes, ['E006']);
  assert.deepEqual(Object.keys(owned.snapshot()).length, 3);

  const { codes, notes } = await health(projectOf({ ...treeFiles(), '.active_plan': '', 'project.md': '' }));
  assert.deepEqual([codes[0], notes.at(-1)], ['W001', 'I004']);
});

test('an ignored tree and unknown settings are notes', async () => {
  const project = projectWith({ config: { comit_docs: true, 'x-mine': 1 } });
  project.writeFile('.gitignore', '.planning/\n');
  const { status, info } = await health(project.commitAll());
  const note = (code) => info.filter((entry) => entry.code === code).map(({ message }) => message);
  assert.deepEqual([status, note('I005').length], ['healthy', 1]);
  assert.match(note('I006').join(), /comit_docs/);
  assert.doesNotMatch(note('I006').join(), /x-mine/);
});

test("a sample's tracked tree does not hide that the project's own is ignored", async () => {
  const project = projectWith();
  project.writeFile('.gitignore', '/.planning/\n');
  project.writeFile('sample/.planning/state.md', '');
  assert.ok((await health(project.commitAll())).info.some(({ code }) => code === 'I005'));
});

test('--all-tracks says which tree each fault is in, and repairs them as one change', async () => {
  const project = projectOf({ ...treeFiles(), ...trackFiles('cafe'), ...trackFiles('van') });
  project.remove('tracks/van/state.md');
  project.remove('config.json');
  const before = project.snapshot();

  const { faults, tracks, exitCode } = await health(project, '--all-tracks');
  assert.deepEqual(
    faults.map(({ code, track }) => [code, track]),
    [
      ['E004', 'van'],
      ['W003', null],
    ],
  );
  assert.deepEqual([exitCode, ...tracks.map(({ status }) => status)], [1, 'degraded', 'healthy', 'broken']);

  assert.equal((await health(project, '--all-tracks --repair')).status, 'healthy');
  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test('consistency finds plans and summaries that do not fit, and fails on a repeated number', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 3, done: 2 }, 'Oven'] });
  assert.deepEqual((await project.run('validate consistency')).warnings, []);

  project.remove('phases/01-dough/01-02-plan.md');
  project.edit('phases/01-dough/01-03-plan.md', /phase: .*\n([^]*)wave: 3\n/, 'phase: 04-van\n$1');
  const { passed, warnings } = await project.run('validate consistency');
  const expected = [
    /jump from 01-01 to 01-03/,
    /01-02-summary.md: .* no plan/,
    /plan.md:2: .* phase 4/,
    /no "wave"/,
    /depends on 01-02/,
  ];
  assert.deepEqual([passed, warnings.length], [true, expected.length]);
  expected.forEach((pattern, index) => assert.match(warnings[index], pattern));

  project.edit('roadmap.md', /Phase 2: Oven|2\. Oven/g, 'Phase 1: Oven');
  assert.equal(await project.run('validate consistency --raw'), 'failed');
});

test('--drift weighs the changed files against the conventions, and needs git only for that', async () => {
  const project = projectOf({ ...treeFiles(), 'codebase/conventions.md': '- Never use `console.log`.\n' });
  assert.deepEqual((await health(project, '--drift')).drift_status.verdict, 'skipped');

  project.commitAll().writeFile('src/oven.js', 'console.log("hot");\n');
  assert.deepEqual((await health(project, '--drift')).codes, ['DRIFT_HIGH']);
  project.writeFile('src/van.js', 'export const wheels = 4;\n');
  const { status, notes } = await health(project, '--drift');
  assert.deepEqual([status, notes.at(-1)], ['healthy', 'DRIFT_MEDIUM']);
});

test('a very long cell or line is read like any other', async () => {
  const project = projectWith(MIDWAY);
  project.edit('roadmap.md', '1/1 | Complete', `1/1 | ${'?'.repeat(300_000)}x`);
  project.edit('state.md', '| - | - | - | - |', `\n| Phase 1 P1 ${'| '.repeat(100_000)}`);
  assert.equal((await health(project)).status, 'healthy');
});
