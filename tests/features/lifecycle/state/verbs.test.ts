import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf, projectWith } from '../../../support/project';

const withState = (text: string) => projectOf({ 'state.md': text });

test('an empty field is filled without taking the next line for its value', async () => {
  const project = withState('**Status:**\n**Baker:** Night shift\n');
  await project.run('state update status Proving');
  assert.equal(project.read('state.md'), '**Status:** Proving\n**Baker:** Night shift\n');
});

test('a frontmatter key is not the field of the same name, and a remark after the bar stays', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 2, done: 1 }] });
  project.write('state.md', '---\nprogress:\n  percent: 0\n---\n\nProgress: 0% (rye to come)\n');
  await project.run('state update-progress');
  assert.equal(
    project.read('state.md'),
    '---\nprogress:\n  percent: 50\n---\n\nProgress: [█████░░░░░] 50% (rye to come)\n',
  );
});

test('text in the file is never a replacement pattern for the next write', async () => {
  const project = projectWith();
  const summaries = ["Loaves cost $1 and $& more, $` or $'", 'Open at five'];
  for (const summary of summaries)
    await project.run(['state', 'add-decision', '--phase', '1', '--summary', summary]);
  const { decisions } = await project.run('state snapshot');
  assert.deepEqual(
    decisions,
    summaries.map((summary) => ({ phase: '1', summary, rationale: null })),
  );
});

test('decisions are read from a table as well as a list', async () => {
  const project = withState(
    '## Decisions Made\n\n| Phase | Decision | Why |\n|---|---|---|\n| 2 | Gas | It is there |\n',
  );
  assert.deepEqual((await project.run('state-snapshot')).decisions, [
    { phase: '2', summary: 'Gas', rationale: 'It is there' },
  ]);
});

test('a write that finds no target changes nothing, and a patch is all or nothing', async () => {
  const project = projectWith();
  assert.match((await project.fail('state update Statsu x')).message, /Did you mean "status"/);
  assert.deepEqual((await project.fail('state patch --status Paused --oven hot')).failed, ['oven']);
  assert.equal((await project.fail('state resolve-blocker --text flour')).error, 'blocker_not_matched');
  assert.equal((await project.fail('state add-decision --phase 2')).error, 'usage');
  assert.deepEqual(await project.run('state patch --status Paused --current-plan 2'), {
    updated: ['status', 'current-plan'],
    failed: [],
  });
});

test('resolving removes every match with its wrapped lines, and the last leaves "None"', async () => {
  const project = withState(
    '## Blockers\n\n* No flour\n  from the mill\n* No yeast\n* FLOUR is damp\n\n## Next\n',
  );
  await project.run('state resolve-blocker --text flour');
  await project.run('state add-blocker --text "No salt"');
  assert.equal(project.read('state.md'), '## Blockers\n\n* No yeast\n* No salt\n\n## Next\n');
  await project.run('state resolve-blocker --text no');
  assert.equal(project.read('state.md'), '## Blockers\n\nNone\n\n## Next\n');
});

test("advancing keeps the file's own form, and stops at the last plan", async () => {
  const project = withState('Plan: 1 of 2 in current phase\nStatus: Baking\n');
  await project.run('state advance-plan');
  assert.equal(project.read('state.md'), 'Plan: 2 of 2 in current phase\nStatus: Ready to execute\n');
  assert.equal((await project.run('state advance-plan')).reason, 'last_plan');
});

test('a metric joins its table, not the stray rows below it, and replaces its own row', async () => {
  const table = '## Performance Metrics\n\n| Phase | Plans | Total | Avg/Plan |\n|---|---|---|---|\n';
  const stray = '\n*Updated by hand*\n| Phase 01 P01 | 3min | 2 tasks | 4 files |\n';
  const project = withState(table + stray);
  for (const time of ['9min', '5min'])
    await project.run(`state record-metric --phase 02 --plan 01 --duration ${time} --tasks 2 --files 3`);
  assert.equal(project.read('state.md'), `${table}| Phase 02 P01 | 5min | 2 tasks | 3 files |\n${stray}`);
});

test('a repaired file gains the session fields that it lacks, in its own style', async () => {
  const project = withState('## Position\n\nPhase: 2\n\n## Session Log\n');
  await project.run('state record-session --stopped-at Lunch');
  assert.match(
    project.read('state.md'),
    /## Session Continuity\n\nLast session: .*\nStopped At: Lunch\nResume File: None\n$/,
  );
});

