import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject } from '../../support/project';

const SCHEMA = `fields:
  title:
    type: string
    required: true
    max_length: 10
  status:
    type: enum
    values: [draft, accepted]
  id:
    pattern: '^ADR-\\d{4}$'
  tags: array
  reviewed: boolean
`;
const listed = ({ violations }) =>
  violations.map(({ file, line, code, match }) => `${file}:${line} ${code ?? match}`);

test('frontmatter is held to the schema, with the line of each field', async () => {
  const project = emptyProject({
    'schema.yml': SCHEMA,
    'docs/good.md':
      '\uFEFF---\r\ntitle: Rye\r\nstatus: draft\r\nid: ADR-0001\r\ntags: [a]\r\nreviewed: true\r\n---\r\n',
    'docs/bad.md': '---\nstatus: done\nid: 7\ntags: bread\ntitel: Rye\n---\n',
    'docs/long.md': '---\ntitle: A very long title\n---\n',
    'docs/none.md': '# Rye\n',
    'docs/open.md': '---\ntitle: Rye\n',
    'docs/old/latin.md': Buffer.from([0xe9]),
  });

  const answer = await project.fail('doc-lint docs --schema schema.yml');

  assert.deepEqual(listed(answer), [
    'docs/bad.md:1 required-missing',
    'docs/bad.md:2 enum-violation',
    'docs/bad.md:3 pattern-mismatch',
    'docs/bad.md:4 type-mismatch',
    'docs/bad.md:5 unknown-field',
    'docs/long.md:2 too-long',
    'docs/none.md:1 frontmatter-missing',
    'docs/old/latin.md:1 file-unreadable',
    'docs/open.md:1 frontmatter-malformed',
  ]);
  assert.deepEqual([answer.file_count, answer.error_count, answer.warning_count], [6, 8, 1]);
  assert.equal(
    (await project.run('doc-lint docs --schema schema.yml --exclude old "**/bad.md" "*on*.md" open.md'))
      .file_count,
    1,
  );
});

test('an unknown field fails only with --strict', async () => {
  const project = emptyProject({ 'p/a.md': '---\ndescription: Bake\ncolour: brown\n---\n' });

  assert.match(await project.run('doc-lint p --format human'), /^pass: 0 errors, 1 warning/);
  await project.fail('doc-lint p --strict');
});

test('a bad schema is described line by line, and exits 2', async () => {
  const project = emptyProject({
    'a.md': '',
    'good.json': '{ "fields": { "title": { "type": "string" } } }',
    'bad.yml':
      "fields:\n  a:\n    type: text\n  b:\n    type: enum\n  c:\n    pattern: '('\n    requird: true\n",
  });

  assert.deepEqual(
    (await project.run('doc-lint schema-check bad.yml')).errors.map(({ line }) => line),
    [3, 4, 7, 8],
  );
  assert.equal((await project.run('doc-lint schema-check good.json')).ok, true);
  for (const schema of ['bad.yml', 'absent.yml', 'a.md'])
    assert.equal((await project.call(`doc-lint . --schema ${schema}`)).exitCode, 2);
});

test('counts finds tallies in prose, but not limits, examples or history', async () => {
  const project = emptyProject({
    'docs/a.md':
      'It has 1,204 tests and 12 slash commands.\nUp to 3 agents run. `4 tests`. Node 20.1 modules.\n```\n9 tests\n```\n',
    'docs/CHANGELOG.md': 'Added 5 tests.\n',
  });

  assert.deepEqual(listed(await project.fail('doc-lint counts docs --gate')), [
    'docs/a.md:1 1,204 tests',
    'docs/a.md:1 12 slash commands',
  ]);
});

test('flags finds calls that would not parse, and leaves placeholders and other programs alone', async () => {
  const lines = [
    'Run `pan-tools phase gate N --frsh`, `pan-tools phase gate N [--fresh]` or `pan-tools <verb> --any`.',
    '`pan-tools phase` and `pan-tools state patch --Any-field x` are fine, `pan-tools phase finish 2` is not.',
    '```sh',
    'node .claude/pan-wizard-core/bin/pan-tools.cjs links validate \\',
    '  --strictly | jq --raw-output .ok',
    'pan-tools commit "use --force" # see --other',
    '```',
  ];
  const project = emptyProject({ 'docs/a.md': lines.join('\n') });

  assert.deepEqual(listed(await project.run('doc-lint flags')), [
    'docs/a.md:1 --frsh',
    'docs/a.md:2 phase finish',
    'docs/a.md:4 --strictly',
  ]);
});
