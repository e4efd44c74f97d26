import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, type Project, projectWith } from '../../support/project';

const FINISHED = [{ name: 'Dough', complete: true }];
const idle = (config = {}) => projectWith({ phases: FINISHED, config });
const add = async (project: Project, title: string, priority: string, effort: string, more = '') =>
  (await project.run(`focus add ${title} --priority ${priority} --effort ${effort} ${more}`)).id;
const titles = (items) => items.map(({ title }) => title);
const step = async (project: Project, flags = '') => (await project.run(`focus next ${flags}`)).step;
const follow = (project: Project, call: string) => project.run(call.replace('pan-tools ', ''));
const cycle = (project: Project, items: number, points: number, more = '') =>
  project.run(`focus auto --update --items-completed ${items} --points-used ${points} ${more}`);

/** Its tests are the lines of results.txt, which costs no process of Node. */
function tested(config = {}) {
  const project = idle({ workflow: { test_command: 'sh check.sh' }, ...config });
  project.writeFile('check.sh', 'echo "TAP version 13"; cat results.txt; ! grep -q "^not" results.txt\n');
  project.writeFile('results.txt', 'ok 1 - rises\nok 2 - browns\n');
  return project.commitAll();
}

function change(project: Project, path: string, text: string) {
  project.writeFile(path, text);
  project.git('add', path);
  project.git('commit', '-qm', `Change ${path}`);
}

test('a run needs settings and no project', async () => {
  const project = emptyProject({ 'src/a.js': '// TODO: weigh it\nbake();\n' }).commitAll();
  await project.run('config-ensure-section');

  await project.run('focus auto');
  await follow(project, (await step(project)).close);

  assert.equal((await step(project)).name, 'start');
});

test('a scan ranks phases, todos, patterns and stubs, and a category takes only its own', async () => {
  const project = projectWith({ phases: ['Dough', 'Oven'] });
  await add(project, 'Crash', 'P0', 'M');
  await add(project, 'Untested', 'P2', 'XL', '--category tests');
  await project.run('todo add Someday');
  project.write('patterns.md', '### PAT-001: Cold oven\n');
  project.writeFile('src/a.js', '// TODO: weigh it\nbake();\n');
  const scan = async (flags: string) => titles((await project.run(`focus scan ${flags}`)).items);

  const { items, sources, source_todos } = await project.run('focus scan');

  assert.deepEqual(
    items.map(({ source, priority, status }) => `${priority} ${source} ${status}`),
    [
      'P0 todo pending',
      'P1 pattern pending',
      'P2 todo pending',
      'P3 phase pending',
      'P3 phase blocked',
      'P5 todo pending',
      'P5 stub pending',
    ],
  );
  assert.deepEqual([sources, source_todos.count], [{ phases: 2, todos: 3, patterns: 1, stubs: 1 }, 1]);
  assert.deepEqual(await scan('--category stability'), ['Crash', 'Guard against PAT-001: Cold oven']);
  assert.deepEqual(await scan('--category tests'), ['Untested']);
  assert.deepEqual(await scan('--category tests --lean'), []);
  assert.match((await scan('--category cleanup')).join(), /^Someday,src\/a.js:1: .*weigh it$/);
  assert.equal((await project.run('focus add crash! --priority P1')).added, false);
});

test('each mode shares the budget as it says, and never spends more', async () => {
  const project = idle();
  for (const title of ['A', 'B', 'C', 'D', 'E']) {
    await add(project, `Fault${title}`, 'P1', 'M');
    await add(project, `Wish${title}`, 'P5', 'M');
  }
  const kinds = async (flags: string) =>
    titles((await project.run(`focus plan ${flags}`)).batch)
      .map((title) => title[0])
      .join('');

  assert.equal(await kinds('--budget 20'), 'FFFWW');
  assert.equal(await kinds('--budget 20 --mode features'), 'FWWWW');
  assert.equal(await kinds('--budget 40 --mode bugfix'), 'FFFFF');
  assert.equal(await kinds('--budget 27 --mode full'), 'FFFFFW');
  assert.equal(await kinds('--budget 9 --priority p5'), 'WW');
  assert.equal((await project.run('focus plan --budget 3')).batch_file, null);
});

