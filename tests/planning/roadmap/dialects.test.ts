import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseRequirementIds } from '../../../src/planning/requirement-ids';
import { parseRequirements } from '../../../src/planning/requirements';
import { escapeName } from '../../../src/planning/roadmap/phase-title';
import { readPhaseDetails, sectionBody } from '../../../src/planning/roadmap/sections';
import { oneLine } from '../../../src/text/lines';
import { scanMarkdown } from '../../../src/text/markdown';
import { awkwardText, holds, withCrlf } from '../../support/properties';
import { GROUPED, roadmapOf } from '../../support/roadmaps';

const summary = ({ id, name, complete, setAside }) =>
  [id, name, complete && 'done', setAside].filter(Boolean).join(' / ');
const phasesOf = (text) => roadmapOf(text).phases.map(summary);

function detailsOf(body) {
  const roadmap = roadmapOf(`### Phase 9: Icing\n${body}\n`);
  return readPhaseDetails(roadmap, roadmap.phases[0].section);
}

function eachReads(read, cases) {
  for (const [text, expected] of cases) assert.deepEqual(read(text), expected, text);
}

test('a phase heading is read at any level, in any decoration and language', () => {
  eachReads(
    (text) => phasesOf(text).join(),
    [
      ['## Phase 3: Oven', '3 / Oven'],
      ['### Phase 3: Oven', '3 / Oven'],
      ['#### Phase 3: Oven', '3 / Oven'],
      ['### **Phase 3: Oven**', '3 / Oven'],
      ['### phase 3 — Oven', '3 / Oven'],
      ['### ✅ Phase 3: Oven', '3 / Oven / done'],
      ['### 🚧 Phase 3: Oven', '3 / Oven'],
      ['### Phase 3.1: Oven (INSERTED)', '3.1 / Oven'],
      ['### Phase 3: Oven (BACKLOG)', '3 / Oven / backlog'],
      ['### Phase 3: Oven — DONE', '3 / Oven / done'],
      ['### Phase 3: Oven ✅ (2027-01-05)', '3 / Oven / done'],
      ['### Phase 3: Oven 👩‍🍳 ✅', '3 / Oven / done'],
      ['### Phase 3: Oven [x]', '3 / Oven / done'],
      ['### ~~Phase 3: Oven~~', '3 / Oven / dropped'],
      ['### Phase 3: Oven — Timers', '3 / Oven — Timers'],
      ['### Phase 3: Oven (gas and wood)', '3 / Oven (gas and wood)'],
      ['### Phase 3: Complete the oven', '3 / Complete the oven'],
      ['### Faz 3: Fırın', '3 / Fırın'],
      ['### Fase D1: Forno', 'D1 / Forno'],
      ['### 阶段3：烤箱', '3 / 烤箱'],
      ['### Phase 7b: Oven', '7B / Oven'],
      ['### Phase 2.4c.1: Oven', '2.4C.1 / Oven'],
      ['### Phase 07: Oven', '7 / Oven'],
      ['### Phase 0: Oven', '0 / Oven'],
      ['### Phase 120: Oven', '120 / Oven'],
      ['### Phase 999.1: Oven', '999.1 / Oven / backlog'],
    ],
  );
});

test('what only looks like a phase is none', () => {
  for (const text of [
    '### Phase 3 Notes',
    '## Phase Details',
    '## Phases 1-4: Done',
    '```\n### Phase 3: Oven\n```',
    '<!--\n### Phase 3: Oven\n-->',
    '- [x] Review Phase 3: Oven',
    'Phase 3: Oven',
    '| Phase | Risk |\n|---|---|\n| 3. Oven | Fire |',
  ])
    assert.deepEqual(phasesOf(text), [], text);
});

test('headings count wherever they stand, in document order, and a number may be used twice', () => {
  const text = `<details>\n<summary>Earlier</summary>\n\n### Phase 4: Boxes\n</details>\n\n## Progress\n\n| Phase | Status |\n|---|---|\n| 4. Boxes | Complete |\n\n### Phase 2: Oven\n\n### Phase 2: Racks\n`;
  assert.deepEqual(phasesOf(text), ['4 / Boxes / done', '2 / Oven', '2 / Racks']);
});

