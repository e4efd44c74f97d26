import assert from 'node:assert/strict';
import { test } from 'node:test';
import { foreignTree } from '../../src/planning/foreign-tree';
import { projectOf } from '../support/project';

const found = (files) => foreignTree(projectOf(files).tree());
const GSD_FOLDERS = { 'seeds/rye.md': '', 'threads/oven.md': '' };

test('each of the signs of GSD gives the tree to it', () => {
  const signs = [
    [{ 'HANDOFF.json': '{}' }, ['HANDOFF.json']],
    [{ '.gsd-allow-shrink': '' }, ['.gsd-allow-shrink']],
    [GSD_FOLDERS, ['seeds/', 'threads/']],
    [{ 'config.json': '{"workflow.research": true}' }, ['the config key "workflow.research"']],
  ];
  for (const [files, markers] of signs)
    assert.deepEqual(found(files), { tool: 'gsd-core', coexists: false, markers });
});

test('planning-with-files shares a tree', () => {
  const signs = [
    [{ '.active_plan': '' }, ['.active_plan']],
    [{ 'ledger-main.jsonl': '' }, ['ledger-main.jsonl']],
    [{ '2027-01-05-rye/task_plan.md': '' }, ['2027-01-05-rye/']],
    [{ '2027-01-05-rye/notes.md': '', 'sessions/a': '' }, ['2027-01-05-rye/', 'sessions/']],
  ];
  for (const [files, markers] of signs)
    assert.deepEqual(found(files), { tool: 'planning-with-files', coexists: true, markers });
});

test('what a user of PAN could have made is no sign of another tool', () => {
  const trees = [
    { 'STATE.md': '# State\n', 'ROADMAP.md': '# Roadmap\n' },
    { 'seeds/rye.md': '', 'sessions/a': '' },
    { 'config.json': '{"x-team.name": "bakers"}' },
    { ...GSD_FOLDERS, 'state.md': '---\npan_state_version: 1.0\n---\n' },
  ];
  for (const files of trees) assert.equal(found(files), undefined);
});

test('damaged files do not stop the question from being answered', () => {
  const damaged = { ...GSD_FOLDERS, 'config.json': '{"a" 1}', 'state.md': Buffer.from([0xff]) };
  assert.equal(found(damaged).tool, 'gsd-core');
});
