const assert = require('node:assert/strict');
const test = require('node:test');
const { run } = require('../src/commands/total.js');

test('amounts are added up', () => {
  assert.equal(run(['12.50', '8.25']), '20.75');
});

test('no cent is lost to floating point', () => {
  assert.equal(run(['19.99', '0.29']), '20.28');
});
