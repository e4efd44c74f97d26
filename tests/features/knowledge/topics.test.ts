import assert from 'node:assert/strict';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../support/project';
import { withCrlf } from '../../support/properties';
import { snapshot, writeFiles } from '../../support/scratch';

const OVENS = 'learnings/universal/ovens.md';
const shelfOf = (project) => join(project.home, '.pan-wizard');
const promotion = (id: string, flags: Record<string, string> = {}) => [
  'learn',
  'promote',
  ...Object.entries({
    pattern: id,
    scope: 'universal',
    topic: 'ovens',
    summary: 'Preheat the stone',
    rule: 'A cold stone gives a pale crust.',
    ...flags,
  }).map(([name, value]) => `--${name}=${value}`),
];
const chosen = async (project, cue: string, flags = '') =>
  (await project.run(`learn topics-for --agent executor --cue "${cue}" ${flags}`)).selected.map(
    ({ name }) => name,
  );
const codes = async (project) =>
  (await project.call('learn lint')).json.violations.map(({ code, pattern_id }) => `${code} ${pattern_id}`);

test('the shipped topics pass the strict lint, and each says where it came from', async () => {
  const project = emptyProject();
  assert.deepEqual((await project.run('learn lint --strict')).violations, []);
  for (const { id, file } of (await project.run('learn list-promoted')).universal)
    assert.match(readFileSync(file, 'utf8'), new RegExp(`## ${id}:.*\\n\\n.*\\n\\n\\*\\*Origin:\\*\\* \\w`));
});

test('a cue picks its topics, and the role decides only when nothing matches', async () => {
  const project = emptyProject();
  assert.deepEqual(await chosen(project, 'Import members from a CSV; src/importMembers.ts'), ['text-files']);

  const byRole = await project.run('learn topics-for --agent pan-verifier --cue Marzipan --token-budget 400');
  assert.equal(byRole.mode, 'role');
  assert.ok(byRole.total_tokens > 0 && byRole.total_tokens <= 400 && byRole.dropped.length > 0);
  assert.ok([...byRole.selected, ...byRole.dropped].every(({ name }) => name !== 'command-line'));
  assert.equal((await chosen(project, 'Marzipan')).length, 3);
  assert.ok((await chosen(project, '')).length > 3);
});