test('a checklist line names a phase that has no heading', () => {
  eachReads(
    (text) => phasesOf(text).join(),
    [
      ['- [x] **Phase 3: Oven** - bake things', '3 / Oven / done'],
      ['- [X] Phase 3: Oven (2/2 plans) — completed 2027-01-05', '3 / Oven / done'],
      ['* [ ] **Phase 3**: Oven', '3 / Oven'],
      ['- [ ] **Phase 3:** Oven -- bake things', '3 / Oven'],
      ['- [x] ~~Phase 3: Oven~~ -- dropped', '3 / Oven / done / dropped'],
      ['- [x]**Phase 3: Oven**', '3 / Oven / done'],
      ['- [ ] **Phase 3: Oven** - deferred to v2', '3 / Oven / dropped'],
      ['- [ ] **Phase 3: Oven** - deferred payments', '3 / Oven'],
      ['- [ ] **Phase 3: Oven** - complete the hot side', '3 / Oven'],
      ['- [ ] [Phase 3: Oven](#phase-3-oven)', '3 / Oven'],
    ],
  );
});

test("only a phase's own box ticks it", () => {
  const headings = '\n\n### Phase 3: Oven\n';
  eachReads(
    (text) => roadmapOf(text + headings).phases[0].ticked,
    [
      ['- [x] Phase 3: Oven', true],
      ['- [x] Phase 2-6: all done', true],
      ['- [x] Phase 30: Vans', false],
      ['- [x] Phase 3.1: Timer', false],
      ['- [x] 02-01-PLAN.md — prepares Phase 3', false],
      ['- [x] **Phase 2: Dough** - feeds Phase 3', false],
    ],
  );
});

test('a box outranks a table that disagrees with it, and a heading gives the name', () => {
  const text =
    '- [ ] Phase 3: Stove\n\n### Phase 3: Oven\n\n## Progress\n\n| Phase | Status |\n|---|---|\n| 3. Kiln | Complete |\n';
  assert.deepEqual(phasesOf(text), ['3 / Oven']);
});

test('a progress table names phases in any of its layouts', () => {
  eachReads(phasesOf, [
    ['| Phase | Status |\n|---|---|\n| 3. Oven | Complete |', ['3 / Oven / done']],
    ['Phase | Status\n---|---\n3 — Oven | Far from complete', ['3 / Oven']],
    ['| Phase | Name | Status |\n|:-:|---|---|\n| 3 | Oven | ✅ Done |', ['3 / Oven / done']],
    ['| # | Phase | Status |\n|---|---|---|\n| 3 | Oven | Deferred |', ['3 / Oven / dropped']],
    ['| Phase | Status |\n|---|---|\n| 3-6 | Complete |', []],
    [
      '| Phase | Milestone | Plans | Status | Completed |\n|-|-|-|-|-|\n| 3. Oven | 2/2 | Complete | 2027-01-05 | |',
      ['3 / Oven / done'],
    ],
  ]);
});

test('a goal is read with the colon on either side, over wrapped lines', () => {
  for (const body of [
    '**Goal**: Hot bread',
    '**Goal:** Hot bread',
    '- **GOAL**: Hot bread',
    '**Goal:** Hot\nbread',
    '**Goal:**\nHot bread',
  ])
    assert.equal(detailsOf(body).goal, 'Hot bread', body);
});

test('dependencies are the phases that are listed, not those that a remark names', () => {
  eachReads(
    (body) => detailsOf(body).dependsOn.join(),
    [
      ['**Depends on**: Phase 2', '2'],
      ['**Depends on:** Phase 02', '2'],
      ['**Dependencies:** Phase 1, Phase 2', '1,2'],
      ['**Prerequisite**: Phases 1, 2', '1,2'],
      ['**Depends on:** Phases\u00A01,\u00A02', '1,2'],
      ['**Depends on:** Phases 1–4', '1,2,3,4'],
      ['**Depends on:** Phase 1 through Phase 3', '1,2,3'],
      ['**Depends on:** Phases 1, 2, and 7b', '1,2,7B'],
      ['**Depends on:** 2.1 (racks), 3 (fuel)', '2.1,3'],
      ['**Depends on:** Phase 2 (as Phase 1 (the old one) is, and Phase 5)', '2'],
      ['**Depends on:** Phase 2. Can run beside Phase 8', '2'],
      ['**Depends on:** Phase 2, 3 plans of it', '2'],
      ['**Depends on:** v1.0 Phase 7', '7'],
      ['**Depends on:**\n- Phase 2\n- Phase 3', '2,3'],
      ['**Depends on:** Milestone v1.0 complete', ''],
      ['**Depends on:** Nothing (can run beside Phase 2)', ''],
      ['**Depends on:** None', ''],
      ['**Depends on:** Nenhuma', ''],
    ],
  );
});

