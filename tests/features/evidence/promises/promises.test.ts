import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportChecker } from '../../../../src/features/evidence/promises/exports';
import { projectWith } from '../../../support/project';
import { planText } from '../../../support/trees';

const EXPORTED = {
  js: [
    'module.exports = { a, bake };',
    'module.exports = {\n  // the oven\n  "bake": run,\n};',
    'module.exports = { async bake(n) { return { n }; } };',
    'exports.bake = run;',
    "module.exports['bake'] = run;",
    'module.exports = {};\nmodule.exports.bake = run;',
    'module.exports = bake;',
    'const api = { bake };\nmodule.exports = api;',
    'Object.assign(module.exports, { bake });',
    'module.exports = Object.freeze({ bake });',
    "module.exports = { ...require('./oven.js') };",
    'exports = module.exports = {};\nexports.bake = run;',
    'export async function bake() {}',
    'export const a = 1, bake = 2;',
    'export const { a, b: bake } = tools;',
    'export { run as bake };',
    'export default function bake() {}',
    'export type { bake } from "./types";',
    "export * from './oven';",
    'export interface bake {}',
  ],
  py: ['def bake():\n    pass', 'bake: int = 1', 'from .oven import (\n    a,\n    bake,\n)'],
  rs: ['pub async fn bake() {}', 'pub use oven::{a, bake};'],
  java: ['public class Oven { public static int bake() { return 1; } }'],
};
const NOT_EXPORTED = {
  js: [
    'function bake() {}\nmodule.exports = { a };',
    'module.exports = { a /* , bake */ };',
    '// exports.bake = run;',
    'const s = "exports.bake = run";',
    'module.exports = { bakeAll };',
    'module.exports = { run: bake };',
    'module.exports = { bake: undefined };',
    'module.exports = { inner: { bake } };',
    'exports.bake = run;\nmodule.exports = { a };',
    'module.exports = { a };\nexports.bake = run;',
    'exports = { bake };',
    'export { bake as run };',
    "import { bake } from './oven';\nexport const a = bake;",
    "export * from './missing';",
  ],
  py: ['def outer():\n    def bake():\n        pass', '# def bake():', 'from oven import bake as run'],
  rs: ['fn bake() {}'],
  go: ['func bake() {}'],
  java: ['public class Oven { private int bake() { return 1; } }'],
};

for (const [samples, expected] of [
  [EXPORTED, true],
  [NOT_EXPORTED, false],
] as const) {
  for (const [extension, sources] of Object.entries(samples)) {
    for (const source of sources) {
      test(`bake is ${expected ? '' : 'not '}exported by ${source.replace(/\s+/g, ' ')}`, () => {
        const files = { [`src/a.${extension}`]: source, 'src/oven.js': 'exports.bake = 1;' };
        assert.equal(exportChecker(`src/a.${extension}`, (path) => files[path])('bake()'), expected);
      });
    }
  }
}

test("Go exports a capitalised name at the top level, and not a struct's field", () => {
  const exports = exportChecker(
    'a.go',
    () => 'const (\n\tMax = 1\n)\ntype Oven struct {\n\tHeat int\n}\nfunc (o *Oven) Bake() {}',
  );
  assert.deepEqual(['Max', 'Oven', 'Bake', 'Heat'].map(exports), [true, true, true, false]);
});

const PLAN = '.planning/phases/01-dough/01-01-plan.md';

function promising(mustHaves: string, files: Record<string, string>) {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1, verified: 'passed' }] });
  for (const [path, text] of Object.entries({ [PLAN]: planText({ mustHaves }), ...files }))
    project.writeFile(path, text);
  return project;
}

test('an artifact is held to its length, its text and its exports', async () => {
  const entries = [
    'path: src/a.js\n      min_lines: 2\n      contains: knead\n      exports: [bake]',
    'path: src/empty.js',
    'path: src/gone.js',
    'path: ../outside.js',
    'path: db/*.sql\n      contains: orders',
    'path: src/',
  ];
  const project = promising(`  artifacts:\n${entries.map((entry) => `    - ${entry}\n`).join('')}`, {
    'src/a.js': '\uFEFFfunction bake() {} // knead\r\n',
    'src/empty.js': '\n',
    'db/1.sql': 'users',
    'db/2.sql': 'orders',
    '../outside.js': 'x',
  });
  const { artifacts, passed, all_passed } = await project.run(['verify', 'artifacts', PLAN]);
  assert.deepEqual(
    artifacts.map(({ issues }) => issues),
    [
      ['Only 1 line, need 2', 'Only in a comment: knead', 'Missing export: bake'],
      ['File is empty'],
      ['File not found'],
      ['File not found'],
      [],
      [],
    ],
  );
  assert.deepEqual([passed, all_passed], [2, false]);
  const { exitCode, json } = await project.call('verify reconcile 1');
  assert.deepEqual([exitCode, json.reconciled, json.contradictions.length], [1, false, 4]);
});

test('a plan without artifacts gets an error key and exit 0', async () => {
  assert.match((await promising('', {}).run(['verify', 'artifacts', PLAN])).error, /No must_haves.artifacts/);
});

for (const [source, pattern, verified] of [
  ['oven.bake(1);', 'oven\\.bake\\(', true],
  ['// oven.bake(1);', 'oven\\.bake\\(', false],
  ["log('oven.bake(1)');", 'oven\\.bake\\(', false],
  ["fetch('/api/oven');", 'fetch.*api/oven', true],
  ['bake(1);', 'bake(', true],
  ['wait();', 'function bake', false],
  ["require('./oven');", 'function bake', true],
  ["import './oven.js';", '', true],
  ['const oven = 1;', '', false],
] as const) {
  test(`"${source}" ${verified ? 'is' : 'is not'} a link with the pattern "${pattern}"`, async () => {
    const link = `  key_links:\n    - from: src/a.js\n      to: src/oven.js\n${pattern && `      pattern: '${pattern}'\n`}`;
    const project = promising(link, { 'src/a.js': source, 'src/oven.js': 'function bake() {}' });
    assert.equal((await project.run(['verify', 'key-links', PLAN])).all_verified, verified);
  });
}

test('a link between things that are no files is listed as not checked', async () => {
  const project = promising('  key_links:\n    - from: The order form\n      to: the oven\n', {});
  const { reconciled, not_checked } = await project.run('verify reconcile 1');
  assert.deepEqual([reconciled, not_checked.length], [true, 1]);
});

test('a folder keeps a promise only if a file in it does', async () => {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1 }] });
  const plan = 'phases/01-dough/01-01-plan.md';
  const mustHaves = `  artifacts:
    - { path: src/, min_lines: 2, contains: [flour, oven.js], exports: [bake, knead] }
    - { path: src, min_lines: 3, contains: yeast, exports: [slice] }
`;
  project.write(plan, planText({ mustHaves }));
  project.writeFile('src/oven.js', 'exports.bake = () => 1; // yeast\n');
  project.writeFile('src/mixer/dough.js', 'exports.knead = (flour) => flour;\n');

  const { artifacts } = await project.run(`verify artifacts .planning/${plan}`);

  assert.deepEqual(
    artifacts.map(({ issues }) => issues),
    [[], ['Only 2 lines, need 3', 'Missing pattern: yeast', 'Missing export: slice']],
  );
});
