import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  withListEntry,
  withMetricRow,
  withNewOrOldField,
  withoutListItems,
  withProgress,
} from '../../src/planning/state/edit';
import { surveyState } from '../../src/planning/state/history';
import { listEntries } from '../../src/planning/state/lists';
import { withQuickTask, withSectionText } from '../../src/planning/state/sections';
import { parseState, readPosition } from '../../src/planning/state/state';
import { applyEdits } from '../../src/text/edits';
import { scanMarkdown } from '../../src/text/markdown';

const stateOf = (text: string) => parseState({ ...scanMarkdown(text), path: 'state.md' });
const changed = (text: string, change) => applyEdits(text, change(stateOf(text)));

/** `change` puts `added` at the @ of `text`, and does nothing else. */
const assertAdds = (text: string, change, added: string) =>
  assert.equal(changed(text.replace('@', ''), change), text.replace('@', added));

test('the position is read from its own section, wherever a log with the same labels stands', () => {
  const { phase, status } = readPosition(
    stateOf('## Log\nPhase: 1\n## Position\nPhase: 2\n## Later\nStatus: Old\n'),
  );
  assert.deepEqual([phase, status], ['2', 'Old']);
});

test("a new field follows the last one of its own section, in the file's style", () => {
  const change = withNewOrOldField('Paused At', 'Noon', 'Session');

  assertAdds('A: 1\n## Session\nB: 2\n@Text\n## Next\nC: 3\n', change, 'Paused At: Noon\n');
  assertAdds('**A**: 1\n## Session\nText\n@', change, '\n**Paused At**: Noon\n');
});

test('a figure of progress is replaced where it stands, with the words around it', () => {
  for (const [before, after] of [
    ['10% of v1', '[█████░░░░░] 50% of v1'],
    ['v1 at 10%', 'v1 at 50%'],
    ['v1 [#---] 10%', 'v1 [█████░░░░░] 50%'],
    ['slow', '[█████░░░░░] 50% slow'],
  ])
    assert.equal(changed(`Progress: ${before}`, withProgress(50)), `Progress: ${after}`);
});

test('an entry follows the wrapped lines of the last, and only a list that loses all says "None"', () => {
  const text = '## Blockers\n* a\n* b\n  wraps\n';
  const without = (count: number) =>
    changed(text, (state) =>
      withoutListItems(
        'blockers',
        listEntries(state, 'blockers')
          .slice(0, count)
          .map(({ item }) => item),
      )(state),
    );

  assertAdds(`${text}@`, withListEntry('blockers', 'c'), '* c\n');
  assertAdds('## Accumulated Context\n@', withListEntry('decisions', 'c'), '\n### Decisions\n\n- c\n');
  assert.deepEqual([without(1), without(2)], ['## Blockers\n* b\n  wraps\n', '## Blockers\nNone\n']);
});

test('text that is added to a section continues its list, and otherwise is a block of its own', () => {
  assertAdds('## A\n- a\n@', withSectionText('A', '- b', 'append'), '- b\n');
  assertAdds('## A\n- a\n@', withSectionText('A', 'b', 'append'), '\nb\n');
  assertAdds('## A\na\n@', withSectionText('A', '- b', 'append'), '\n- b\n');
});

test('recording a plan or a quick task again replaces its row, and keeps the cells that are not ours', () => {
  const metrics = '## Performance Metrics\n| a | b | c | d |\n|-|-|-|-|\n| Phase 1 P1 | x | x | x |\n';
  const quick = '## Quick Tasks\n| Task | # | Owner |\n|-|-|-|\n| Old | 002 | Us |\n';
  const metric = (plan: string) => withMetricRow({ phase: '1', plan, duration: '3min', tasks: 2, files: 1 });

  assert.equal(changed(metrics, metric('1')), metrics.replace('x | x | x', '3min | 2 tasks | 1 files'));
  assertAdds(`${metrics}@`, metric('2'), '| Phase 1 P2 | 3min | 2 tasks | 1 files |\n');
  assert.equal(
    changed(quick, withQuickTask({ number: '2', description: 'New' })),
    quick.replace('Old | 002', 'New | 2'),
  );
});

test('only a section that is known to be settled, and holds nothing in use, may be archived', () => {
  const archivable = (text: string) =>
    surveyState(stateOf(text), '2027-01-10').flatMap((section) => (section.archivable ? section.title : []));

  for (const [text, titles] of [
    ['## Log\n2027-01-09\n### Old log\n2027-01-01\n## Blockers\n', ['Log']],
    ['## Log\n2027-01-10\n', []],
    ['## Log\nundated\n', []],
    ['## Notes\n2027-01-01\n', []],
    ['## Previous\n- [ ] open\n', []],
    ['## Previous\nStatus: Busy\n## Prior\n', ['Prior']],
    ['## Previous\n### Blockers\n', []],
    ['## Decisions\n### Previous\n## Prior\n', ['Prior']],
    ['## Accumulated Context\n### Previous\n## Position\nStatus: Busy\n', ['Previous']],
  ] as const)
    assert.deepEqual(archivable(text), titles, text);
});
