import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../support/project';

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');
const COPIED = lines(7, (n) => `  total += weigh(loaf.part${n}, scale.setting${n});`);

const BLOATED = {
  'src/oven.js': `import { heat, cool } from './heat';
import path from 'path';
function size() { try { return 4; } catch (error) { return 0; } }
function warm() {
  try { heat(); } catch (error) { throw error; }
}
function wide(a, b, c, d, e, f) {
  if (a) { for (const x of b) { if (x) { while (c) { if (d) { e(86400); } } } } }
  f(86400);
  return a > 86400;
}
function createOven() { return new Oven(); }
export const oven = createOven();
export function forgotten() {
${COPIED}
}`,
  'src/shelf.js': `import { oven } from './oven';\nfunction long() {\n${COPIED}\n${lines(45, (n) => `  oven.step${n}();`)}\n}`,
  'bake.py':
    'import os, sys\nfrom json import loads as read\n\ndef bake():\n    try:\n        sys.exit()\n    except OSError:\n        raise\n',
};

test('each pattern is found where it is, whatever the line endings', async () => {
  for (const ending of ['\n', '\r\n']) {
    const files = Object.entries(BLOATED).map(([path, text]) => [path, text.replaceAll('\n', ending)]);
    const { findings, by_tier } = await emptyProject(Object.fromEntries(files)).run('distill scan');
    assert.deepEqual(
      findings.map(
        ({ file, line, pattern, subject }) => `${file}:${line} ${pattern} ${subject.replace(/-.*/, '')}`,
      ),
      [
        'bake.py:1 unused_import os',
        'bake.py:2 unused_import read',
        'bake.py:5 phantom_try_catch bake',
        'src/oven.js:1 unused_import cool',
        'src/oven.js:2 unused_import path',
        'src/oven.js:3 phantom_try_catch size',
        'src/oven.js:5 phantom_try_catch warm',
        'src/oven.js:7 wide_params wide',
        'src/oven.js:8 magic_number 86400',
        'src/oven.js:8 deep_nesting wide',
        'src/oven.js:12 single_instance_factory createOven',
        'src/oven.js:14 unreferenced_export forgotten',
        'src/shelf.js:2 long_function long',
        'src/shelf.js:3 repeated_block block',
      ],
    );
    assert.deepEqual(by_tier, { safe: 7, review_required: 6, risky: 1 });
  }
});

test('code that only looks like bloat is left alone', async () => {
  const project = emptyProject({
    'package.json': '{"main": "lib/entry.js"}',
    'lib/entry.js': 'export function forUsers() {}',
    'lib/view.jsx': `import React from 'react';
import './style.css';
import { name } from './name';
const LIMIT_MS = 86400;
// import gone from 'gone';
const title = \`Hello \${name}\`;
try { settings.flag; } catch (error) { report(error); }
try { open(); } catch (error) { throw error; } finally { close(); }
export const View = () => <b>{title}</b>;`,
    'test/view.test.js': "import { View, unused } from '../lib/view';",
    'lib/pair.ts': 'function pair(a: Map<A, Map<B, C>>, b: Row<A, B, C>, c: () => D) { use(a, b, c); }',
    'pkg/__init__.py': 'from .oven import bake\n',
    'lib/made.js': "// @generated\nimport unused from 'x';",
  });
  assert.deepEqual((await project.run('distill scan')).findings, []);
});

test('the budget weighs what could be cut, in the files asked about', async () => {
  const project = emptyProject({ 'old/a.js': "import a from 'x';\n" }).commitAll();
  project.writeFile('new/b.js', "import b from 'x';\nimport c from 'y';\nimport d from 'z';\nrun();\n");

  const { bloat_budget } = await project.run('distill analyze --since HEAD');

  assert.deepEqual(bloat_budget, {
    touched_loc: 4,
    essential_loc: 1,
    ratio: 4,
    threshold: 2,
    over_budget: true,
  });
  assert.equal((await project.call('distill analyze new --gate')).exitCode, 1);
  assert.match(await project.run('distill analyze new --touched-loc 30 --gate --raw'), /: 1.11, within/);
  assert.equal((await project.fail('distill scan nwe')).error, 'path_not_found');
});

test('bloat that was removed and comes back is a regression, and is done first', async () => {
  const project = projectWith();
  project.write('memory/distill-patterns.md', '# Older notes\r\nkept as they are');
  const bloated = "import crust from 'x';\nbake();\n";
  project.writeFile('a.js', bloated);
  assert.deepEqual((await project.run('distill report')).regressed, []);
  project.writeFile('a.js', 'bake();\n');
  assert.match(await project.run('distill report --raw'), /1 resolved/);

  project.writeFile('a.js', `\n\n${bloated}`);

  assert.match(await project.run('distill analyze --raw'), /Came back: a.js:3: crust/);
  assert.equal((await project.run('focus scan --category distill')).items[0].priority, 'P2');
  assert.match(
    project.read('memory/distill-patterns.md'),
    /^# Older notes\r\nkept as they are\r\n- .*seen.*\r\n- .*resolved/,
  );
});