test("a phase's requirements are a list, a range or bullets", () => {
  eachReads(
    (body) => detailsOf(body).requirements.join(),
    [
      ['**Requirements:** [BAKE-01, BAKE-UI-02]', 'BAKE-01,BAKE-UI-02'],
      ['**Requirements**: I18N-01', 'I18N-01'],
      ['**Requirements:** BAKE-01 through BAKE-03', 'BAKE-01,BAKE-02,BAKE-03'],
      ['**Requirements:** BAKE-01 to BAKE-02', 'BAKE-01,BAKE-02'],
      ['**Requirements:** BAKE-01..03', 'BAKE-01,BAKE-02,BAKE-03'],
      ['**Requirements:**\n- BAKE-01: rolls\n- BAKE-02: buns', 'BAKE-01,BAKE-02'],
      ['**Requirements:** TBD', ''],
      ['**Requirements:** N/A (see BAKE-01)', ''],
    ],
  );
  assert.deepEqual(parseRequirementIds('saved as utf-8 text'), []);
});

test('requirements are read in each form of their list, once though the table repeats them', () => {
  const text = `- [x] **BAKE-01**: Rolls\n- [ ] BAKE-02: Buns\n* [ ] **BAKE-UI-03 (Menu)**: Cakes\n- **BAKE-09**: Pies\n\n| Requirement | Phase | Status |\n|---|---|---|\n| BAKE-01 | Phase 1 | Complete |\n| BAKE-02 | 2, 3 | Pending |\n`;
  const { byKey } = parseRequirements({ ...scanMarkdown(text), path: 'requirements.md' });
  assert.deepEqual(
    [...byKey.values()].map((one) => [
      one.id,
      one.text,
      one.complete,
      one.deferred,
      one.rows.flatMap((row) => row.phases),
    ]),
    [
      ['BAKE-01', 'Rolls', true, false, ['1']],
      ['BAKE-02', 'Buns', false, false, ['2', '3']],
      ['BAKE-UI-03', 'Cakes', false, false, []],
      ['BAKE-09', 'Pies', false, true, []],
    ],
  );
});

test('success criteria are the list under their label', () => {
  const body =
    '**Success Criteria** (what must be TRUE):\n  1. It heats\n     evenly\n  2. It cools\n**Plans:** 1\n- [ ] 09-01: Fit it';
  assert.deepEqual(detailsOf(body).successCriteria, ['It heats evenly', 'It cools']);
});

test('a roadmap reads the same however an editor saved it', () => {
  const reading = (text) => {
    const roadmap = roadmapOf(text);
    return roadmap.phases.map((phase) => [
      summary(phase),
      phase.milestone?.version,
      phase.milestone?.status,
      phase.section && readPhaseDetails(roadmap, phase.section).dependsOn,
    ]);
  };
  const variants = {
    crlf: withCrlf(GROUPED),
    bom: `\uFEFF${GROUPED}`,
    'trailing spaces': GROUPED.replaceAll('\n', '  \n'),
    'no final newline': GROUPED.trimEnd(),
    'more blank lines': GROUPED.replaceAll('\n\n', '\n\n\n'),
    'other bullets': GROUPED.replace(/^- /gm, '* '),
    'long dashes': GROUPED.replaceAll(' - ', ' — ').replace(/(?<=Phases \d)-/g, '–'),
    'no-break spaces': GROUPED.replace(/(?<=Phases?) (?=\d)/g, '\u00A0'),
  };
  for (const [name, text] of Object.entries(variants))
    assert.deepEqual(reading(text), reading(GROUPED), name);
});

test('any name reads back unchanged from a heading and from a checklist line', () => {
  const statusLike = fc.constantFrom(
    '',
    ' (done)',
    ' — DONE',
    ' ✅',
    ' [x]',
    ' (BACKLOG)',
    ' ##',
    ' &#38;',
    '*',
  );
  holds(
    fc.property(awkwardText, statusLike, (text, ending) => {
      const name = oneLine(`a${text}${ending}`);
      for (const line of [`### Phase 1: ${escapeName(name)}`, `- [ ] **Phase 1: ${escapeName(name)}**`])
        assert.deepEqual(phasesOf(line), [`1 / ${name}`], line);
    }),
  );
});

