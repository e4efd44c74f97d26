import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { summaryText } from '../../../support/trees';

const midway = () =>
  projectWith({ phases: [{ name: 'Dough', complete: true }, { name: 'Oven', plans: 2, done: 1 }, 'Boxes'] });
const failing = ({ checks }) => checks.flatMap(({ name, passed }) => (passed ? [] : name));

test('slugs, times and paths need no planning tree', async () => {
  const project = emptyProject({ 'src/a.js': '' });
  assert.equal(await project.run('generate-slug Ржаной хлеб, 2! --raw'), 'ржаной-хлеб-2');
  await project.fail('generate-slug "?!"');
  assert.match(await project.run('current-timestamp filename --raw'), /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d$/);
  assert.deepEqual(await project.run('verify-path-exists src'), { exists: true, type: 'directory' });
  assert.deepEqual(await project.run('verify-path-exists src/b.js'), { exists: false, type: null });
});

test('summaries are digested from live and archived phases, even where a number was used twice', async () => {
  const project = midway();
  const more =
    'provides: [knead]\ntech-stack:\n  added: [sqlite, {name: zod}]\nkey-decisions:\n  - "Gas: it is there"\n';
  project.write('phases/01-dough/01-01-summary.md', summaryText({ more }));
  project.write(
    'milestones/v0.1-phases/01-shed/01-01-SUMMARY.md',
    summaryText({ more: 'provides: [roof]\n' }),
  );

  const { phases, decisions, tech_stack } = await project.run('history-digest');

  assert.deepEqual(phases['01'], { name: 'Dough', provides: ['knead'], affects: [], patterns: [] });
  assert.deepEqual(phases['v0.1/01-shed'].provides, ['roof']);
  assert.deepEqual(
    [decisions, tech_stack],
    [[{ phase: '01', decision: 'Gas: it is there' }], ['sqlite', 'zod']],
  );
  const path = '.planning/phases/01-dough/01-01-summary.md';
  assert.deepEqual(await project.run(`summary-extract ${path} --fields one_liner,decisions`), {
    path,
    one_liner: 'Part 1 is in place',
    decisions: [{ summary: 'Gas', rationale: 'it is there' }],
  });
  await project.fail(`summary-extract ${path} --fields oneliner`);
});

test('the dashboard shows the open phase even when the state lags behind', async () => {
  const project = midway();
  await project.run('state patch --current-phase 1');
  await project.run('state add-blocker --text Rain');
  const board = await project.run('dashboard');
  assert.deepEqual(
    [board.project, board.current_phase, board.next_phase, board.progress.percent, board.blockers],
    ['Bakery', { number: '02', name: 'Oven', status: 'In Progress' }, { number: '03', name: 'Boxes' }, 50, 1],
  );
  assert.match(await project.run('dashboard --raw'), /^Blocker +Rain$/m);
});

test('preflight names each thing in the way, and uncommitted planning files are not one', async () => {
  const project = midway().commitAll();
  await project.run('state record-session');
  assert.equal(await project.run('preflight 2 --raw'), 'ready');
  assert.deepEqual(failing(await project.run('preflight 3')), ['has_plans', 'dependencies_complete']);
  project.writeFile('loose.js', '');
  project.write('config.json', '{ "mode": "fast" }');
  await project.run('state add-blocker --text Rain');
  assert.deepEqual(failing(await project.run('preflight batch')), [
    'no_blockers',
    'config_valid',
    'git_clean',
    'batch_exists',
  ]);
  assert.equal((await project.call('preflight 9 --gate')).exitCode, 1);
});

test('dependencies that run in a circle or lead nowhere are errors, and orphans are warnings', async () => {
  assert.deepEqual(await midway().run('deps validate'), {
    valid: true,
    issues: [],
    missing_phases: ['3'],
    orphaned_dirs: [],
    orphaned_reqs: [],
  });
  const project = projectWith({
    phases: [{ name: 'Dough', dependsOn: 'Phase 2' }, 'Oven', { name: 'Boxes', dependsOn: 'Phase 8' }],
  });
  project.write('phases/07-stray/.gitkeep', '');
  project.edit(
    'requirements.md',
    '\n\n## Traceability',
    '\n- [ ] **BAKE-09**: Vans\n- **BAKE-10**: Later\n\n## Traceability',
  );
  const { valid, issues, orphaned_dirs, orphaned_reqs } = await project.run('deps validate');
  assert.deepEqual([valid, orphaned_dirs, orphaned_reqs], [false, ['07-stray'], ['BAKE-09']]);
  assert.match(issues[0].message, /Phase 3 depends on phase 8/);
  assert.match(issues[1].message, /circle.*: 1, 2\./);
});

test('plans left behind lower the grade', async () => {
  const project = midway();
  assert.equal(
    await project.run('progress health --raw'),
    'A (80/100): progress 50, context 100, staleness 100',
  );
  project.remove('phases/01-dough/01-01-summary.md');
  project.write('patterns.md', '# Patterns\n\n### PAT-001: Cold oven\n');
  const { grade, staleness, patterns_count } = await project.run('progress health');
  assert.deepEqual([grade, staleness, patterns_count], ['B', { score: 67, stalePlans: 1, totalPlans: 3 }, 1]);
});

test('the context budget blames the largest file, and says what shrinks it', async () => {
  const project = midway();
  const small = await project.run('context-budget');
  assert.deepEqual([small.status, small.currentPhase, small.plans.length], ['healthy', '02', 2]);
  project.write('state.md', 'Word'.repeat(130_000));
  const { status, tokens, cache, recommendation } = await project.run('context-budget');
  assert.deepEqual([status, tokens.state, cache.status], ['warning', 130_000, 'critical']);
  assert.match(recommendation, /state compact/);
});

test("the stable set's hash follows its content, not its line endings, and stays in the project", async () => {
  const project = midway();
  const sha = async () => (await project.run('cache prime --summary')).sha;
  const first = await sha();
  project.write('roadmap.md', withCrlf(project.read('roadmap.md')));
  assert.equal(await sha(), first);
  project.writeFile('AGENTS.md', 'Be brief');
  await project.run(['config-set', 'cache.extra_files', '["AGENTS.md", "absent.md"]']);
  assert.notEqual(await sha(), first);
  assert.deepEqual((await project.run('cache prime')).blocks.at(-1), {
    path: 'AGENTS.md',
    content: 'Be brief',
    bytes: 8,
    tokens: 2,
  });
  await project.run(['config-set', 'cache.extra_files', '["../notes.md"]']);
  assert.match((await project.fail('cache prime')).message, /cache.extra_files/);
});
