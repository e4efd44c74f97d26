import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { bakery } from '../../support/judges';
import { midFlight } from '../../support/mid-flight';
import { hostileProject, markupIn, panelOf, wordsOf } from '../../support/pages';
import { projectWith } from '../../support/project';

const tally = midFlight();
const dollars = (amount: number) => `$${amount.toFixed(2)}`;
const assertSays = (text: string, part: string) =>
  assert.ok(text.includes(part), `"${part}" is not in: ${text}`);

test('the HUD of a project in mid-flight has every panel, and writes nothing but itself', async () => {
  const project = await tally;
  const before = project.snapshot();

  const { path, sections, problems } = await project.run('hud');

  assert.equal(path, '.planning/hud.html');
  assert.equal(
    sections.join(' '),
    'progress blocked cost next roadmap attention phases findings spend requirements commits',
  );
  assert.deepEqual(problems, []);
  assert.equal((await project.run('hud')).written, false);
  project.remove('hud.html');
  await project.run('hud --stdout');
  await project.run('hud --dry-run');
  assert.deepEqual(project.snapshot(), before);
});

test('each figure on the HUD is what its verb reports', async () => {
  const project = await tally;
  const page = await project.run('hud --stdout');
  const [progress, cost, forecast, move, open, board, trace] = await Promise.all(
    [
      'progress',
      'cost report',
      'preview milestone',
      'next-action',
      'findings list --status open',
      'dashboard',
      'preview phases',
    ].map((line) => project.run(line)),
  );

  assert.equal(
    panelOf(page, 'progress'),
    `Progress ${progress.percent}% ${progress.completed_phases} of ${progress.phases.length} phases · ${progress.total_summaries} of ${progress.total_plans} plans Expected ${forecast.eta_range.earliest} to ${forecast.eta_range.latest}`,
  );
  assertSays(
    panelOf(page, 'cost'),
    `${dollars(cost.totals.cost_usd)} Phase 5: ${dollars(cost.by_phase[5].cost)}`,
  );
  assertSays(
    panelOf(page, 'cost'),
    `${dollars(forecast.cost_remaining.low)} to ${dollars(forecast.cost_remaining.high)}`,
  );
  assert.equal(panelOf(page, 'next'), `Next ${move.command} ${move.reason}`);
  assertSays(panelOf(page, 'blocked'), `${board.blockers} blocker · 1 serious finding`);
  assertSays(panelOf(page, 'roadmap'), `Phases ${trace.parallel_batches[0].join(', ')} can run at once`);
  assertSays(panelOf(page, 'findings'), `${open.findings.length} open`);
  assertSays(panelOf(page, 'spend'), `${cost.totals.calls} calls`);
  for (const [agent, sum] of Object.entries<{ cost: number }>(cost.by_agent))
    assertSays(panelOf(page, 'spend'), `${agent} ${dollars(sum.cost)}`);
  for (const { number, status, plans, summaries } of progress.phases) {
    const row = wordsOf(new RegExp(`<tr id="phase-${Number(number)}">.*?</tr>`).exec(page)[0]);
    assertSays(row, plans > 0 ? `${status} ${summaries}/${plans}` : status);
    if (plans > 0) assertSays(row, dollars(cost.by_phase[Number(number)].cost));
  }
});

test("the gate's column gives the reason that the gate gives", async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'gaps_found' }] });
  const [{ message }] = (await project.call('phase gate 1')).json.reasons;

  const page = await project.run('hud --stdout');

  assertSays(panelOf(page, 'phases'), `Refuses ${message.slice(0, 100)}`);
  assertSays(panelOf(page, 'attention'), 'gate refusal · phase 1');
});

test('markup in a name, a goal, a finding, a commit or an agent is text on every page', async () => {
  const project = await hostileProject();

  for (const verb of ['hud', 'report phase 1', 'report index --bundle']) {
    const page = await project.run(`${verb} --stdout`);
    assert.doesNotMatch(page, /<img|<script/);
    for (const place of ['project', 'name', 'goal', 'finding', 'commit', 'agent'])
      assertSays(wordsOf(page), markupIn(place));
  }
});

const NOT_TEXT = Buffer.from([0x23, 0x20, 0xc3, 0x28, 0x0a]);