test("inside a phase's section, only a bold line is another phase's box", () => {
  assert.deepEqual(phasesOf('### Phase 1: A\n- [ ] Phase 2: needs **this**\n- [x] **Phase 3: C**\n'), [
    '1 / A',
    '3 / C / done',
  ]);
});

test('a range in a title is no phase, with either dash, and a dash before a name is no range', () => {
  assert.deepEqual(phasesOf('### Phase 1–3: All\n### Phase 4-6: More\n### Phase 7–Oven\n'), ['7 / Oven']);
});

test('a shipped milestone takes the phases under it if it claims them, their whole number, or none at all', () => {
  const under = (claim: string) =>
    roadmapOf(
      `## ✅ v1.0 A${claim}\n### Phase 1: A\n### Phase 1.1: B\n### Phase 2: C\n## 🚧 v2.0 B - Phase 1\n`,
    ).phases.map(({ milestone }) => milestone?.version);

  assert.deepEqual(under(''), ['v1.0', 'v1.0', 'v1.0']);
  assert.deepEqual(under(' - Phase 1'), ['v1.0', 'v1.0', undefined]);
});

test("a goal's wrapped lines end at anything that has a structure of its own", () => {
  for (const line of ['> quote', '| a |', '<b>', '*Note*', '---', 'Owner: us', '- item'])
    assert.equal(detailsOf(`**Goal:** Ice\nit\n${line}`).goal, 'Ice it', line);
});

test("a collapsed block is part of a phase's section only if it opens and closes there", () => {
  const linesOf = (body: string) => {
    const { from, to } = roadmapOf(`### Phase 1: A\n${body}\nend\n`).phases[0].section;
    return to - from;
  };

  assert.deepEqual(
    [
      '<details>\nb\n</details>',
      'a\n<details>',
      'a\n</details>',
      '<details>\n<summary>v1.0 A</summary>\n</details>',
      '```\n</details>\n```',
    ].map(linesOf),
    [4, 1, 1, 0, 4],
  );
});

test('a phase with no box is done if its own status, its row, its milestone or a ticked range says so', () => {
  for (const text of [
    '### Phase 1: A\n**Status:** Done\n',
    '### Phase 1: A\n\n## P\n| Phase | Status |\n|-|-|\n| 1 | Complete |\n',
    '## ✅ v1.0 X\n### Phase 1: A\n',
    '- [x] Phase 1-2: all\n\n### Phase 1: A\n',
  ])
    assert.deepEqual(phasesOf(text), ['1 / A / done'], text);
  assert.deepEqual(phasesOf('- [ ] Phase 1-2: all\n\n### Phase 1: A\n**Status:** Not done\n'), ['1 / A']);
});

test("where a number was used again under another name, a phase's box is not the shipped one", () => {
  const text = '## ✅ v1.0 A\n- [x] Phase 1: Old\n## 🚧 v2.0 B\n- [ ] Phase 1: Fresh\n### Phase 1: New\n';

  assert.deepEqual(phasesOf(text), ['1 / New']);
});

test("a section's body ends before the rule that closes it, or before the document's footer", () => {
  const bodyOf = (rest: string) => {
    const roadmap = roadmapOf(`### Phase 1: A\na\n${rest}`);
    const { to, closingRule } = sectionBody(roadmap, roadmap.phases[0].section);
    return [to, closingRule?.text];
  };

  assert.deepEqual(['---\n\n## B\nb\n', '---\n*Last updated*\n', '---\nb\n'].map(bodyOf), [
    [2, '---'],
    [2, undefined],
    [4, undefined],
  ]);
});

test('a line for several versions stands for the last, and a phase belongs to the innermost milestone around it', () => {
  const [run] = roadmapOf('## Milestones\n- v1.3 to v1.4 Shop (shipped)\n').milestones;
  const nested = roadmapOf('## Milestones\n- v1.1 Inner\n\n## v1.0 Outer\n### v1.1 Inner\n#### Phase 1: A\n');

  assert.deepEqual([run.version, run.name, run.status], ['v1.4', undefined, 'shipped']);
  assert.equal(nested.phases[0].milestone.version, 'v1.1');
});

test('a table with a status names phases only if it starts with them', () => {
  const named = (titles: string) => phasesOf(`| ${titles} | Status |\n|-|-|-|\n| 1 | A | - |\n`).length;

  assert.deepEqual(
    ['Fase | Name', '# | Phase', '# | Task', 'Task | Name', '# | #'].map(named),
    [1, 1, 0, 0, 0],
  );
});
