import assert from 'node:assert/strict';
import { test } from 'node:test';
import { prepareRenumbering } from '../../../src/planning/renumber/renumbering';
import { renumberText } from '../../../src/planning/renumber/text';
import { applyEdits } from '../../../src/text/edits';
import { scanMarkdown } from '../../../src/text/markdown';
import { projectOf, projectWith } from '../../support/project';

// Phase 8 goes; 9, 9.1, 10, 11 and 12 each move down.
const NAMES = { 7: 'Dough', 8: 'Oven', 9: 'Boxes', 9.1: 'Labels', 10: 'Vans', 11: 'Till', 12: 'Cafe' };
const tree = projectWith({
  phases: Object.entries(NAMES).map(([number, name]) => ({ number, name, plans: 2 })),
}).tree();
const map = new Map(Object.entries({ 8: undefined, 9: '8', 9.1: '8.1', 10: '9', 11: '10', 12: '11' }));
const renumbering = prepareRenumbering(tree, map as never);
const renumbered = (text) => applyEdits(text, renumberText(scanMarkdown(text), renumbering).edits);

function eachBecomes(cases) {
  for (const [text, expected] of cases) assert.equal(renumbered(text), expected);
}

test('a phase is renumbered however prose names it, and only once', () => {
  eachBecomes([
    ['Phase 12 follows Phase 11, then phase 10.', 'Phase 11 follows Phase 10, then phase 9.'],
    ["Phase 9.1's labels, pre-Phase 9, Phase-10 work", "Phase 8.1's labels, pre-Phase 8, Phase-9 work"],
    ['Phase 09 and **Phase 09.1**', 'Phase 08 and **Phase 08.1**'],
    ['Phases 7, 9 and 12 are short', 'Phases 7, 8 and 11 are short'],
    ['Phases 9–12, Phase 9/10, Phase 9 to Phase 11', 'Phases 8–11, Phase 8/9, Phase 8 to Phase 10'],
    ['Phases 9 (boxes), 10 (vans)', 'Phases 8 (boxes), 9 (vans)'],
    ['Fase 9, 阶段10', 'Fase 8, 阶段9'],
    ['/pan:plan-phase 9 or --phase 10', '/pan:plan-phase 8 or --phase 9'],
    ['[Vans](#phase-10-vans)', '[Vans](#phase-9-vans)'],
    ['```\nPhase 9 ──► Phase 10\n```', '```\nPhase 8 ──► Phase 9\n```'],
  ]);
});

test('fields, cells and the order of execution are renumbered without the word', () => {
  eachBecomes([
    ['phase: 10-vans\ncurrent_phase: "09"', 'phase: 09-vans\ncurrent_phase: "08"'],
    ['**Current Phase:** 10\nPhase: 9 of 12', '**Current Phase:** 9\nPhase: 8 of 12'],
    ['**Depends on:** 9, 10 (vans)', '**Depends on:** 8, 9 (vans)'],
    [
      '| Phase | Plans |\n|-|-|\n| 10. Vans | 10 |\n| 9-12 | 9 |',
      '| Phase | Plans |\n|-|-|\n| 9. Vans | 10 |\n| 8-11 | 9 |',
    ],
    [
      '**Execution Order:**\nPhases 7 → 9 → **9.1** -> 10',
      '**Execution Order:**\nPhases 7 → 8 → **8.1** -> 9',
    ],
  ]);
});

test('plan ids, file names and folders are renumbered wherever they are written', () => {
  eachBecomes([
    ['depends_on: ["10-01", 09.1-02]', 'depends_on: ["09-01", 08.1-02]'],
    [
      '[Phase 10-02]: see 10-01..10-02 and `11-01`/`11-02`',
      '[Phase 09-02]: see 09-01..09-02 and `10-01`/`10-02`',
    ],
    ['10-07-PLAN.md and 10-CONTEXT.md.', '09-07-PLAN.md and 09-CONTEXT.md.'],
    ['@.planning/phases/10-vans/10-01-summary.md', '@.planning/phases/09-vans/09-01-summary.md'],
  ]);
});