test('a promoted pattern goes under PAN_HOME, is picked by cue, and can be taken back', async () => {
  const project = emptyProject();
  const preview = await project.run([...promotion('P-1'), '--dry-run']);
  assert.match(preview.diff, /\+## P-1: Preheat the stone/);
  assert.equal((await project.run('learn list-promoted')).universal[0].id === 'P-1', false);

  assert.equal((await project.run(promotion('P-1'))).promoted_to, join(shelfOf(project), OVENS));
  const before = snapshot(shelfOf(project));
  assert.deepEqual(await chosen(project, 'Get a darker crust from the stone'), ['ovens']);
  assert.deepEqual(project.snapshot(), {});

  await project.run(promotion('P-2', { summary: '## P-9: x', rule: 'Steam.\n\n## P-8: y\n**Cites:** z' }));
  assert.match(await project.run('learn show ovens'), /\(P-2\)\. Steam\. ## P-8: y \*\*Cites:\*\* z$/);
  await project.run('learn unpromote --pattern p-2');
  assert.deepEqual(snapshot(shelfOf(project)), before);
  assert.equal((await project.run('learn unpromote --pattern P-1')).file_deleted, true);
});

test("a topic's own prose outlives its last pattern", async () => {
  const project = emptyProject();
  const { promoted_to: file } = await project.run(promotion('P-1'));
  writeFileSync(file, readFileSync(file, 'utf8').replace('# ovens\n', '# ovens\n\nOurs burns wood.\n'));

  assert.equal((await project.run('learn unpromote --pattern P-1')).file_deleted, false);

  assert.match(readFileSync(file, 'utf8'), /# ovens\n\nOurs burns wood\.\n$/);
  await project.run(promotion('P-2'));
  assert.deepEqual(await chosen(project, 'Get a darker crust from the stone'), ['ovens']);
});

test('an internal pattern reaches no other project', async () => {
  const project = emptyProject();
  await project.run(promotion('P-1', { scope: 'internal' }));
  assert.equal((await project.run('learn list-promoted')).internal.length, 1);
  assert.ok(!(await chosen(project, 'ovens')).includes('ovens'));
});

test('a revision replaces its pattern, even one that ships', async () => {
  const project = emptyProject();
  await project.run(promotion('P-1'));
  await project.run(promotion('P-1-r2', { rule: 'Give it an hour.' }));
  await project.run(promotion('P-CASH-1-r2', { topic: 'money', rule: 'We count in mills.' }));

  const shown = await project.run('learn show ovens money');
  assert.deepEqual(shown.match(/P-[\w-]+/g), ['P-1-r2', 'P-CASH-1-r2', 'P-CASH-2', 'P-CASH-3']);
  assert.deepEqual(await codes(project), []);
  await project.run('learn unpromote --pattern P-1-r2');
  assert.match(await project.run('learn show ovens'), /pale crust/);
  assert.deepEqual(await codes(project), []);
});

test('a pattern whose citation stops holding is withheld and reported', async () => {
  const project = emptyProject({ 'src/oven.js': 'const preheat = 250;\n' });
  await project.run(promotion('P-1', { cites: 'src/oven.js#preheat' }));
  project.editFile('src/oven.js', 'preheat', 'preheated');

  const { selected, withheld } = await project.run('learn topics-for --agent planner --cue ovens');
  assert.ok(selected.every(({ name }) => name !== 'ovens'));
  assert.deepEqual(withheld, [{ pattern: 'P-1', reason: 'src/oven.js does not hold preheat' }]);
  assert.deepEqual(await codes(project), ['L-007 P-1']);
  assert.equal((await project.call('learn lint --strict')).exitCode, 1);
});

test('what cannot be promoted or removed is refused by name', async () => {
  const project = emptyProject();
  const errorOf = async (line) => (await project.fail(line)).error;
  assert.equal(await errorOf(promotion('P-1', { topic: '../../oven' })), 'usage');
  assert.equal(await errorOf(promotion('P-1', { rule: 'Wait. '.repeat(200) })), 'pattern_too_long');
  assert.equal(await errorOf(promotion('P-1', { cites: '../elsewhere.js' })), 'bad_citation');
  assert.equal(
    await errorOf(promotion('P-1', { rule: `Use ghp_${'aB3dE6gH9jK2'.repeat(3)}` })),
    'secret_in_text',
  );
  assert.equal(await errorOf(promotion('p-cash-1')), 'pattern_exists');
  assert.equal(await errorOf('learn unpromote --pattern P-CASH-1'), 'pattern_not_yours');
  assert.equal(await errorOf('learn unpromote --pattern P-1'), 'pattern_not_found');
  assert.deepEqual(Object.keys(snapshot(project.home)), ['.gitconfig']);
});

test('a hand-edited topic is read as far as it can be, and its damage is named by line', async () => {
  const project = emptyProject();
  const text =
    '# Ovens\n\n## P-1 - Preheat\n\n**rule**: A cold stone\ngives a pale crust.\n\n## Steam\n\nUse it.\n';
  writeFiles(shelfOf(project), { [OVENS]: `\uFEFF${withCrlf(text)}` });

  assert.match(await project.run('learn show ovens'), /A cold stone gives a pale crust\.$/);
  assert.match(
    await project.run('learn topics-for --agent planner --raw'),
    /ovens\.md:8: This heading should read/,
  );
  assert.deepEqual(await codes(project), ['L-000 null']);
  assert.equal((await project.fail(promotion('P-2'))).error, 'topic_unreadable');

  rmSync(join(shelfOf(project), OVENS));
  writeFiles(shelfOf(project), { [OVENS]: Buffer.from([0xff, 0xfe]) });
  assert.match((await project.run('learn build-index')).problems[0].message, /not UTF-8/);
});

test('the lint finds each kind of fault', async () => {
  const project = emptyProject();
  const pattern = (id: string, rule: string) => `## ${id}: Bake\n\n**Rule:** ${rule}\n\n`;
  writeFiles(shelfOf(project), {
    'experiments/rye-trial/harvest.json': '{}',
    'learnings/internal/ours.md': pattern('P-7', 'Run pan-tools undo.'),
    [OVENS]: [
      pattern('P-CASH-1', 'Count.'),
      pattern('P-2', 'See P-99, in UTF-8.'),
      pattern('P-3', 'As rye-trial showed.'),
      pattern('P-4', 'Look in .planning first.'),
      pattern('P-5', 'Old.'),
      pattern('P-5-r2', 'New.'),
      pattern('P-6', 'See P-7.'),
    ].join(''),
  });

  assert.deepEqual(await codes(project), [
    'L-001 P-CASH-1',
    'L-002 P-2',
    'L-003 P-3',
    'L-004 P-4',
    'L-005 P-5',
    'L-006 P-6',
  ]);
  assert.equal((await project.call('learn lint')).exitCode, 1);
  assert.equal((await project.call('learn lint --scope internal')).exitCode, 0);
});

test('a brief carries the rules that its work calls for, and no others', async () => {
  const project = projectWith({ phases: [{ name: 'Sourdough', plans: 1 }, 'Invoices', 'Boxes'] });
  await project.run(promotion('P-1', { cues: 'sourdough' }));

  assert.match(await project.run('brief planner 1'), /\(P-1\)\. A cold stone/);
  assert.deepEqual((await project.run('brief planner 2')).match(/\(P-\w+/g), [
    '(P-CASH',
    '(P-CASH',
    '(P-CASH',
  ]);
  assert.doesNotMatch(await project.run('brief planner 3'), /Learnt from/);
  assert.match(await project.run('brief executor 01-01'), /A cold stone/);
});

test("a cited file that cannot be read does not stop another project's brief", async () => {
  const source = emptyProject({ 'oven.js': 'preheat' });
  await source.run(promotion('P-1', { cites: 'oven.js#preheat', cues: 'sourdough' }));
  source.removeFile('oven.js');
  symlinkSync('oven.js', join(source.dir, 'oven.js'));

  const brief = await projectWith({ phases: ['Sourdough'] }).run('brief planner 1', {
    env: { PAN_HOME: shelfOf(source) },
  });

  assert.match(brief, /\(P-1\)\. A cold stone/);
});

test('a pattern gives way to the one that supersedes it, in any letter case', async () => {
  const project = emptyProject();
  writeFiles(shelfOf(project), {
    [OVENS]:
      '## P-1: Old\n\n**Rule:** Guess.\n\n**Superseded by:** p-2\n\n## P-2: New\n\n**Rule:** Measure.\n',
  });

  assert.deepEqual((await project.run('learn show ovens')).match(/P-\d/g), ['P-2']);
});

test('the command for a topic works although its file has a space in its name', async () => {
  const project = emptyProject();
  writeFiles(shelfOf(project), { 'learnings/universal/stone ovens.md': '## P-1: Heat\n\n**Rule:** Wait.\n' });

  const { use } = (await project.run('skills index')).entries.find(({ name }) => name === 'stone ovens');

  assert.match(await project.run(use.replace('pan-tools ', '')), /Wait\./);
});
