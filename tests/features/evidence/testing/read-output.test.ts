// The real runners are run in tests/real/runners.test.ts. These are the formats and cases that it leaves out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testId } from '../../../../src/features/evidence/testing/formats/report';
import { outputLines, readConsole } from '../../../../src/features/evidence/testing/read-output';

function read(...lines: string[]) {
  const report = readConsole(outputLines(lines.join('\r\n')));
  const failing = report?.cases.filter(({ outcome }) => outcome === 'failed').map(testId);
  return report && [report.passed, report.failed, report.skipped, ...failing];
}

test("Maven's totals are read, and not each class's", () => {
  assert.deepEqual(
    read(
      '[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1, Time elapsed: 0.03 s <<< FAILURE! -- in shop.PriceTest',
      '[ERROR] shop.PriceTest.dozen -- Time elapsed: 0.004 s <<< FAILURE!',
      '[\x1b[1;31mERROR\x1b[m] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1',
    ),
    [1, 1, 1, 'shop.PriceTest > dozen'],
  );
  assert.deepEqual(read('[INFO] Tests are skipped.', '[INFO] BUILD SUCCESS'), [0, 0, 0]);
});

test("Gradle's summary is read", () => {
  assert.deepEqual(read('PriceTest > dozen() FAILED', '3 tests completed, 1 failed, 1 skipped'), [
    1,
    1,
    1,
    'PriceTest > dozen()',
  ]);
  assert.deepEqual(read('> Task :test NO-SOURCE'), [0, 0, 0]);
});

test('a Go package that does not build has failed', () => {
  assert.deepEqual(
    read('ok  \tshop/a\t0.01s', 'FAIL\tshop/b [build failed]', '?   \tshop/c\t[no test files]'),
    [1, 1, 0, 'shop/b'],
  );
});

test('a result that a failing test quotes is no result', () => {
  assert.deepEqual(
    read(
      'TAP version 13',
      'not ok 1 - a \\# b',
      '  ---',
      '  error: |-',
      '    ok 2 - quoted',
      '  ...',
      'ok 2 - c # SKIP',
    ),
    [0, 1, 1, 'a # b'],
  );
});

test('two runners behind one command are added up', () => {
  assert.deepEqual(
    read('Tests:       2 passed, 2 total', '==== 3 passed, 1 skipped in 0.10s ===='),
    [5, 0, 1],
  );
});

test('other output is in no format', () => {
  assert.equal(read('ok 1 loaf baked', 'All good'), undefined);
});
