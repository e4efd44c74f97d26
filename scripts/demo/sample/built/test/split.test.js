const assert = require('node:assert/strict');
const test = require('node:test');
const { run } = require('../src/commands/split.js');

test('the cents that are left over go to the first people', () => {
  assert.equal(run(['10.00', '3']), '3.34 3.33 3.33');
});

test('a bill is not split between nobody', () => {
  assert.throws(() => run(['10.00', '0']), /number of people/);
});
