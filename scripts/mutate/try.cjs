// Usage: node try.cjs <plan>
// The test command that "verify mutate" is given. It finds the changed line, runs the quickest tests that reach
// it, and fails with the first that does.
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { test } = require('node:test');
require('../precompiled.cjs');
const { passes, testsIn } = require('./collect.cjs');

const [plan, ...alone] = process.argv.slice(2);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function findFault({ original, files }) {
  for (const file of files) {
    const [before, source] = [join(original, file), file].map((path) => readFileSync(path, 'utf8'));
    if (before === source) continue;
    const now = source.split('\n');
    const line = before.split('\n').find((text, index) => text !== now[index]);
    return { file, source, line: line.trim() };
  }
  return undefined;
}

function loadFaulty({ file, source }) {
  const { code } = require('esbuild').transformSync(source, { loader: 'ts', format: 'cjs' });
  const load = require.extensions['.ts'];
  require.extensions['.ts'] = (module, path) =>
    path === resolve(file) ? module._compile(`"use strict";${code}`, path) : load(module, path);
}

/** Those of the file's own folder first, then each test file in turn, since neighbours tend to miss alike. */
function testsReaching({ file, line }, { records, most }) {
  const { tests, constants } = readJson(join(records, encodeURIComponent(file)));
  const [turns, home] = [{}, `tests/${file.split('/').slice(1, -1).slice(0, 2).join('/')}/`];
  return tests
    .filter(({ lines }) => constants.includes(line) || lines.includes(line))
    .sort((a, b) => a.ms - b.ms)
    .map((entry) => {
      turns[entry.file] = (turns[entry.file] ?? 0) + 1;
      return {
        ...entry,
        rank: (entry.ms + 200) * turns[entry.file] * (entry.file.startsWith(home) ? 1 : 20),
      };
    })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most);
}

test('no test that reaches the fault notices it', async (t) => {
  if (alone.length > 0) process.exit((await passes(t, testsIn(alone[0]).get(alone[1]))) ? 0 : 1);
  const settings = readJson(plan);
  const fault = findFault(settings);
  if (!fault) return;
  const tests = testsReaching(fault, settings);
  if (tests.length > 0) loadFaulty(fault);
  for (const { file, title } of tests) {
    if (await passes(t, testsIn(file).get(title))) continue;
    // A test that fails by itself without the fault has caught nothing.
    if (spawnSync(process.execPath, [__filename, plan, file, title]).status === 0) process.exit(1);
  }
  process.exit(0);
});