test('damaged requirements cost their panel, which names the file', async () => {
  const project = bakery();
  project.write('requirements.md', NOT_TEXT);

  const { problems } = await project.run('hud');

  assert.deepEqual(
    problems.map(({ section }) => section),
    ['requirements'],
  );
  assertSays(panelOf(project.read('hud.html'), 'requirements'), 'requirements.md');
  assertSays(panelOf(project.read('hud.html'), 'progress'), '1 of 3 plans');
});

test('whichever file is damaged, the pages are still made, and the HUD names it', async () => {
  const files = [
    'roadmap.md',
    'state.md',
    'config.json',
    'project.md',
    'phases/01-dough/01-01-plan.md',
    'phases/01-dough/01-verification.md',
  ];
  for (const file of files) {
    const project = bakery();
    project.write(file, NOT_TEXT);

    assertSays(wordsOf(await project.run('hud --stdout')), file);
    assert.match(await project.run('report index --bundle --stdout'), /<\/html>/);
  }
});

test('a long roadmap shows the phases around the current one, and open requirements first', async () => {
  const phases = Array.from({ length: 40 }, (_, index) => ({
    name: `Batch ${index + 1}`,
    complete: index < 20,
  }));

  const page = await projectWith({ phases }).run('hud --stdout');

  assert.match(panelOf(page, 'roadmap'), /17 earlier phases.*10 later phases.*All 40 phases/);
  assert.match(panelOf(page, 'requirements'), /20 of 40 met.*? Status BAKE-21 /);
});

test('a cycle is an obstacle, and a worktree gets a panel', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', dependsOn: 'Phase 2' }, 'Oven'] }).commitAll();
  await project.run('worktree create glaze');

  const page = await project.run('hud --stdout');

  assertSays(panelOf(page, 'attention'), 'Phases 1, 2 wait for each other.');
  assert.match(panelOf(page, 'worktrees'), /glaze clean Nothing to merge/);
});

test('--out replaces an earlier page and never another file', async () => {
  const project = bakery();
  project.writeFile('site/index.html', '<h1>Our shop</h1>');

  assert.equal((await project.fail('hud --out site/index.html')).error, 'not_a_page');
  for (const flags of ['--out notes.md', '--out ../hud.html', '--stdout --open', '--stdout --watch'])
    await project.fail(`hud ${flags}`);
  await project.run('hud --out site/status.html');
  assert.match(
    await project.run('hud --out site/status.html --theme dark --raw'),
    /^Wrote site\/status\.html/,
  );
  assert.match(project.readFile('site/status.html'), /<html lang="en" data-theme="dark">/);
});

test('--open says so when no browser starts', async () => {
  const { json, notes } = await bakery().call('hud --open', { env: { BROWSER: 'no-such-browser' } });

  assert.equal(json.opened, false);
  assert.match(notes[0], /^No browser could be started/);
});

test('--watch follows the tree, and ends when the tree is gone', async () => {
  const project = bakery();
  const watching = project.run('hud --watch --out hud.html');
  const untilShown = async (text: string) => {
    for (
      let tries = 0;
      !project.hasFile('hud.html') || !project.readFile('hud.html').includes(text);
      tries++
    ) {
      assert.ok(tries < 600, `The page never showed "${text}"`);
      await pause(50);
    }
  };

  try {
    await untilShown('>Live<');
    await project.run('state add-blocker --text "The mill is closed"');
    await untilShown('The mill is closed');
  } finally {
    project.removeFile('.planning');
  }

  assert.equal((await watching).path, 'hud.html');
  assert.equal(project.hasFile('.planning'), false);
});

test('the graph leaves out a dependency that the others imply', async () => {
  const project = projectWith({
    phases: ['Dough', 'Oven', { name: 'Boxes', dependsOn: 'Phase 1, Phase 2' }],
  });
  project.remove('project.md');

  const page = await project.run('hud --stdout');

  assert.equal(/<svg class="wide".*?<\/svg>/.exec(page)[0].match(/class="edge/g).length, 2);
  assert.match(page, /<h1>Bakery<\/h1>/);
});

test("a track's pages name the commands that make them again", async () => {
  const project = projectWith();
  project.write('tracks/till/roadmap.md', project.read('roadmap.md'));
  for (const verb of ['hud', 'report phase 1', 'report index'])
    assertSays(await project.run(`${verb} --track till --stdout`), `pan-tools ${verb} --track till</code>`);
});
