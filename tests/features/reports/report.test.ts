import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { test } from 'node:test';
import { midFlight } from '../../support/mid-flight';
import { panelOf } from '../../support/pages';
import { playPhase } from '../../support/phase-story';
import { projectWith } from '../../support/project';

const tally = midFlight();

test("a phase's report tells its story, with the figures of git and of the verbs", async () => {
  const project = await tally;
  const { totals } = await project.run('cost report --phase 4');
  const { findings } = await project.run('findings list --phase 4');

  const page = await project.run('report phase 4 --stdout');

  assert.equal(panelOf(page, 'done'), 'Built 2 of 2 plans done');
  assert.equal(panelOf(page, 'size'), 'Changed 4 files +6 −0 in 2 commits');
  assert.equal(panelOf(page, 'cost'), `Spent $${totals.cost_usd.toFixed(2)} ${totals.calls} calls`);
  assert.match(panelOf(page, 'plans'), /2 waves.*04-02 Add and remove members/);
  assert.match(panelOf(page, 'decisions'), /whole cents.*A member who leaves keeps their debts/);
  assert.match(panelOf(page, 'requirements'), /TALLY-04.*test\/groups\.test\.js/);
  assert.ok(panelOf(page, 'findings').startsWith(`Findings ${findings.length} open`));
});

test('the timeline adds up to what progress and the cost report say', async () => {
  const project = await tally;
  const [progress, { totals }] = [await project.run('progress'), await project.run('cost report')];

  const page = await project.run('report index --stdout');

  assert.deepEqual(panelOf(page, 'totals').match(/\d+ of \d+|\$[\d.]+/g), [
    `${progress.completed_phases} of ${progress.phases.length}`,
    `${progress.total_summaries} of ${progress.total_plans}`,
    `$${totals.cost_usd.toFixed(2)}`,
  ]);
  assert.match(
    panelOf(page, 'timeline'),
    /4\. Groups Complete 3 open findings .* \d{4}-\d\d-\d\d 2 of 2 plans · \$11\.30/,
  );
});

test('the bundle links only within itself, and no two of its parts share an id', async () => {
  const page = await (await tally).run('report index --bundle --stdout');

  const ids = page.match(/(?<= id=")[^"]+/g);

  assert.equal(new Set(ids).size, ids.length);
  assert.deepEqual(
    page.match(/(?<=<a href=")[^"]+/g).filter((href) => !ids.includes(href.slice(1))),
    [],
  );
  assert.equal(page.match(/<article/g).length, 6);
});

test('report all writes only pages whose links hold, and a second run rewrites none', async () => {
  const project = projectWith({
    phases: [{ name: 'Dough', complete: true }, { name: 'Oven', plans: 1 }, 'Boxes'],
  });
  const before = project.snapshot();

  const { reports, index } = await project.run('report all');

  const paths = [...reports, index].map(({ path }) => path);
  for (const path of paths)
    for (const href of project.readFile(path).match(/(?<=<a href=")[^#"][^"]*/g))
      assert.ok(paths.includes(posix.join(path, '..', href)), `${path} links to ${href}`);
  assert.match(await project.run('report all --raw'), /^2 reports, 0 of them written anew\.\nLeft unchanged/);
  for (const path of paths) project.removeFile(path);
  assert.deepEqual(project.snapshot(), before);
});

test('with workflow.phase_reports on, closing a phase commits its report, with the tests that the gate ran', async () => {
  const project = await playPhase({
    config: { workflow: { test_command: 'node --test', phase_reports: { enabled: true } } },
  });

  const { reports } = await project.run('phase complete 1');

  assert.deepEqual(reports, ['.planning/phases/01-dough/01-report.html', '.planning/report-index.html']);
  assert.match(project.readFile(reports[0]), /<h1>Phase 1: Dough<\/h1><span class="badge good">Complete/);
  assert.match(panelOf(project.readFile(reports[0]), 'gate'), /tests 3 passed/);
  assert.equal(project.git('status', '--porcelain'), '');
});

test('a report that cannot be written does not keep a phase from closing', async () => {
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 1 }],
    config: { workflow: { phase_reports: { enabled: true, index: false } } },
  });
  project.write('phases/01-dough/01-report.html/in-the-way', '');

  const { json, notes } = await project.call('phase complete 1 --force --reason Trial');

  assert.deepEqual([json.forced, json.reports], [true, undefined]);
  assert.match(notes.join(), /The phase is complete, but "report phase" wrote no page/);
});

test('a recorded test run is shown although an editor gave its file a byte-order mark', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  project.write('phases/01-dough/01-test-run.json', '\uFEFF{"status": "passed", "passed": 3}\r\n');
  assert.match(panelOf(await project.run('report phase 1 --stdout'), 'evidence'), /3 passed, 0 failed/);
});
