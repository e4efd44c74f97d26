import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { generatedPages } from '../scripts/generated-pages';
import { checkout } from './support/scratch';

const read = (path: string) => readFileSync(join(checkout, path), 'utf8');
const pages = readdirSync(join(checkout, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

test('the generated pages are up to date', () => {
  for (const [path, text] of Object.entries(generatedPages()))
    assert.ok(read(path) === text, `${path} is stale. Run "npm run docs".`);
});

test('the README lists every page, and every link between pages leads somewhere', () => {
  assert.deepEqual(
    pages.filter((page) => !read('README.md').includes(`](${page})`)),
    [],
  );
  for (const page of ['README.md', ...pages]) {
    for (const [, target] of read(page).matchAll(/\]\(([\w./-]+\.md)[#)]/g)) {
      assert.ok(existsSync(join(checkout, dirname(page), target)), `${page} links to ${target}`);
    }
  }
});

test('the architecture page names every layer, and exactly the steps of next-action', () => {
  const page = read('docs/architecture.md');
  const foldersIn = (path: string) =>
    readdirSync(join(checkout, 'src', path), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== 'features')
      .map(({ name }) => `${path}${name}/`);
  for (const folder of [...foldersIn(''), ...foldersIn('features/')])
    assert.ok(page.includes(`\`${folder}\``), folder);

  const next = 'src/features/lifecycle/next';
  const source = readdirSync(join(checkout, next))
    .filter((name) => !name.endsWith('verbs.ts'))
    .map((name) => read(`${next}/${name}`))
    .join('');
  const found = (text: string, pattern: RegExp) =>
    new Set([...text.matchAll(pattern)].map(([, name]) => name));
  const tables = page.slice(page.indexOf('## The engine drives'), page.indexOf('## Prompts'));
  assert.deepEqual(found(tables, /^\| `(\w+)` \|/gm), found(source, /\bname: '(\w+)'/g));
});