test('a run goes from survey to seal by its own steps, and an item is done only when that is shown', async () => {
  const project = tested({ build: 'test -f src/oven.js' });
  const run = await project.run(
    'focus auto --category stability --clean-seal --parallel-research --parallel-verify --deep-review',
  );
  assert.deepEqual(
    [run.status, run.mode, run.budget_per_cycle, run.tests_baseline],
    ['initialized', 'bugfix', 40, 2],
  );
  const survey = await step(project);
  assert.match(survey.look_for, /crashes/);
  const [big, hard] = [
    await add(project, 'Big', 'P0', 'L', '--problem Smoke'),
    await add(project, 'Hard', 'P1', 'S'),
  ];
  await follow(project, survey.close);

  const start = await step(project);
  assert.deepEqual(
    start.agents.map(({ agent }) => agent),
    ['pan-phase-researcher'],
  );
  assert.match(await follow(project, /`(.*)`/.exec(start.agents[0].prompt)[1]), /no closing call[^]*Smoke/);
  assert.equal((await project.fail(`focus done ${big}`)).error, 'batch_not_started');
  project.writeFile('mine.js', 'wip();\n');
  assert.equal((await project.fail('focus exec')).error, 'dirty_working_tree');
  project.removeFile('mine.js');
  assert.match(await follow(project, start.close), /way back is pan-rollback-focus-/);
  assert.equal((await project.fail('focus plan')).error, 'batch_in_progress');

  const build = await step(project);
  const refusal = async () => (await project.fail(build.close.replace('pan-tools ', ''))).problems.join();
  assert.match(await refusal(), /Nothing is committed/);
  change(project, 'results.txt', 'ok 1 - rises\nnot ok 2 - browns\n');
  assert.match(await refusal(), /browns/);
  change(project, 'results.txt', 'ok 1 - rises\nok 2 - browns\nok 3 - no smoke\n');
  assert.match(await refusal(), /"test -f src\/oven.js" failed/);
  change(project, 'src/oven.js', 'bake();\n');
  assert.equal((await follow(project, build.close)).items_left, 1);
  assert.equal((await project.fail(`focus done ${big}`)).error, 'item_settled');

  project.writeFile('src/try.js', 'half();\n');
  assert.equal((await project.fail(`focus skip ${hard} --reason Why`)).error, 'dirty_working_tree');
  project.removeFile('src/try.js');
  await project.run(`focus skip ${hard} --reason 'Needs a decision'`);

  const review = await step(project);
  assert.deepEqual(
    review.agents.map(({ agent }) => agent),
    ['pan-reviewer', 'pan-hardener'],
  );
  assert.match(review.after, /pan-meta-reviewer/);
  assert.match(await project.run('focus brief reviewer'), /git diff \w+\.\.\w+[^]*Smoke/);
  const recorded = await follow(project, review.close);
  assert.deepEqual(
    [recorded.status, recorded.total_items_completed, recorded.total_points_used],
    ['in_progress', 1, 12],
  );

  assert.equal((await project.run('focus plan')).stop_reason, 'exhausted');
  assert.equal((await follow(project, (await step(project)).run[0])).sealed, true);
  assert.equal(await step(project), null);
  assert.match(
    await project.run('focus auto --status --raw'),
    /1 done, 1 failed \| tests 2 -> 3 .* sealed at \w+\nfailed: Hard \(Needs a decision\)/,
  );
  assert.deepEqual(titles((await project.run('focus scan')).items), ['Hard']);
  assert.equal(project.git('status', '--porcelain'), '');
});

test('failing tests keep a run from starting, stop it whatever it is told, and keep it stopped', async () => {
  const project = tested({ focus: { verify_tests: true } });
  await project.run('focus auto');
  change(project, 'results.txt', 'not ok 1 - rises\nok 2 - browns\nok 3 - new\n');

  const { status, stop_reason } = await cycle(project, 3, 5, '--tests-before 2 --tests-after 9');

  assert.deepEqual([status, stop_reason], ['stopped', 'regression']);
  for (const call of ['focus auto --continue', 'focus auto'])
    assert.equal((await project.fail(call)).error, 'tests_failing');
  change(project, 'results.txt', 'ok 1 - rises\n');
  assert.equal((await project.run('focus auto --continue')).status, 'in_progress');
});

test('code that works only in this checkout is named, and fails the seal', async () => {
  const project = tested({ verification: 'test -f src/lost.js' });
  await project.run('focus auto --clean-seal --max-cycles 1');
  assert.equal((await project.fail('focus seal')).error, 'auto_run_active');
  change(project, 'src/oven.js', "require('./lost');\n");
  project.writeFile('src/lost.js', 'bake();\n');

  assert.deepEqual((await cycle(project, 1, 1)).orphans, [{ file: 'src/oven.js', imports: 'src/lost.js' }]);
  assert.equal((await project.call('focus seal --gate')).exitCode, 1);
  assert.equal((await project.run('focus auto --status')).status, 'failed');
  project.commitAll();
  await project.run('focus seal');
  assert.equal((await project.run('focus auto --status')).status, 'completed');
});