test('a state file that is JSON, or in conflict, is named as such and never edited', async () => {
  const json = withState('{ "phase": 3 }\n');
  assert.match((await json.call('state snapshot')).notes[0], /holds JSON/);
  assert.equal((await json.fail('state add-blocker --text x')).error, 'state_not_markdown');
  const merged = withState('<<<<<<< ours\nPhase: 2\n=======\nPhase: 3\n>>>>>>> theirs\n');
  assert.equal((await merged.fail('state update Phase 4')).error, 'conflict_markers');
});

test('a missing state file is written from the roadmap, and never over one', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', complete: true }, 'Oven'], upperCase: true });
  assert.equal((await project.fail('state init')).error, 'state_exists');
  project.remove('STATE.md');
  assert.equal((await project.fail('state json')).error, 'state_not_found');
  assert.equal((await project.run('state init')).path, '.planning/STATE.md');
  assert.equal((await project.run('state json')).current_phase_name, 'Oven');
});

test("a section's text is replaced or added to, and its subsections stay", async () => {
  const project = withState('## Notes\n\nOld\n\n### Ovens\n\n- Gas\n\n## Concerns\n\nNone\n');
  await project.run(['state', 'section', 'notes', '--text', 'New\n## Not a heading']);
  await project.run(['state', 'section', 'Ovens', '--append', '--text', '- Wood']);
  await project.run(['state', 'section', 'Blockers', '--append', '--text', '- Rain']);
  assert.equal(
    project.read('state.md'),
    '## Notes\n\nNew\n\\## Not a heading\n\n### Ovens\n\n- Gas\n- Wood\n\n## Concerns\n\n- Rain\n',
  );
  assert.match((await project.fail('state section Ovns --text x')).message, /Did you mean "Ovens"/);
  assert.equal((await project.run('state section Vans --create --text Two')).created, true);
  assert.equal(await project.run('state get Vans --raw'), 'Two');
});

test('a quick task takes the number and folder that are waiting, and the next gets a new one', async () => {
  const project = projectWith();
  project.write('quick/4-bell/4-plan.md', '');
  await project.run(['state', 'quick-task', '--description', 'Bell | knocker', '--commit', 'abc1234']);
  assert.match(
    project.read('state.md'),
    /### Quick Tasks Completed\n\n.*\n.*\n\| 4 \| Bell \\\| knocker \| [\d-]+ \| abc1234 \| - \| .planning\/quick\/4-bell \|\n\n## Session/,
  );
  assert.equal((await project.run('state quick-task --description Sign')).num, 5);
});

test("a quick task fills the table's own columns, and recording it again keeps the other cells", async () => {
  const head = '## Quick Tasks Completed\n\n| # | Commit | Description | Who |\n|---|---|---|---|\n';
  const project = withState(`${head}| 001 | abc1234 | Bel | Night shift |\n`);
  await project.run('state quick-task --num 1 --description Bell');
  assert.equal(project.read('state.md'), `${head}| 1 | abc1234 | Bell | Night shift |\n`);
});

test('a batch is applied whole and undone whole, or refused whole', async () => {
  const project = projectWith();
  const before = project.snapshot();
  const apply = (data) => ['state', 'apply', '--data', JSON.stringify(data)];
  const good = {
    fields: { Status: 'Paused' },
    decisions: [{ phase: 1, summary: 'Gas' }],
    blockers: ['Rain'],
    sections: { Vans: 'Two' },
  };
  for (const bad of [
    { resolved_blockers: ['snow'] },
    { fields: { Oven: 'hot' } },
    { blockers: [{}] },
    { decision: [] },
  ])
    await project.fail(apply({ ...good, ...bad }));

  await project.run(apply(good));

  const { status, decisions, blockers } = await project.run('state snapshot');
  assert.deepEqual(
    [status, decisions, blockers],
    ['Paused', [{ phase: '1', summary: 'Gas', rationale: null }], ['Rain']],
  );
  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test('a sentence that says there are no blockers is none, and is kept when one is added', async () => {
  const project = projectWith();
  project.edit('state.md', /(### Blockers\/Concerns\n\n)None yet\./, '$1- No active blockers for v1.2.');
  assert.deepEqual((await project.run('state snapshot')).blockers, []);

  for (const text of ['No flour', 'No blockers API exists'])
    await project.run(['state', 'add-blocker', '--text', text]);
  assert.deepEqual((await project.run('state snapshot')).blockers, ['No flour', 'No blockers API exists']);
  assert.match(project.read('state.md'), /No active blockers for v1\.2\./);
});
