// Each edit of a roadmap, byte for byte, on the smallest text that shows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toPhaseId } from '../../../src/planning/phase-id';
import { removePhaseLines } from '../../../src/planning/renumber/removal';
import { addProgressRows, markPhaseComplete, planProgressEdits } from '../../../src/planning/roadmap/edit';
import { stubEdit } from '../../../src/planning/roadmap/history-edit';
import { extendClaims, openMilestoneEdits, shipEdits } from '../../../src/planning/roadmap/milestone-edit';
import { newPhaseEdits } from '../../../src/planning/roadmap/new-phase';
import {
  criteriaEdit,
  phaseFieldEdit,
  phaseOptionEdits,
  renameEdits,
} from '../../../src/planning/roadmap/phase-edit';
import { applyEdits } from '../../../src/text/edits';
import { roadmapOf } from '../../support/roadmaps';

const HEAD = '### Phase 1: Dough\n';
const TABLE = '| Phase | Plans | Status |\n|---|---|---|\n';

function edited(text: string, editsOf) {
  const roadmap = roadmapOf(text);
  return applyEdits(text, [editsOf(roadmap, roadmap.phases[0])].flat());
}

/** What stands under the phase's heading after `edit`. */
const inSection = (body: string, edit, ...given) =>
  edited(HEAD + body, (roadmap, { section }) => edit(roadmap, section, ...given)).slice(HEAD.length);

test('a field is replaced with its wrapped lines or its list, or added above the count of plans', () => {
  for (const [before, after] of [
    ['**Goal:** Old\nand long\n**Plans:** 1\n', '**Goal:** New\n**Plans:** 1\n'],
    ['**Goal:**\n- a\n- b\n\nNote\n', '**Goal:** New\n\nNote\n'],
    ['**Goal:**\n- a\n\n#### Notes\n- b\n', '**Goal:** New\n\n#### Notes\n- b\n'],
    ['- **Goal:**\n  - a\n- **Plans:** 1\n', '- **Goal:** New\n- **Plans:** 1\n'],
    ['- **Plans**: 1\n', '- **Goal**: New\n- **Plans**: 1\n'],
    ['**Owner:** Us\nand them\n', '**Owner:** Us\nand them\n**Goal:** New\n'],
    ['', '**Goal:** New\n'],
  ])
    assert.equal(inSection(before, phaseFieldEdit, 'Goal', 'New'), after);
});

test('criteria that stay keep their lines, and the rest are written in their style', () => {
  const label = '**Success Criteria:**';
  for (const [before, after] of [
    [`${label}\n- [x] Mix\n  well\n- [ ] Old\n`, `${label}\n- [x] Mix\n  well\n- [ ] Bake\n`],
    [`${label}\n1) Mix well\n`, `${label}\n1) Mix well\n2) Bake\n`],
    [`${label}\n* Old\n`, `${label}\n* Mix well\n* Bake\n`],
    [`${label} (all)\n* Old\n`, `${label} (all)\n* Mix well\n* Bake\n`],
    ...[`${label} Old\n`, `${label}Old\n`, `${label}\n`, ''].map((text) => [
      text,
      `${label}\n  1. Mix well\n  2. Bake\n`,
    ]),
  ])
    assert.equal(inSection(before, criteriaEdit, ['Mix well', 'Bake']), after);
});

test("a phase's option is added, changed and taken out, and a sample of one is left alone", () => {
  const [lean, full] = ['<!-- ceremony: lean -->', '<!-- ceremony: full -->'];
  for (const [before, value, after] of [
    [`\`\`\`\n${lean}\n\`\`\`\n`, 'full', `${full}\n\`\`\`\n${lean}\n\`\`\`\n`],
    [`${lean}\n`, 'full', `${full}\n`],
    [`a ${lean} b\n`, undefined, 'a  b\n'],
    [`a\n${lean}\nb\n`, undefined, 'a\nb\n'],
  ])
    assert.equal(inSection(before, phaseOptionEdits, 'ceremony', value), after);
});

test('a new name goes into the heading, the checklist and the table, and nowhere else in their lines', () => {
  const named = (name: string, table: string) =>
    `- [ ] **Phase 1: ${name}** - Dough\n\n### Phase 1: ${name} (INSERTED)\n\n${table.replace('@', name)}`;
  const renamed = (text: string) => edited(text, (_, phase) => renameEdits(phase, 'Rye'));

  for (const table of [
    `${TABLE}| 1. @ | - | - |\n`,
    '| Phase | Name | Status |\n|---|---|---|\n| 1 | @ | - |\n',
  ])
    assert.equal(renamed(named('Dough', table)), named('Rye', table));
  assert.equal(renamed('### Phase 1: 1\n'), '### Phase 1: Rye\n');
  assert.equal(renamed('### Phase 1\n'), '### Phase 1: Rye\n');
});

const withPlans = (text: string, done: number, complete = false) =>
  edited(text, (roadmap, inRoadmap) => {
    const plans = ['01-01', '01-02'].map((id, index) => ({ id, summaryPath: index < done ? id : undefined }));
    return planProgressEdits(roadmap, { id: '1', inRoadmap, plans, complete }, () => 'New');
  });

