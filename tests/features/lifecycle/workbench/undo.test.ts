import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { treeFiles } from '../../../support/trees';

const WRITES = [
  'state update Status Paused',
  'state advance-plan',
  'state add-decision --summary Gas',
  'state record-metric --phase 1 --plan 1 --duration 3min',
  'state record-session',
  'state section Vans --create --text Two',
  'state quick-task --description Bell',
  'state compact --apply',
  'state init --force',
  'config-set workflow.research true',
  'frontmatter set .planning/PROJECT.md --field owner --value shop',
  'todo add Sweep',
  'todo complete door.md',
  'scaffold context --phase 2',
  'scaffold phase-dir --phase 2',
  'template fill summary --phase 1',
];

test("in a GSD tree saved on Windows, undo gives back each write's every byte", async () => {
  const files = treeFiles({ phases: [{ name: 'Dough', plans: 2 }, 'Oven'], upperCase: true });
  files['STATE.md'] += '\n## Session 2020-01-01\n\nLong ago.\n';
  files['todos/pending/door.md'] = '# Oil the door\n';
  const project = projectOf(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, `\uFEFF${withCrlf(text)}`])),
  );
  const before = project.snapshot();
  for (const line of WRITES) {
    await project.run(line);
    assert.notDeepEqual(project.snapshot(), before, `${line} changed nothing`);
    assert.doesNotMatch(project.read('STATE.md'), /(?<!\r)\n/, `${line} mixed line endings`);
    await project.run('undo');
    assert.deepEqual(project.snapshot(), before, line);
  }
});
