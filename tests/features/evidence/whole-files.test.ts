import assert from 'node:assert/strict';
import { test } from 'node:test';
import { namesItsTests } from '../../../src/features/evidence/integrity/selection';
import { reportOf } from '../../../src/features/evidence/testing/formats/report';

test('a run that reports each file as one test is no witness to which tests ran', () => {
  const names = ['/my app/test/a.test.js', 'C:\\app\\a.test.mjs', 'test/a.test.ts', 'it loads index.js'];
  assert.deepEqual(
    names.map((name) => namesItsTests(reportOf([{ name, outcome: 'passed' }]))),
    [false, false, false, true],
  );
});
