import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { editState, withField, withListEntry, withPhase, withProgress } from '../../src/planning/state/edit';
import { listEntries } from '../../src/planning/state/lists';
import { withSectionText } from '../../src/planning/state/sections';
import { readPosition, requireState, statusWord } from '../../src/planning/state/state';
import { EditableTree } from '../../src/planning/tree';
import { Draft } from '../../src/store/draft';
import { oneLine } from '../../src/text/lines';
import { projectOf } from '../support/project';
import { awkwardText, holds, withCrlf } from '../support/properties';
import { treeFiles } from '../support/trees';

const { root } = projectOf({ 'config.json': '{}' }).tree();
const STATE = treeFiles()['state.md'];

/** A tree whose state file exists only in memory. */
function draftOf(text: string) {
  const tree = new EditableTree(root, new Draft(root.projectDir));
  tree.files.write('.planning/state.md', text);
  return tree;
}

function edited(text: string, ...changes) {
  const tree = draftOf(text);
  editState(tree, ...changes);
  return requireState(tree);
}

const positionOf = (text: string) => readPosition(requireState(draftOf(text)));
const someText = awkwardText.filter((text) => text.trim() !== '');
const untimed = (text: string) => text.replace(/last_updated: [^\r\n]*/, '');

const FORMS = {
  'Phase: 3': { phase: '3' },
  '**Current Phase:** 03': { phase: '03' },
  '**Phase:** 3': { phase: '3' },
  '- **Phase**: 3': { phase: '3' },
  'Phase: 3 of 8 (Rye) — nearly there': { phase: '3', totalPhases: 8, phaseName: 'Rye' },
  'Phase: Phase 3': { phase: '3' },
  'Phase: `03-rye`': { phase: '03' },
  'Phase: 4.1 of 8': { phase: '4.1', totalPhases: 8 },
  'Phase: none': { phase: undefined },
  'Phase: Waiting for the 3 ovens': { phase: undefined },
  'No field at all': { phase: undefined, plan: undefined, status: undefined },
  'Plan: 2 of 4': { plan: '2', totalPlans: 4 },
  'Plan: 03-02 done': { plan: '03-02' },
  'Plan: Not started': { plan: 'Not started', totalPlans: undefined },
  '**Current focus:** Phase 2\nPhase: 3': { phase: '3' },
  'Status: Old news\n## Current Position\nStatus: Kneading\n## Log\nStatus: Later': { status: 'Kneading' },
  '---\ncurrent_phase: 5\n---\n# State': { phase: '5' },
  '---\ncurrent_phase: 5\n---\nPhase: 6': { phase: '6' },
  '---\nstatus: a\n---\n\n---\nstatus: b\nphase: 9\n---\nPhase: 2': { phase: '2', status: 'a' },
  '```\nPhase: 9\n```\n<!--\nPhase: 8\n-->\nPhase: 2': { phase: '2' },
  '## Position\n\n**Current phase:** 2\n\n## Session Log\n\n- Status: repaired': { phase: '2' },
  'Last activity: 2027-01-15 — Lit the oven': {
    lastActivity: '2027-01-15',
    lastActivityDescription: 'Lit the oven',
  },
  '**Last Date:** 2027-01-15': { lastSession: '2027-01-15' },
  'Progress: [███░░] 62.5% (5 of 8)': { percent: 62 },
  '**Paused At:** None': { pausedAt: undefined },
};

for (const [text, expected] of Object.entries(FORMS)) {
  test(`the state form ${JSON.stringify(text)} is read, however it was saved`, () => {
    for (const saved of [text, withCrlf(`${text}\n`), `\uFEFF${text}\n\n`]) {
      const position = positionOf(saved);
      assert.deepEqual(
        Object.fromEntries(Object.keys(expected).map((key) => [key, position[key]])),
        expected,
      );
    }
  });
}

test('a status is read from how it begins, so a sentence that denies a word is not that word', () => {
  const words = {
    'In progress': 'executing',
    'Ready to plan': 'planning',
    'Phase complete — ready for verification': 'verifying',
    '✅ Milestone complete': 'completed',
    'Not done yet': 'Not done yet',
    'Nothing is paused': 'Nothing is paused',
  };
  for (const [status, word] of Object.entries(words))
    assert.equal(statusWord(positionOf(`Status: ${status}`)), word);
  assert.equal(statusWord(positionOf('Status: Done\nPaused At: task 2')), 'paused');
});

