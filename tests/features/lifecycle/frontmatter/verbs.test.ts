import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf } from '../../../support/project';
import { withCrlf } from '../../../support/properties';
import { planText } from '../../../support/trees';

const FILE = '.planning/note.md';
const withNote = (text: string) => projectOf({ 'note.md': text });

test('scalars are read as text, and a sample in the body is not frontmatter', async () => {
  const project = withNote(
    '---\nplan: 01\nmust_haves:\n  truths: [Warm]\n---\n\n---\n\nSay:\n\n---\nplan: 99\n---\n',
  );
  assert.deepEqual(await project.run(`frontmatter get ${FILE}`), {
    plan: '01',
    must_haves: { truths: ['Warm'] },
  });
  assert.equal(await project.run(`frontmatter get ${FILE} --field must_haves.truths --raw`), '["Warm"]');
  assert.equal((await project.fail(`frontmatter get ${FILE} --field wave`)).error, 'field_not_found');
});

test('setting and merging change their own values and no other byte', async () => {
  const text = `\uFEFF${withCrlf('---\n# agreed\nwave: 1 # early\npath: "C:\\\\rye"\nadded: [@mill/flour]\n---\nBody\n')}`;
  const project = withNote(text);
  await project.run(`frontmatter set ${FILE} --field wave --value 2`);
  await project.run(['frontmatter', 'merge', FILE, '--data', '{"wave": 3, "plan": "02"}']);
  assert.match(project.read('note.md'), /\r\nplan: "?02"?\r\n---/);
  assert.equal(project.read('note.md').replace(/plan: .*\r\n/, ''), text.replace('wave: 1', 'wave: 3'));
});

test('text with line breaks and a closing rule stays inside its value', async () => {
  const project = withNote('No frontmatter\n');
  const note = 'one\n---\nstatus: "done" # $&';
  await project.run(['frontmatter', 'set', FILE, '--field', 'note', '--value', note]);
  assert.deepEqual(await project.run(`frontmatter get ${FILE}`), { note });
});

test('an unclosed block, a missing file and a path outside the project are refused', async () => {
  const project = withNote('---\nwave: 1\n');
  const refusal = async (path: string) =>
    (await project.fail(`frontmatter set ${path} --field wave --value 2`)).error;
  assert.equal(await refusal(FILE), 'frontmatter_unclosed');
  assert.equal(await refusal('nothing.md'), 'file_not_found');
  assert.equal(await refusal('../note.md'), 'outside_project');
});

test('validation names the missing keys, and exits 1 only as a gate', async () => {
  const project = withNote(planText().replace('wave: 1\n', ''));
  const line = `frontmatter validate ${FILE} --schema plan`;
  assert.deepEqual((await project.run(line)).missing, ['wave']);
  assert.equal((await project.call(`${line} --gate`)).exitCode, 1);
});