test("a section's plans are counted and listed, and the user's remark on the count stays", () => {
  const list = '- [x] 01-01: New\n- [ ] 01-02: New\n';
  for (const [before, after] of [
    ['**Plans:** 2 plans in 2 waves\n', `**Plans:** 1/2 plans executed in 2 waves\n\nPlans:\n${list}`],
    ['**Plans:** a few\nPlans:\n', `**Plans:** a few\nPlans:\n${list}`],
    ['* [ ] 01-01: Old\n- 01-02 is hard\n', '* [x] 01-01: Old\n* [ ] 01-02: New\n- 01-02 is hard\n'],
    ['**Goal**: G\n', `**Goal**: G\n\n**Plans**: 1/2 plans executed\n\nPlans:\n${list}`],
  ])
    assert.equal(withPlans(HEAD + before, 1), HEAD + after);
  assert.match(withPlans(HEAD, 0), /\*\* 2 plans\n/);
  assert.match(withPlans(HEAD, 2), /\*\* 2\/2 plans complete\n/);
});

test("a row is in progress once a plan is done, unless it is complete or in the user's own words", () => {
  const row = (cells: string, done: number, complete?) =>
    withPlans(`${TABLE}| 1. Dough | ${cells} |\n`, done, complete).split('Dough | ')[1];

  assert.equal(row('TBD | Not started', 1), '1/2 | In progress |\n');
  assert.equal(row('0/2 | Planning', 1), '1/2 | In progress |\n');
  assert.equal(row('0/1 | Not started', 0), '0/2 | Not started |\n');
  assert.equal(row('0/1 | Not started', 2, true), '2/2 | Not started |\n');
  assert.equal(row('two | Blocked', 1), 'two | Blocked |\n');
});

test('a phase without a box is completed by a new line in the checklist, or else in its heading', () => {
  const completed = (text: string) =>
    edited(text, (roadmap, phase) => markPhaseComplete(roadmap, phase, 'D'));

  assert.equal(completed(HEAD), '### Phase 1: Dough [x] (completed D)\n');
  assert.equal(completed('### Phase 1: Dough [x]\n'), '### Phase 1: Dough [x]\n');
  assert.equal(
    completed(`- [ ] Phase 2: Oven\n\n${HEAD}`),
    `- [x] Phase 1: Dough (completed D)\n- [ ] Phase 2: Oven\n\n${HEAD}`,
  );
});

const OVEN = { id: toPhaseId('2'), number: '2', name: 'Oven', goal: 'G', inserted: false };

test('a new row goes between its neighbours, with a cell for each column', () => {
  const table =
    '| Phase | Name | Status | Owner |\n|---|---|---|---|\n| 1 | A | - | - |\n@| 3 | C | - | - |\n';
  assert.equal(
    edited(table.replace('@', ''), (roadmap) => addProgressRows(roadmap, [OVEN])),
    table.replace('@', '| 2 | Oven | Not started | - |\n'),
  );
});

test('a new phase goes after the one before it, else with the phases, else ahead of the closing sections', () => {
  const oven =
    '### Phase 2: Oven\n**Goal:** G\n**Depends on:** Nothing\n**Requirements:** TBD\n**Plans:** TBD\n';
  for (const [before, after] of [
    [`${HEAD}Note: a\n**Size:** 1\n\n---\n`, `${HEAD}Note: a\n**Size:** 1\n\n---\n\n${oven}\n---\n`],
    ['### Phase 3: Boxes\n', `${oven}\n### Phase 3: Boxes\n`],
    ['### Phases\n', `### Phases\n\n#${oven}`],
    ['# R\n\n## Backlog\n', `# R\n\n## Upcoming Phases\n\n${oven}\n## Backlog\n`],
    ['# R\n\n### Backlog\n', `# R\n\n### Backlog\n\n## Upcoming Phases\n\n${oven}`],
  ])
    assert.equal(
      edited(before, (roadmap) => newPhaseEdits(roadmap, OVEN)),
      after,
    );
});

test('a removed phase takes its wrapped line, its row and one of the rules around it', () => {
  const text = `- [ ] Phase 1: Dough\n  wraps\n- [ ] Phase 2: Oven\n\n---\n\n${HEAD}x\n\n---\n\n${TABLE}| 1. Dough | - | - |\n| 2. Oven | - | - |\n`;
  assert.equal(
    edited(`# R\n${text}`, (roadmap, phase) => removePhaseLines(roadmap, phase, new Set())),
    `# R\n- [ ] Phase 2: Oven\n\n---\n\n${TABLE}| 2. Oven | - | - |\n`,
  );
});

test("a stub keeps the fields that other phases need, in their order, and the phase's tier", () => {
  const tier = '<!-- model_tier: fast -->';
  assert.equal(
    inSection(`\n**Status:** Done\n**Plans:** 1\n**Goal:** G\n${tier}\nEnd\n\n## Next\n`, stubEdit, 'h.md'),
    `\n${tier}\n**Status:** Done\n**Goal:** G\n*Details: [h.md](h.md)*\n\n## Next\n`,
  );
});