test('a field that is set reads back, and no other line of the body changes', () => {
  const others = (text: string) =>
    text.slice(text.indexOf('# Project State')).replace(/\*\*Resume File:.*/, '');
  holds(
    fc.property(someText, (value) => {
      const state = edited(STATE, withField('resume file', value));
      assert.equal(readPosition(state).resumeFile, oneLine(value));
      assert.equal(others(state.source), others(STATE));
    }),
    60,
  );
});

test('a blocker that is added reads back, whatever it looks like', () => {
  holds(
    fc.property(fc.oneof(someText, fc.constantFrom('None', '[x] keys', '\\n', 'yet.')), (text) => {
      const state = edited(STATE, withListEntry('blockers', text), withListEntry('blockers', 'Second'));
      assert.deepEqual(
        listEntries(state, 'blockers').map((entry) => entry.text),
        [oneLine(text), 'Second'],
      );
    }),
    80,
  );
});

test("a section's text can neither add a heading nor hide one", () => {
  const fenced = `${STATE}\n\`\`\`\ncode\n\`\`\`\n<!-- note -->\n## Last\n`;
  const titles = (state) => state.sections.map(({ title }) => title);
  holds(
    fc.property(someText, (text) => {
      assert.deepEqual(
        titles(edited(fenced, withSectionText('Pending Todos', text, 'replace'))),
        titles(edited(fenced)),
      );
    }),
    80,
  );
});

test('an edit to a CRLF file is the same edit as to an LF file', () => {
  holds(
    fc.property(someText, (text) => {
      const changes = [
        withField('stopped at', text),
        withListEntry('decisions', text),
        withSectionText('Notes', text, 'append'),
      ];
      assert.equal(
        untimed(edited(`\uFEFF${withCrlf(STATE)}`, ...changes).source),
        `\uFEFF${withCrlf(untimed(edited(STATE, ...changes).source))}`,
      );
    }),
    40,
  );
});

test('a field that is cleared is cleared in the frontmatter too', () => {
  const state = edited(edited(STATE).source, withField('stopped at', ''), withField('current phase', 'None'));
  assert.deepEqual([state.frontmatter.data.stopped_at, state.frontmatter.data.current_phase], [null, null]);
});

test("another tool's frontmatter gains no key, and a stale block under it gains no third", () => {
  const stacked =
    '---\nstatus: planning # theirs\n---\n\n---\nstatus: old\n---\n\nPhase: 2\nStatus: Ready to plan\n';
  assert.equal(
    edited(stacked, withField('status', 'In progress')).source,
    stacked.replace('planning', 'executing').replace('Ready to plan', 'In progress'),
  );
});

test('a stray "yet." is no blocker, and gives way to the first real one', () => {
  const residue = '## Blockers\n\nyet.\n';
  assert.deepEqual(listEntries(requireState(draftOf(residue)), 'blockers'), []);
  assert.equal(edited(residue, withListEntry('blockers', 'No flour')).source, '## Blockers\n\n- No flour\n');
});

for (const [before, after] of [
  ['[██░░░░░░░░] 20% (v1.0)', '[█████░░░░░] 50% (v1.0)'],
  ['v1.0: [██░░░░░░░░] 20% of plans', 'v1.0: [█████░░░░░] 50% of plans'],
  ['two of ten plans (20%)', 'two of ten plans (50%)'],
]) {
  test(`the progress line "${before}" keeps its words`, () => {
    assert.equal(edited(`Progress: ${before}\n`, withProgress(50)).source, `Progress: ${after}\n`);
  });
}

test('a move keeps a total that counts all phases, and a remark only while the phase stays', () => {
  const movedTo = (number: string) =>
    edited('Phase: 11 of 14 (Rye) — half baked\n', ...withPhase(number, 'Rye', [7, 14])).source;

  assert.equal(movedTo('11'), 'Phase: 11 of 14 (Rye) — half baked\n');
  assert.equal(movedTo('12'), 'Phase: 12 of 14 (Rye)\n');
});

test("another tool's frontmatter keeps its status word when the body's status is free text", () => {
  const text = '---\nstatus: executing\n---\n\nStatus: Executing\n';

  assert.match(edited(text, withField('status', 'Waiting for flour')).source, /^status: executing$/m);
  assert.match(edited(text, withField('status', 'Ready to plan')).source, /^status: planning$/m);
});
