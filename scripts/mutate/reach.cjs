// Usage: node reach.cjs <test file> <record>
// Records, for each test of a file, the lines of src/ with an operator that it runs.
const { readFileSync, writeFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { SourceMap } = require('node:module');
const { relative } = require('node:path');
const { test } = require('node:test');
const { fileURLToPath } = require('node:url');
const { compiledPath } = require('../precompiled.cjs');
const { passes, testsIn } = require('./collect.cjs');

const OPERATOR = /\S(?= (?:[-+*/<>]=?|[=!]==?|&&|\|\|)\s)|\b(?:true|false)\b/g;
const known = new Map();

/** Where the operators stand in a compiled file. A line goes by its text, which outlasts edits above it. */
function operatorsOf(path) {
  if (known.has(path)) return known.get(path);
  const [code, map] = readFileSync(compiledPath(path), 'utf8').split(/^\/\/# sourceMappingURL=.*,/m);
  const sourceMap = new SourceMap(JSON.parse(Buffer.from(map, 'base64').toString()));
  const source = readFileSync(path, 'utf8').split('\n');
  const operators = [];
  let start = 0;
  for (const [row, text] of code.split('\n').entries()) {
    for (const { index } of text.matchAll(OPERATOR)) {
      const line = source[sourceMap.findEntry(row, index).originalLine];
      if (line) operators.push({ offset: start + index, line: line.trim() });
    }
    start += text.length + 1;
  }
  return known.set(path, operators).get(path);
}

const session = new Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** By file, the lines that ran since the last call. Those that ran while it was loaded go to `constants`. */
function takeLines(constants) {
  let scripts;
  session.post('Profiler.takePreciseCoverage', (_, { result }) => (scripts = result));
  const reached = {};
  for (const { url, functions } of scripts) {
    const path = url.startsWith('file:') ? fileURLToPath(url) : url;
    const file = relative('.', path).replaceAll('\\', '/');
    if (!file.startsWith('src/')) continue;
    // Outer ranges come first, so the last one around an offset decides.
    const ranges = functions.flatMap((entry) => entry.ranges).sort((a, b) => a.startOffset - b.startOffset);
    const lines = new Set();
    for (const { offset, line } of operatorsOf(path)) {
      const range = ranges.findLast(
        ({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset,
      );
      if (range?.startOffset === 0) (constants[file] ??= []).push(line);
      else if (range?.count) lines.add(line);
    }
    if (lines.size > 0 || ranges[0].startOffset > 0) reached[file] = [...lines];
  }
  return reached;
}

const [file, record] = process.argv.slice(2);
test(file, async (t) => {
  const [tests, constants] = [[], {}];
  for (const [title, run] of testsIn(file)) {
    const start = Date.now();
    const [passed, ms, lines] = [await passes(t, run), Date.now() - start, takeLines(constants)];
    if (passed) tests.push({ file, title, ms, lines });
    else console.error(`Left out, since it fails without a fault: ${title}`);
  }
  writeFileSync(record, JSON.stringify({ tests, constants }));
});
