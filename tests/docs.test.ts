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

/** As GitHub makes them from the headings. */
const anchorsOf = (path: string) =>
  read(path)
    .match(/(?<=^#+ ).*/gm)
    .map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test('the generated pages are up to date', () => {
  for (const [path, text] of Object.entries(generatedPages()))
    assert.ok(read(path) === text, `${path} is stale. Run "npm run docs".`);
});

test('the README lists every page, and every link leads to a file and a heading that are there', () => {
  assert.deepEqual(
    pages.filter((page) => !read('README.md').includes(`](${page})`)),
    [],
  );
  for (const page of ['README.md', ...pages]) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?=[\w.#])([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(checkout, target)), `${page} links to ${file}`);
      assert.ok(!anchor || anchorsOf(target).includes(anchor), `${page} links to ${file}#${anchor}`);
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
