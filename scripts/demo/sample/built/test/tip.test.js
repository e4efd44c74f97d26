const assert = require('node:assert/strict');
const test = require('node:test');
const { run } = require('../src/commands/tip.js');

test('a tip is added', () => {
  assert.equal(run(['40.00', '15']), '46.00');
});

test('half a cent is rounded up', () => {
  assert.equal(run(['0.50', '15']), '0.58');
});
