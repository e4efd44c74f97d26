import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  moveRequirement,
  newRequirementEdit,
  releaseRowEdits,
  requirementCriteriaEdit,
  requirementParts,
  statementEdit,
} from '../../src/planning/requirement-lines';
import { completionEdits, parseRequirements } from '../../src/planning/requirements';
import { traceEdits } from '../../src/planning/requirements-edit';
import { applyEdits } from '../../src/text/edits';
import { scanMarkdown } from '../../src/text/markdown';

const read = (text: string) => parseRequirements({ ...scanMarkdown(text), path: 'requirements.md' });
const TABLE = '\n| Requirement | Phase | Status |\n|---|---|---|\n';

function edited(text: string, editsOf) {
  const document = read(text);
  return applyEdits(text, [editsOf(document, document.byKey.get('A-1'))].flat());
}

test('a line with a box defines a requirement, and one with no box and no phase is deferred', () => {
  const { byKey } = read(
    `- A-1: talk\n- [x] A-1: Mix\n- [ ] A-1: again\n- A-2: Later\n- A-2: talk\n- A-3: Now\n- [ ] A-4: Cut\n${TABLE}` +
      '| A-3 | Phase 1 | Complete |\n| A-4 | 1 | Dropped |\n| A-5 | - | Pending |\n\n| Requirement | Owner |\n|-|-|\n| A-6 | 1 |\n',
  );
  assert.deepEqual(
    [...byKey.values()].map(({ text, complete, deferred }) => [text, complete, deferred]),
    [
      ['Mix', true, false],
      ['Later', false, true],
      ['Now', true, false],
      ['Cut', false, true],
      ['', false, false],
    ],
  );
});

test("a requirement's statement and its criteria are read and changed apart", () => {
  const [statement, criteria] = ['- [ ] **A-1**: Mix\n  well', '\n    - Fast\n      enough\n    - Even'];
  const text = `${statement}${criteria}\n- [ ] **A-2**: Bake\n`;
  const document = read(text);
  const changed = (edit, ...given) => edited(text, (own, { item }) => edit(own, item, ...given));

  assert.deepEqual(requirementParts(document, document.byKey.get('A-1')), {
    statement: 'Mix well',
    criteria: ['Fast enough', 'Even'],
  });
  assert.equal(changed(statementEdit, 'Stir'), text.replace('Mix\n  well', 'Stir'));
  assert.equal(changed(requirementCriteriaEdit, ['New'], 'replace'), text.replace(criteria, '\n    - New'));
  assert.equal(changed(requirementCriteriaEdit, ['New'], 'append'), text.replace('Even', 'Even\n    - New'));
});

test('a new requirement follows the last of its prefix in its own list, or opens that list', () => {
  for (const [horizon, text, line] of [
    ['now', '* [ ] A-1 - Mix\n  well\n@* [ ] B-1 - Cut\n\n## Future\n\n- A-2: Far\n', '* [ ] A-3 - New\n'],
    ['later', '- A-1: talk\n\n## Future\n\n- B-2: Far\n@\n## Notes\n\n- A-2: talk\n', '- A-3: New\n'],
    [
      'later',
      '## v2 Requirements\n\n- [ ] A-1: Mix\n\n@## Traceability\n',
      '## Future Requirements\n\n- A-3: New\n\n',
    ],
    ['later', '# Future\n\n## Later\n@\n## Notes\n', '\n- **A-3**: New\n'],
    [
      'now',
      '# Requirements\n\n## Future Requirements\n\n## v1 Requirements\n@\n## Notes\n',
      '\n- [ ] **A-3**: New\n',
    ],
    ['now', '# R\n\n@## Future\n', '## Requirements\n\n- [ ] **A-3**: New\n\n'],
  ] as const)
    assert.equal(
      edited(text.replace('@', ''), (document) => newRequirementEdit(document, horizon, 'A-3', 'New', [])),
      text.replace('@', line),
    );
});

test('a requirement moves with its criteria, and leaves one blank line where it stood alone', () => {
  const moved = (text: string) => {
    const document = read(text);
    const { removal, placement } = moveRequirement(document, document.byKey.get('A-1'), 'later');
    return edited(applyEdits(text, removal), placement);
  };
  const [line, later] = ['- [ ] A-1: Mix\n  - Fast\n', '\n- A-1: Mix\n  - Fast\n'];

  assert.equal(moved(`## Now\n\n${line}\n## Later\n`), `## Now\n\n## Later\n${later}`);
  assert.equal(moved(`## Now\n${line}\n## Later\n`), `## Now\n\n## Later\n${later}`);
});

test("a row that several requirements share is never given one's status", () => {
  const text = `- [ ] A-1: Mix\n${TABLE}| A-1 | Phase 1 | Pending |\n| A-1, A-2 | Phase 2 | Pending |\n`;

  assert.equal(
    edited(text, (_, own) => completionEdits(own)),
    text.replace('[ ]', '[x]').replace('Pending', 'Complete'),
  );
  assert.equal(
    edited(text, (_, own) => releaseRowEdits(own, 'Deferred')),
    text.replace('Phase 1 | Pending', '- | Deferred').replace('A-1, ', ''),
  );
});

test("a requirement is traced in its own row, or a new one in the table's order of columns", () => {
  const table = '| Phase | Id | Note |\n|---|---|---|\n| Phase 1 | A-1 | x |\n';
  const assignments = ['A-1', 'A-2'].map((id) => ({ id, phase: '2' }));

  assert.equal(
    edited(table, (document) => traceEdits(document, assignments)),
    `${table.replace('Phase 1', 'Phase 2')}| Phase 2 | A-2 | - |\n`,
  );
});