const LIST = '## Milestones\n\n';

test("a milestone's line gains a phase as the end of its range, or as a further member", () => {
  for (const [before, after] of [
    ['Phases 01-03', 'Phases 01-04'],
    ['Phase 3', 'Phases 3-4'],
    ['Phases 1-2', 'Phases 1-2, 4'],
    ['Phases 3-5', 'Phases 3-5'],
  ])
    assert.equal(
      edited(`${LIST}- **v1.0 A** - ${before}\n`, ({ milestones }) =>
        extendClaims(milestones[0], toPhaseId('4')),
      ),
      `${LIST}- **v1.0 A** - ${after}\n`,
    );
});

const shipped = (text: string, more = {}) =>
  edited(text, (roadmap) =>
    shipEdits(
      roadmap,
      roadmap.milestones.find(({ version }) => version === 'v1.1'),
      { version: 'v1.1', name: 'B', date: 'D', phases: ['1', '2', '2.1'], leftOut: [], ...more },
    ),
  );

test("shipping marks each of the milestone's lines in its own letter case, and completes its list of phases", () => {
  for (const [before, after] of [
    ['- [ ] v1.1 B - Phases 1-2 (IN PROGRESS)', '- [x] v1.1 B - Phases 1-2 (SHIPPED D)'],
    ['- 🚧 **v1.1 B** - Phase 1 (active)', '- ✅ **v1.1 B** - Phases 1-2 (shipped D)'],
    ['- **v1.1 B**\n\n## v1.1 B (Active)', '- **v1.1 B** - Phases 1-2 (shipped D)\n\n## v1.1 B (Shipped D)'],
    ['- ✅ v1.1 B - Phases 1-2\n\n## v1.1 coverage', '- ✅ v1.1 B - Phases 1-2\n\n## v1.1 coverage'],
    [
      '- ✅ v1.1 B - Phases 1-2\n\n<summary>v1.1 B </summary>',
      '- ✅ v1.1 B - Phases 1-2\n\n<summary>v1.1 B (shipped D) </summary>',
    ],
  ])
    assert.equal(shipped(`${LIST}${before}\n`), `${LIST}${after}\n`);
  assert.match(
    shipped(`${LIST}- ✅ v1.1 B - Phases 1-3\n`, { leftOut: ['3'] }),
    /1-3 \(without Phase 3\)\n$/,
  );
});

test("a milestone's new line goes where its version belongs, whichever way the list runs", () => {
  const line = '- ✅ **v1.1 B** - Phases 1-2 (shipped D)\n';
  for (const text of [
    `${LIST}- v1.0 A\n@- v2.0 C\n`,
    `${LIST}- v2.0 C\n@- v1.0 A\n`,
    `${LIST}- v1.0 A\n  wraps\n@`,
  ])
    assert.equal(shipped(text.replace('@', '')), text.replace('@', line));
  assert.equal(shipped('# R\n\n## Phases\n'), `# R\n\n${LIST}${line}\n## Phases\n`);
});

test('a milestone that begins gets a line, and a heading ahead of the progress table', () => {
  const opened = (text: string) =>
    edited(text, (roadmap) => openMilestoneEdits(roadmap, { version: 'v2.0', name: 'C', goal: 'G' }));
  const [line, block] = [
    '- 🚧 **v2.0 C** (in progress)\n',
    '## 🚧 v2.0 C (In Progress)\n\n**Milestone Goal:** G\n',
  ];

  assert.equal(opened(`${LIST}## Progress\n`), `${LIST}${line}\n${block}\n## Progress\n`);
  assert.equal(opened(`${LIST}### Progress\n`), `${LIST}${line}\n### Progress\n\n${block}`);
});

test("a milestone's first phase goes under its heading, and never among those that have shipped", () => {
  const text = `## ✅ v1.0 A\n\n${HEAD}\n## 🚧 v2.0 B\n\n## Notes\n`;
  const added = edited(text, (roadmap) =>
    newPhaseEdits(roadmap, { ...OVEN, milestone: roadmap.milestones[1] }),
  );

  assert.match(added, /v2\.0 B\n\n### Phase 2: Oven\n[^#]*## Notes/);
  assert.match(
    edited(`## Phases\n\n### ✅ v1.0 A\n\n#${HEAD}\n## Notes\n`, (roadmap) => newPhaseEdits(roadmap, OVEN)),
    /## Notes\n\n## Upcoming Phases\n\n### Phase 2/,
  );
});

test("a stub holds the phase's tier once, wherever it stood", () => {
  const [tier, goal, pointer] = [
    '<!-- model_tier: fast -->',
    '**Goal:** Bread',
    '*Details: [old.md](old.md)*\n',
  ];
  const stubOf = (body: string) => inSection(body, stubEdit, 'old.md');

  assert.equal(stubOf(`${goal} ${tier}\n\nNotes\n`), `${goal} ${tier}\n${pointer}`);
  assert.equal(stubOf(`${goal}\n\n${tier}\n`), `${tier}\n${goal}\n${pointer}`);
  assert.equal(stubOf(`${goal}\n\nNotes\n`), `${goal}\n${pointer}`);
});
