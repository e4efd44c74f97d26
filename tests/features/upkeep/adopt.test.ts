import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAllOrNothing } from '../../support/faults';
import { projectOf, projectWith } from '../../support/project';
import { treeFiles } from '../../support/trees';
import { health, MIDWAY } from './support';

function gsdProject(files = {}) {
  const tree = treeFiles({ ...MIDWAY, upperCase: true });
  const state = tree['STATE.md'].replace('pan_state_version: 1.0', "gsd_state_version: '1.0'");
  const markers = { 'HANDOFF.json': '{"at": 2}', 'seeds/RYE.md': '', 'threads/oven.md': '' };
  return projectOf({ ...tree, 'STATE.md': state, ...markers, ...files });
}

test('adopt previews by default, acts with --apply, is safe to repeat, and is undone in one step', async () => {
  const project = gsdProject();
  const before = project.snapshot();

  const preview = await project.run('adopt');
  assert.deepEqual([preview.dry_run, preview.applied, project.snapshot()], [true, false, before]);
  assert.match(preview.diff, /^\+pan_state_version/m);

  const { renamed, set_aside } = await project.run('adopt --apply');
  assert.deepEqual(renamed, preview.renamed);
  for (const [path, text] of Object.entries(treeFiles(MIDWAY))) assert.equal(project.read(path), text);
  assert.equal(project.readFile(set_aside[0].to), '{"at": 2}');
  assert.equal((await health(project)).status, 'healthy');
  assert.equal((await project.run('adopt --apply')).changed, false);

  await project.run('undo');
  assert.deepEqual(project.snapshot(), before);
});

test("only the names that PAN knows are changed, and GSD's other files keep theirs", async () => {
  const known = {
    'phases/02-oven/02-03-add-Timer-PLAN.md': 'phases/02-oven/02-03-add-Timer-plan.md',
    'phases/02-oven/CONTEXT.md': 'phases/02-oven/context.md',
    'milestones/v1.0-ROADMAP.md': 'milestones/v1.0-roadmap.md',
    'milestones/v1.0-phases/00-shop/00-UAT.md': 'milestones/v1.0-phases/00-shop/00-uat.md',
    'quick/1-sign/1-SUMMARY.md': 'quick/1-sign/1-summary.md',
    'codebase/STACK.md': 'codebase/stack.md',
  };
  const own = [
    'phases/02-oven/ROLLOUT-PLAN.md',
    'phases/02-oven/02-UI-REVIEW.md',
    'IDEAS.md',
    'tracks/van/STATE.md',
  ];
  const project = projectOf(Object.fromEntries([...Object.keys(known), ...own].map((path) => [path, ''])));
  const { renamed } = await project.run('adopt --apply');
  const short = (path) => path.replace('.planning/', '');
  assert.deepEqual(Object.fromEntries(renamed.map(({ from, to }) => [short(from), short(to)])), known);
});

test('references follow the files, and mentions of other files stay', async () => {
  const followed = [
    '@.planning/STATE.md',
    'Then write `.planning/phases/03-boxes/03-01-SUMMARY.md`.',
    '- [ ] 03-02-PLAN.md — lids',
    'See [the state](../../STATE.md#position), **REQUIREMENTS.md** and 01-dough/01-VERIFICATION.md.',
  ];
  const left = [
    'The public ROADMAP.md, docs/STATE.md and https://example.com/x/.planning/STATE.md',
    'MY-STATE.md, STATE.md.bak, STATE.mdx, NOTES.md and grep "STATE.md" src',
    '```\ncat STATE.md\n```',
  ];
  const saved = (lines) => [...lines, ...left].join('\n').replaceAll('\n', '\r\n');
  const project = gsdProject({ 'phases/02-oven/02-CONTEXT.md': saved(followed) });
  project.writeFile('ROADMAP.md', 'See STATE.md and .planning/PROJECT.md.');
  project.writeFile('ci.sh', 'cat .planning/STATE.md');

  const { notes } = await project.commitAll().run('adopt --apply');

  const lowered = followed.map((line) => line.replace(/[A-Z]+\.md/g, (name) => name.toLowerCase()));
  assert.equal(project.read('phases/02-oven/02-context.md'), saved(lowered));
  assert.equal(project.readFile('ROADMAP.md'), 'See STATE.md and .planning/project.md.');
  assert.equal(project.readFile('ci.sh'), 'cat .planning/STATE.md');
  assert.match(notes[0], /update: ci\.sh\.$/);
});

test('settings are translated in place, and none is lost', async () => {
  const config = {
    granularity: 'fine',
    model_profile: 'adaptive',
    'workflow.research': true,
    'workflow.verifier': true,
    workflow: { verifier: false, build_command: 'make', ui_phase: true },
    model_overrides: { 'gsd-code-reviewer': 'sonnet' },
    effort: { default: 'low', agent_overrides: { 'gsd-planner': 'high' } },
  };
  const project = gsdProject({ 'config.json': `// ours\n${JSON.stringify(config, null, '\t')}` });
  await project.run('adopt --apply');
  const [comment, ...json] = project.read('config.json').split('\n');
  assert.equal(comment, '// ours');
  assert.deepEqual(JSON.parse(json.join('')), {
    depth: 'comprehensive',
    model_profile: 'balanced',
    'workflow.verifier': true,
    workflow: { verifier: false, research: true, ui_phase: true },
    build: 'make',
    model_overrides: { 'pan-reviewer': 'sonnet' },
    effort: { default: 'low', agent_overrides: {} },
    effort_overrides: { 'pan-planner': 'high' },
  });
});

test('a corrupt config or a name that is taken stops adoption whole', async () => {
  assert.equal((await gsdProject({ 'config.json': '{' }).fail('adopt --apply')).error, 'config_invalid');
  const project = gsdProject();
  if (project.has('state.md')) return;
  project.write('phases/02-oven/02-02-plan.md', 'another');
  assert.match((await project.fail('adopt --apply')).message, /02-02-plan\.md/);
});

test('a file that is not UTF-8 is renamed with its bytes, and named in the answer', async () => {
  const project = gsdProject({ 'phases/02-oven/02-RESEARCH.md': Buffer.from([0xff, 0x41]) });
  const { notes } = await project.run('adopt --apply');
  assert.equal(project.snapshot()['.planning/phases/02-oven/02-research.md'], '\xffA');
  assert.match(notes[0], /02-RESEARCH\.md is not UTF-8/);
});

test("PAN's own tree has nothing to adopt", async () => {
  assert.match(await projectWith(MIDWAY).run('adopt --apply --raw'), /already in PAN's form/);
});

test('a failure at any write of adoption leaves the old tree or the new', async () => {
  const files = { 'STATE.md': 'See ROADMAP.md', 'ROADMAP.md': '', 'HANDOFF.json': '{}' };
  assert.ok((await assertAllOrNothing(() => projectOf(files), 'adopt --apply')) > 5);
});
