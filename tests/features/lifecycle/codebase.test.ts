import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cycles } from '../../../src/features/lifecycle/codebase/graph';
import { emptyProject } from '../../support/project';

const graphOf = async (files) => emptyProject(files).run('codebase analyze-imports --files');

test('ignored files are left out alike with git and without it', async () => {
  const kept = [
    'a.js',
    'sub/root-only.js',
    'gen/keep.gen.js',
    'cache.js',
    'sub/deep/local.js',
    'v3.js',
    'doc/x/y.js',
  ];
  const ignored = [
    'root-only.js',
    'b.gen.js',
    'sub/cache/c.js',
    'sub/local.js',
    'x/out/y/z.js',
    'v1.js',
    'doc/y.js',
    '#h.js',
  ];
  const project = emptyProject({
    '.gitignore':
      '\uFEFF# note\r\n/root-only.js\r\n*.gen.js\r\n!keep.gen.js\r\ncache/  \r\n**/out/**\r\nv[0-2].js\r\ndoc/*.js\r\n\\#h.js\r\n',
    'sub/.gitignore': '/local.js\n',
    ...Object.fromEntries(
      [...kept, ...ignored, 'node_modules/p/i.js', '.claude/hooks/h.js'].map((path) => [path, '1;\n']),
    ),
  });
  const listed = async () =>
    Object.keys((await project.run('codebase analyze-imports --files')).dependency_graph);

  assert.deepEqual(await listed(), kept.toSorted());
  project.commitAll();
  assert.deepEqual(await listed(), kept.toSorted());
  project.write('config.json', '{"search_gitignored": true}');
  assert.deepEqual(await listed(), [...kept, ...ignored].toSorted());
});

test('the primary language is the one with most code, and the size decides the mode', async () => {
  const project = emptyProject({
    'a.py': 'x'.repeat(400),
    'b.js': 'x'.repeat(40),
    'c.js': 'x'.repeat(40),
    'README.md': 'x'.repeat(400),
    'logo.png': 'x'.repeat(4000),
    'package-lock.json': 'x'.repeat(4000),
  });

  const { primary, secondary, file_count } = await project.run('codebase detect-languages');
  assert.deepEqual([primary, secondary, file_count], ['python', ['javascript'], 3]);
  const whole = await project.run('codebase estimate-size --threshold 200');
  assert.deepEqual([whole.total_tokens, whole.mode], [220, 'sharded']);
  const code = await project.run('codebase estimate-size --threshold 200 --no-docs');
  assert.deepEqual([code.total_tokens, code.mode], [120, 'single-shot']);
});

test('JavaScript imports are followed through aliases and indexes, but not out of comments, strings or types', async () => {
  const answer = await graphOf({
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } }, } // ours',
    'src/main.ts':
      "import {\n  a,\n} from './a.js';\nimport '@/lib';\nimport x from '@scope/pkg/deep';\n// import './c';\nconst s = \"require('./c')\";",
    'src/a.ts': "export * from './lib';\nimport type { M } from './main';",
    'src/lib/index.ts': "const a = await import('../a');",
    'src/c.ts': '',
  });

  assert.deepEqual(answer.dependency_graph['src/main.ts'], ['src/a.ts', 'src/lib/index.ts']);
  assert.deepEqual(answer.circular_deps, [['src/a.ts', 'src/lib/index.ts', 'src/a.ts']]);
  assert.deepEqual([answer.entry_points, answer.packages], [['src/main.ts'], { '@scope/pkg': 1 }]);
});

test("other languages' imports name the right files", async () => {
  const { dependency_graph: graph, not_traced } = await graphOf({
    'src/app/__init__.py': '',
    'src/app/json.py': '',
    'src/app/db.py': '',
    'src/app/web.py': '',
    'src/app/main.py':
      'import json, os\nfrom . import db\ndef f():\n    from app.web import (serve,\n stop)\n',
    'go.mod': 'module example.com/shop\n',
    'main.go': 'package main\nimport (\n\t"fmt"\n\t"example.com/shop/till"\n)\n',
    'till/till.go': 'package till\n',
    'crate/src/main.rs': 'use crate::{oven::Heat, shelf};\n',
    'crate/src/oven.rs': '',
    'crate/src/shelf/mod.rs': '',
    'j/com/shop/Main.java': 'import static com.shop.Till.open;\n',
    'j/com/shop/Till.java': '',
    'c/main.c': '#include <stdio.h>\n#include "oven.h"\n',
    'c/oven.h': '',
    'lib/shop.rb': "require_relative 'till'\n",
    'lib/till.rb': '',
    'Shop.cs': '',
  });

  assert.deepEqual(Object.fromEntries(Object.entries(graph).filter(([, imports]) => imports.length > 0)), {
    'c/main.c': ['c/oven.h'],
    'crate/src/main.rs': ['crate/src/oven.rs', 'crate/src/shelf/mod.rs'],
    'j/com/shop/Main.java': ['j/com/shop/Till.java'],
    'lib/shop.rb': ['lib/till.rb'],
    'main.go': ['till/till.go'],
    'src/app/main.py': ['src/app/db.py', 'src/app/web.py'],
  });
  assert.deepEqual(not_traced, ['csharp']);
});

test('a cycle deeper than the call stack is found', () => {
  const size = 30_000;
  const ring = new Map(Array.from({ length: size }, (_, index) => [`f${index}`, [`f${(index + 1) % size}`]]));
  assert.deepEqual(
    cycles(ring).map(({ length }) => length),
    [size + 1],
  );
});

test('each lost mark names its place, and a project without code gets no score', async () => {
  const project = emptyProject({
    'src/oven-door.js':
      'try { open(); } catch { /* it is open already */ }\n// eval(x)\nconst s = "catch {}";\n',
    'src/oven-light.js': '\ntry { eval(input); } catch (error) {}\n',
    'src/ovenFan.js': '',
  });

  const { categories } = await project.run('codebase best-practices');
  const examples = (name) => categories[name].checks.flatMap((check) => check.examples);
  assert.deepEqual(['error_handling', 'security', 'naming'].map(examples), [
    ['src/oven-light.js:2'],
    ['src/oven-light.js:2'],
    ['src/ovenFan.js'],
  ]);
  assert.equal(categories.testing.score, 0);
  assert.equal((await emptyProject().run('codebase best-practices')).score, null);
});