test('each limit ends a run for its own reason, and the history keeps them all', async () => {
  const project = idle();
  const cases = [
    ['', [[1, 2, '--tests-before 9 --tests-after 8']], 'stopped regression'],
    ['', [[0, 0, '--items-failed 2']], 'stopped zero_completed'],
    [
      '--max-cycles 2',
      [
        [1, 1],
        [1, 1],
      ],
      'completed max_cycles',
    ],
    ['--total-budget 20', [[1, 20]], 'completed budget_cap'],
    [
      '--total-budget 20 --verify-reserve 0.25',
      [
        [1, 14],
        [1, 1],
      ],
      'completed budget_reserve_reached',
    ],
    ['--enforce-budget', [[1, 500]], 'completed budget_cap'],
    [
      '--category optimize',
      [
        [5, 10],
        [1, 10],
      ],
      'completed diminishing_returns',
    ],
    ['', [], 'completed no_items'],
    ...['security', 'distill', 'prompts'].map((kind) => [
      `--category ${kind}`,
      [],
      `completed ${kind}_complete`,
    ]),
  ] as [string, [number, number, string?][], string][];
  for (const [flags, cycles, expected] of cases) {
    await project.run(`focus auto ${flags}`);
    for (const figures of cycles) await cycle(project, ...figures);
    if (cycles.length === 0) await project.run('focus plan');
    const { status, stop_reason } = await project.run('focus auto --status');
    assert.equal(`${status} ${stop_reason}`, expected);
  }
  const { runs, totals } = await project.run('focus auto --history');
  assert.deepEqual(
    runs.map(({ run_id }) => Number(run_id.split('-').at(-1))),
    cases.map((_, index) => index + 1),
  );
  assert.deepEqual([totals.cycles_completed, totals.points_used], [10, 559]);
});

test('the default budget only warns, and a given one cuts the last batch short', async () => {
  const project = idle({ auto: { default_total_budget: 10, default_category: 'docs' } });
  assert.equal((await project.run('focus auto')).category, 'docs');
  assert.match((await cycle(project, 1, 10)).warning, /spent its 10 points/);
  await project.run('focus auto --stop');
  await project.run('focus auto --total-budget 10 --category cleanup');
  await add(project, 'Large', 'P4', 'L');
  assert.equal((await project.run('focus plan')).stop_reason, 'budget_cap');
});

test('a call at the wrong moment or with wrong flags says so, and changes nothing', async () => {
  const project = idle();
  const errorOf = async (call: string) => (await project.fail(`focus ${call}`)).error;
  for (const flag of ['--status', '--continue', '--stop', '--update'])
    assert.equal(await errorOf(`auto ${flag}`), 'no_auto_run');
  for (const flags of [
    '--category speed',
    '--budget 4',
    '--budget 101',
    '--max-cycles 51',
    '--total-budget 5001',
    '--verify-reserve 0.9',
    '--stop --status',
    '--continue --budget 9',
    '--points-used 3',
  ])
    assert.equal(await errorOf(`auto ${flags}`), 'usage');
  assert.equal(await errorOf('exec'), 'no_batch');
  assert.match((await project.run('focus next')).reason, /focus-auto/);
  assert.equal((await project.run('focus auto --dry-run')).dry_run, true);

  await project.run('focus auto');
  assert.deepEqual([await errorOf('auto'), await errorOf('auto --update')], ['auto_run_active', 'no_batch']);
  assert.equal((await project.run('focus auto --stop')).stop_reason, 'user_stop');
  assert.equal(await errorOf('auto --stop'), 'auto_run_ended');
  await project.run('focus auto --continue');
  await project.run('focus plan');
  assert.equal(await errorOf('auto --continue'), 'auto_run_ended');
  for (const text of ['{"run_id": ', '[]', '{"v": 2}']) {
    project.write('focus/auto-run.json', text);
    assert.equal(await errorOf('auto --status'), 'auto_run_corrupt');
  }
  assert.match((await emptyProject().fail('focus auto')).remedy, /new-project/);
});