test('dates, versions, counts and other files stay', () => {
  for (const text of [
    'Due 2027-10-01, 10-01-2027, on 11-28, at 09:10-11, for 10-12 days',
    'Node 10.12, v9.1, v1.10-01, driver 2.10-01, REQ-10-01, cells.py:10-12, +10-01%',
    '**Total Phases:** 12\n**Total Plans in Phase:** 10\ntotal_phases: 12',
    'In each phase 10 loaves; 3 phases 10 plans; a multiphase 10 amp supply',
    'Phase 7, 12 tests pass. Phase 7 and 10 files. Phase 7 - 2027-10-01. Phase 7, 10/10 plans',
    'tests/phase-10.test.ts, pan/phase-10-vans-branch, phase10_notes, db/10-01-init.sql',
    'milestones/v1.0-phases/10-vans/10-01-plan.md and phases/10-older/10-01-plan.md',
    '| Milestone | Phases |\n|-|-|\n| v1.0 | 10 |',
    'Phase 100, Phase 9.2, Phase 10b, latency 12 → 9',
    '### Phase 7: Dough\nExecution order: 9 → 10',
  ])
    assert.equal(renumbered(text), text);
});

test('a range closes up around the removed phase', () => {
  eachBecomes([
    ['Phases 7-10', 'Phases 7-9'],
    ['Phases 8-12', 'Phases 8-11'],
    ['(Phases 7-8)', '(Phase 7)'],
    ['Phase 7-8', 'Phase 7'],
    ['Phases 7-8 and 10', 'Phases 7 and 9'],
  ]);
});

test('a mention of the removed phase is marked, and no later renumbering takes it for another', () => {
  const marked = 'See Phase 8 (removed), plan 08-01 (removed) and phases/08-oven/08-01-plan.md';
  assert.equal(renumbered(marked.replaceAll(' (removed)', '')), marked);
  assert.equal(renumbered('Phase 9 (removed) and 09-01 (removed)'), 'Phase 9 (removed) and 09-01 (removed)');
});

test('a number that two readings find is renumbered once, as the start of a range or as its end', () => {
  eachBecomes([
    ['Done.\nPhases 10-vans and more', 'Done.\nPhases 09-vans and more'],
    ['Done.\nPhase order of phases: Phases 9-11 → 12', 'Done.\nPhase order of phases: Phases 8-10 → 11'],
  ]);
});

test('every column of phases is renumbered, but not one that counts them', () => {
  eachBecomes([
    [
      '| Phase | Depends on |\n|-|-|\n| 10 | 9 |\n| 11 | 10 |',
      '| Phase | Depends on |\n|-|-|\n| 9 | 8 |\n| 10 | 9 |',
    ],
    [
      '| Team | Phases |\n|-|-|\n| A | 10 |\n| B | 9, 10 |',
      '| Team | Phases |\n|-|-|\n| A | 10 |\n| B | 8, 9 |',
    ],
    ['| Id | Phases |\n|-|-|\n| A-1 | 10 |', '| Id | Phases |\n|-|-|\n| A-1 | 9 |'],
    [
      '| # | Phase | Status |\n|-|-|-|\n| 10 | Vans | 10 |',
      '| # | Phase | Status |\n|-|-|-|\n| 9 | Vans | 10 |',
    ],
  ]);
});

test("a path is renumbered only where it leads to the phase's own folder", () => {
  eachBecomes([
    ['./10-01-plan.md, 10-vans/10-01, 07-01/10-01', './09-01-plan.md, 09-vans/09-01, 07-01/09-01'],
    ['07-dough/10-01-plan.md, 10-other/10-01-plan.md', '07-dough/10-01-plan.md, 10-other/10-01-plan.md'],
  ]);
});

test("prose is padded as the roadmap's own phases are, whatever a folder outside it does", () => {
  const tenAsNine = (nine: string, folder: string) => {
    const roadmap = `### Phase ${nine}: Boxes\n\n### Phase 10: Vans\n`;
    const padded = projectOf({ 'roadmap.md': roadmap, [`phases/${folder}-dough/a.md`]: '' }).tree();
    const moved = prepareRenumbering(padded, new Map(Object.entries({ 9: undefined, 10: '9' })) as never);
    return applyEdits('Phase 10', renumberText(scanMarkdown('Phase 10'), moved).edits);
  };

  assert.deepEqual([tenAsNine('9', '01'), tenAsNine('09', '1')], ['Phase 9', 'Phase 09']);
});
