// Each real runner on a tiny project: one test passes, one is skipped, and one fails until the code is mended.
import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { projectWith } from '../support/project';

const runners = process.env.PAN_TEST_RUNNERS;

const manifest = (script: string, type = 'commonjs') => JSON.stringify({ type, scripts: { test: script } });
const suite = (head: string, check: (actual: string, expected: number) => string) => `${head}
describe('price', () => {
  it('loaf', () => { ${check('price(1)', 3)} });
  it.skip('rolls', () => {});
  it('dozen', () => { ${check('price(12)', 30)} });
});
`;
const PRICE = '(n) => (n >= 12 ? n * 5 / 1 : n * 3);\n';
const asserting = (head: string) => ({
  'price.js': `module.exports = ${PRICE}`,
  'test/price.test.js': suite(
    `${head}const assert = require('node:assert');\nconst price = require('../price.js');`,
    (a, b) => `assert.equal(${a}, ${b});`,
  ),
});
const NODE = asserting("const { describe, it } = require('node:test');\n");
const expecting = (head: string) => suite(head, (a, b) => `expect(${a}).toBe(${b});`);
const PYTHON = {
  'pyproject.toml': '',
  'price.py': 'def price(n):\n    return n * 5 / 1 if n >= 12 else n * 3\n',
  'test_price.py': `import unittest
from price import price

class TestPrice(unittest.TestCase):
    def test_loaf(self):
        assert price(1) == 3

    @unittest.skip("later")
    def test_rolls(self):
        pass

    def test_dozen(self):
        assert price(12) == 30
`,
};
const GO = {
  'api/go.mod': 'module shop\n\ngo 1.19\n',
  'api/price.go':
    'package shop\n\nfunc Price(n int) int {\n\tif n >= 12 {\n\t\treturn n * 5 / 1\n\t}\n\treturn n * 3\n}\n',
  'api/price_test.go': `package shop

import "testing"

func TestLoaf(t *testing.T) { if Price(1) != 3 { t.Fail() } }
func TestRolls(t *testing.T) { t.Skip() }
func TestDozen(t *testing.T) { if Price(12) != 30 { t.Fail() } }
`,
};
const CARGO = {
  'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/lib.rs': 'pub fn price(n: u32) -> u32 {\n    if n >= 12 { n * 5 / 1 } else { n * 3 }\n}\n',
  'tests/price.rs': `use shop::price;
#[test]
fn loaf() { assert_eq!(price(1), 3); }
#[test]
#[ignore]
fn rolls() {}
#[test]
fn dozen() { assert_eq!(price(12), 30); }
`,
};

const IN_JS = 'test/price.test.js > price > dozen';
const RUNNERS: [
  name: string,
  files: Record<string, string>,
  failing: string,
  program?: string,
  command?: string,
][] = [
  ['node:test', { ...NODE, 'package.json': manifest('node --test') }, IN_JS],
  [
    'node:test with its spec reporter',
    { ...NODE, 'package.json': manifest('node --test --test-reporter=spec') },
    IN_JS,
  ],
  [
    'Jest',
    {
      ...NODE,
      'package.json': manifest('jest'),
      'test/price.test.js': expecting("const price = require('../price.js');"),
    },
    IN_JS,
  ],
  [
    'Vitest',
    {
      'package.json': manifest('vitest', 'module'),
      'price.js': `export default ${PRICE}`,
      'test/price.test.js': expecting(
        "import { describe, expect, it } from 'vitest';\nimport price from '../price.js';",
      ),
    },
    IN_JS,
  ],
  ['Mocha', { ...asserting(''), 'package.json': manifest('mocha') }, 'price > dozen'],
  ['make', { ...NODE, Makefile: 'test:\n\tnode --test\n.PHONY: test\n' }, IN_JS, 'make', 'make test'],
  ['pytest', PYTHON, 'test_price.py > TestPrice > test_dozen', 'python3'],
  [
    "pytest's JUnit XML",
    PYTHON,
    'test_price.TestPrice > test_dozen',
    'python3',
    'python3 -m pytest --junitxml=junit.xml > run.log',
  ],
  ['unittest', PYTHON, 'test_price.TestPrice > test_dozen', 'python3', 'python3 -m unittest'],
  ['Go, in a subfolder', GO, 'api/shop > TestDozen', 'go'],
  ['Go with -json', GO, 'shop > TestDozen', 'go', 'cd api && go test -json ./...'],
  ['Cargo', CARGO, 'tests/price.rs > dozen', 'cargo'],
];

for (const [name, files, failing, program, command] of RUNNERS) {
  const skip = program && !existsSync(join(runners, 'bin', program)) && `${program} could not be installed`;
  test(`${name} is run, read and gated`, { skip }, async () => {
    const project = projectWith({
      phases: [{ name: 'Dough', plans: 1 }],
      config: { workflow: { test_command: command } },
    });
    // Go's cache takes many seconds to fill, so the tests share one.
    const env = {
      PATH: join(runners, 'bin') + delimiter + process.env.PATH,
      GOCACHE: join(runners, 'go-cache'),
      CGO_ENABLED: '0',
    };
    const run = (line: string) => project.run(line, { env });
    for (const [path, text] of Object.entries(files)) project.writeFile(path, text);
    symlinkSync(join(runners, 'npm', 'node_modules'), join(project.dir, 'node_modules'));
    project.writeFile('.gitignore', 'node_modules\ntarget\n');
    project.commitAll();

    const baseline = await run('test run --phase 1 --baseline');
    assert.deepEqual(
      [baseline.passed, baseline.skipped, baseline.failing],
      [1, 1, [failing]],
      JSON.stringify(baseline),
    );
    // With --fresh the older failure has to be found again, in a copy of the base.
    const { facts, not_checked } = (await project.call('phase gate 1 --fresh', { env })).json;
    assert.deepEqual(
      [facts.tests, not_checked.filter(({ check }) => check === 'tests')],
      ['1 passed, 1 older failure', []],
    );

    const code = Object.keys(files).find((path) => files[path].includes('5 / 1'));
    const tests = Object.keys(files).find((path) => /dozen/i.test(files[path]));
    project.editFile(code, '5 / 1', '5 / 2');
    project.writeFile(
      tests,
      files[tests].replace(/12(\)\D+)30/, (_, between) => `24${between}60`),
    );
    const mended = await run('test run --phase 1');
    assert.deepEqual([mended.status, mended.passed, mended.failed], ['passed', 2, 0], mended.output);
    if (!command) assert.equal(await run('verify red 1 --raw'), 'caught');
  });
}