test('a batch that was planned before a run is not taken up by it, or after it', async () => {
  const project = idle();
  await add(project, 'Old', 'P1', 'S');
  await project.run('focus plan');
  await project.run('focus auto --category docs');
  assert.equal((await project.fail('focus exec')).error, 'no_batch');
  await project.run('focus plan');
  assert.equal(await step(project), null);
  await project.run('focus plan');
  assert.equal((await step(project)).name, 'start');
});

test("an earlier release's run and batch are taken up, with their unknown keys", async () => {
  const project = idle();
  project.write(
    'focus/auto-run.json',
    '\uFEFF{"run_id": "auto-2026-03-03-1", "status": "stopped", "own": 1,\r\n"cycles": [{"points_used": 38}]}',
  );
  project.write(
    'focus/batch-2026-03-03.json',
    '{"mode": "full", "batch": [{"id": "todo-a.md", "effort": "xs"}]}',
  );

  assert.deepEqual((await project.run('focus exec --dry-run')).tiers, { micro: 1, standard: 0, full: 0 });
  assert.equal((await project.run('focus auto --continue')).budget_remaining, 462);
  assert.equal(JSON.parse(project.read('focus/auto-run.json')).own, 1);
});

test('the backlog offers a phase through its own procedure, and a stray requirement by itself', async () => {
  const project = projectWith({ phases: ['Dough', 'Oven'] });
  project.edit('requirements.md', /^- \[ \] \*\*/m, '- [ ] **LATE-01**: Open on Sundays\n- [ ] **');
  await project.run('focus auto --source backlog');
  await follow(project, (await step(project)).run[0]);

  const { items } = await project.run('focus exec');

  assert.deepEqual(
    items.map(({ id }) => id),
    ['phase-1', 'requirement-LATE-01'],
  );
  assert.deepEqual((await step(project)).run, ['pan-tools show workflow plan-phase']);
  assert.match((await project.fail('focus done phase-1')).problems[0], /has not passed its gate/);
  assert.match(
    (await project.run('focus done requirement-late-01')).not_checked.join(),
    /git[^]*no test command/,
  );
  assert.match(project.read('requirements.md'), /\[x\] \*\*LATE-01/);
  project.edit('roadmap.md', '- [ ] **Phase 1', '- [x] **Phase 1');
  await project.run('requirements mark-complete BAKE-01');
  await follow(project, (await step(project)).run[0]);
  await follow(project, (await step(project)).run[0]);
  const second = await project.run('focus plan');
  assert.deepEqual(titles(second.batch), ['Phase 2: Oven']);
  assert.match(second.batch_file, /-2\.json$/);
});

