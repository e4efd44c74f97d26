import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../support/project';
import { planText, summaryText } from '../../support/trees';

const PRICING =
  "# Pricing\n\nBread is sold by the loaf.\n\n## A dozen's discount\n\nTwelve cost less.\n\n## Tax\n\nNone.\n";
const DECISION = '---\nrequire-code-mention: true\n---\n\n# Round down\n';
const DOCS = { 'docs/pricing.md': PRICING, 'docs/decisions/ADR-0007-round-down.md': '# Round down\n' };

async function found(project, flags = '') {
  const { json, exitCode } = await project.call(`links validate ${flags}`);
  assert.equal(exitCode, json.ok ? 0 : 1);
  return json.findings.map(({ code, source, source_line }) => `${code} ${source}:${source_line}`);
}

test('each kind of broken link has its code, file and line, however the file was saved', async () => {
  for (const saved of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const files = {
      ...DOCS,
      'notes/menu.md': '# Menu\n[[docs/gone.md]]\n[[ADR-0008]]\n[[docs/pricing.md#taxx]]\n',
      'notes/wanted.md': DECISION,
      'notes/once.md': DECISION,
      'notes/keys.md': planText({
        mustHaves: "  key_links:\n    - from: app/gone.js\n      to: app/a.py\n      pattern: 'price('\n",
      }),
      'app/a.py': '# @pan: notes/once.md\n# @pan: ADR-0009\n# @pan: ADR-0007#why\n# @pan:\n',
    };
    const project = emptyProject(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, saved(text)])),
    );

    assert.deepEqual((await found(project)).sort(), [
      'A-001 app/a.py:2',
      'A-002 app/a.py:3',
      'A-004 app/a.py:4',
      'B-001 notes/wanted.md:2',
      'B-002 notes/once.md:2',
      'F-001 notes/menu.md:2',
      'F-001 notes/menu.md:3',
      'F-002 notes/menu.md:4',
      'F-003 notes/keys.md:13',
      'F-004 notes/keys.md:13',
    ]);
    assert.match(
      (await project.call('links validate --raw')).stdout,
      /^fail: 5 errors, 5 warnings\n[^]*Did you mean tax\?/,
    );
  }
});

test('links resolve by number, from the root or the file, and to a section under any usual slug', async () => {
  const links = [
    'ADR-7',
    'docs/pricing',
    'pricing.md#tax',
    "docs/pricing.md#A dozen's discount",
    'pricing.md#a-dozens-discount|the discount',
    '#older-style',
  ];
  const project = emptyProject({
    ...DOCS,
    'docs/menu.md': `Older style\n===\n\n${links.map((id) => `[[${id}]]`).join(' ')}\n`,
    'db/up.sql': '-- @pan: ADR-0007, docs/pricing.md#tax\n',
    'web/a.css': '/* @pan: docs/pricing.md */\n',
    'web/a.ts': '/**\n * @pan: ADR-0007 because of rounding, mostly\n */\n',
    'README.md': '<!-- @pan: ADR-0007 -->\n',
  });

  const { summary, findings } = await project.run('links validate --strict');

  assert.deepEqual(findings, []);
  assert.deepEqual([summary.forward_links_found, summary.anchors_found], [6, 5]);
});

test('examples, strings, other uses of double brackets and what is not ours are no links', async () => {
  const project = emptyProject({
    '.gitignore': 'built/\n',
    'a.md':
      '`[[no.md]]` [[Wiki Page]] [[1, 2]] [[ -f x ]] [[bin]] \\[[no.md]] <!-- [[no.md]] -->\n# @pan: no.md\n```\n[[no.md]]\n<!-- @pan: no.md -->\n```\n',
    'a.js': "const sample = '// @pan: no.md';\nconst more = `\n// @pan: no.md\n`;\n",
    'built/a.md': '[[no.md]]\n',
    'node_modules/x/a.md': '[[no.md]]\n',
  }).commitAll();

  assert.deepEqual(await found(project), []);
  assert.deepEqual(await found(project, '--doc-root built'), ['F-001 built/a.md:1']);
  assert.equal((await project.fail('links validate --doc-root nowhere')).error, 'path_not_found');
});

test('a link cannot lead out of the project', async () => {
  const project = emptyProject({ 'a.md': '[[secret.md]] [[../home/x.md]]\n' });
  symlinkSync(join(project.home, '.gitconfig'), join(project.dir, 'secret.md'));

  assert.deepEqual(await found(project), ['F-001 a.md:1', 'F-001 a.md:1']);
  assert.doesNotMatch(await project.run('links expand a.md'), /example\.invalid/);
});

test('--strict fails on warnings, but not on a document that one file anchors', async () => {
  const project = emptyProject({ 'a.md': DECISION, 'a.go': '// @pan: a.md\n' });
  await project.run('links validate --strict');

  project.writeFile('b.go', '// @pan:\n');

  await project.run('links validate');
  await project.fail('links validate --strict');
});

test("a plan's key links are held against the files only once it has been carried out", async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  project.write(
    'phases/01-dough/01-01-plan.md',
    planText({ mustHaves: '  key_links:\n    - from: src/a.js\n      to: the oven\n' }),
  );
  assert.deepEqual(await found(project), []);

  project.write('phases/01-dough/01-01-summary.md', summaryText());

  assert.deepEqual(await found(project), ['F-003 .planning/phases/01-dough/01-01-plan.md:13']);
});

test('refs lists what leads to a document under any of its ids, and to one that is gone', async () => {
  const project = emptyProject({
    ...DOCS,
    'a.md': '[[ADR-0007]]\n[[docs/pricing.md#tax]]\n[[docs/pricing.md]]\n[[docs/gone.md]]\n',
    'a.rs': '//! @pan: docs/decisions/ADR-0007-round-down.md\n',
  });
  const places = async (id) =>
    (await project.run(['links', 'refs', id])).references.map(
      ({ source, source_line }) => `${source}:${source_line}`,
    );

  assert.deepEqual(await places('ADR-0007'), ['a.md:1', 'a.rs:1']);
  assert.deepEqual(await places('docs/pricing.md'), ['a.md:2', 'a.md:3']);
  assert.deepEqual(await places('docs/pricing.md#Tax'), ['a.md:2']);
  assert.deepEqual(await places('docs/gone.md'), ['a.md:4']);
});

test('expand prints each target once, and names what did not fit or leads nowhere', async () => {
  const project = emptyProject({
    ...DOCS,
    'docs/long.md': 'flour '.repeat(500),
    'a.js': '// @pan: docs/pricing.md#tax, docs/long.md, docs/pricing.md#Tax, ADR-0001\n',
  });

  assert.equal(
    await project.run('links expand a.js --budget 100'),
    '<!-- docs/pricing.md#tax -->\n## Tax\n\nNone.\n\nLeft out, over the budget: docs/long.md (756 tokens)\nLeads nowhere: ADR-0001',
  );
});

test('health reports broken links as a warning, and only when asked', async () => {
  const project = projectWith();
  project.writeFile('README.md', '[[docs/gone.md]]\n');

  const { status, warnings, link_graph } = await project.run('validate health --links');

  assert.deepEqual(
    [status, warnings.map(({ code }) => code), link_graph.errors],
    ['degraded', ['LINKS_ERR'], 1],
  );
  assert.equal((await project.run('validate health')).status, 'healthy');
});