test('bloat goes to the distiller, must really be gone, and stays away once it is kept', async () => {
  const project = idle({ concurrency: { serial_build: true } });
  project.writeFile(
    'a.js',
    `import crust from 'x';\nexport function hook() {\n${'  go();\n'.repeat(48)}}\nlast();\n`,
  );
  const [cut, kept] = (await project.run('focus plan --category distill')).batch.map(({ id }) => id);
  await project.run('focus exec');

  const brief = await follow(project, /`(.*)`/.exec((await step(project)).agents[0].prompt)[1]);

  assert.match(brief, /Run no build[^]*unused_import[^]*\n50 +go\(\);\n```\nIt goes on to line 51/);
  assert.match((await project.fail(`focus done ${cut}`)).problems[0], /still there/);
  project.editFile('a.js', /.*\n/, '');
  await project.run(`focus done ${cut}`);
  await project.run(`focus skip ${kept} --for-good --reason 'Plugins call it'`);
  assert.equal(await step(project), null);
  assert.equal((await step(project, '--deep-review')).name, 'review');
  assert.deepEqual(
    [(await project.run('distill scan')).kept, (await project.run('focus scan --category distill')).total],
    [1, 0],
  );
});

test('prompts run in order, are ticked, and end at one that fails', async () => {
  const project = idle();
  project.write('prompts.md', '- [x] Mix\r\n- [ ] Knead\r\n- [ ] Bake\r\n- [ ] Slice\r\n');
  await project.run('focus auto --category prompts --budget 8');
  const [knead, bake] = (await project.run('focus plan')).batch;
  await project.run('focus exec');
  await project.run(`focus done ${knead.id}`);
  await project.run(`focus skip ${bake.id} --reason Cold`);
  await project.run('focus auto --update');

  assert.equal(project.read('prompts.md'), '- [x] Mix\r\n- [x] Knead\r\n- [ ] Bake\r\n- [ ] Slice\r\n');
  assert.equal((await project.run('focus plan')).stop_reason, 'exhausted');
});

test("security takes credentials and the hardener's leftovers, without showing the credential", async () => {
  const project = idle();
  const key = `ghp_${'aB3xY7kQ9'.repeat(4)}`;
  project.writeFile('src/api.js', `const token = '${key}';\n`);
  const row = {
    v: 1,
    ts: '2026-03-02T00:00:00Z',
    kind: 'finding',
    id: 'f_0123456789',
    verdict_id: 'v_1',
    phase: '01',
    milestone: null,
  };
  const said = {
    agent: 'pan-hardener',
    class: 'risk',
    severity: 'medium',
    where: 'src/api.js:1',
    summary: 'No rate limit',
  };
  project.write('findings.jsonl', `${JSON.stringify({ ...row, ...said })}\n`);

  const { batch } = await project.run('focus plan --category security');
  await project.run('focus exec');
  await project.run('focus done finding-f_0123456789');

  assert.deepEqual(
    batch.map(({ priority, source }) => `${priority} ${source}`),
    ['P0 secret', 'P2 finding'],
  );
  assert.ok(!JSON.stringify(batch).includes(key));
  assert.match(await project.run('findings list --status fixed --raw'), /No rate limit/);
});

test('sync finds what documents name that is gone, and whose code moved on', async () => {
  const project = emptyProject({
    'package.json': '{"scripts": {"build": "x"}}',
    'src/lib/oven.js': '',
    'src/shelf.js': '',
    'README.md':
      'See `src/oven.js`, [how](docs/how.md#a), [why](docs/why.md) and [us](https://x.example/a.md).\r\n`your/app.js`\r\n```\r\nnpm run buld\r\nnpm run build\r\n```\r\n',
    'docs/how.md': 'In [the shelf](../src/shelf.js), by [the café](../caf%C3%A9%20sign.txt).',
    'café sign.txt': '',
    'CHANGELOG.md': 'Removed `src/old.js`.',
  }).commitAll();
  project.writeFile('src/shelf.js', 'changed();');

  assert.deepEqual((await project.run('focus sync --raw')).trim().split('\n'), [
    '3 stale claims in 2 documents',
    'README.md:1: There is no src/oven.js. It may be src/lib/oven.js now.',
    'README.md:1: There is no docs/why.md.',
    'README.md:4: No package has a script buld. It may be build now.',
    'docs/how.md may be out of date: src/shelf.js changed after it.',
  ]);
  const { exitCode, json } = await project.call('focus sync --check-only --gate');
  assert.deepEqual([exitCode, json.current, json.suspect], [1, ['docs/how.md'], []]);
});

test('waves share no file, reflection is for the reasoning tier, and a design reaches its checker', async () => {
  const project = idle();
  const items = [
    ['a', 'S', 'x.js'],
    ['b', 'M', 'lib/y.js'],
    ['c', 'S', 'lib'],
    ['d', 'L', 'z.js'],
  ].map(([id, effort, file]) => ({ id, title: id, effort, files: [file] }));
  const { waves, parallelism_hint } = await project.run('focus classify-stages --stdin', {
    stdin: JSON.stringify({ items }),
  });
  assert.deepEqual([waves.map(titles), parallelism_hint], [[['a', 'b'], ['c'], ['d']], 'parallel']);

  const reflect = (tier: string) =>
    project.run('focus reflection', {
      stdin: JSON.stringify({ cycle: { cycle: 2, items_failed: 3 }, batch: items, tier }),
    });
  assert.match((await reflect('reasoning')).prompt, /Cycle 2 finished 0 items and failed 3.*a \(2 points\)/);
  assert.equal((await reflect('fast')).reflect, false);
  assert.equal((await project.fail('focus reflection', { stdin: '{' })).error, 'usage');

  assert.equal((await project.run('focus design')).command, '/pan:focus-design');
  const { path, checker } = await project.run('focus design Offline mode');
  project.writeFile(path, '# Offline mode\n\nQueue the orders.\n');
  assert.match(await follow(project, /`(.*)`/.exec(checker.prompt)[1]), /Queue the orders/);
});

test('the abort file holds a run back for as long as it is there', async () => {
  const project = idle();
  await project.run('focus auto');
  project.write('orchestration/abort', '');

  const held = await project.run('focus next');

  assert.equal(held.step, null);
  assert.match(held.reason, /orchestration\/abort/);
  project.remove('orchestration/abort');
  assert.equal((await step(project)).name, 'survey');
});
