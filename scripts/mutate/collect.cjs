// Loads test files without running them, so that single tests can be run, in any order.
const Module = require('node:module');
const { resolve } = require('node:path');
const nodeTest = require('node:test');

const collected = new Map();

/** The tests of a file, by title. */
exports.testsIn = (file) => {
  if (collected.has(file)) return collected.get(file);
  const [tests, suites, load] = [new Map(), [], Module._load];
  const test = (title, ...rest) => {
    if (!rest[0].skip) tests.set([...suites, title].join(' > '), rest.at(-1));
  };
  const describe = (title, ...rest) => {
    suites.push(title);
    rest.at(-1)();
    suites.pop();
  };
  const standIn = Object.assign(test, nodeTest, { test, describe });
  Module._load = (name, ...rest) => (name === 'node:test' ? standIn : load(name, ...rest));
  require(resolve(file));
  Module._load = load;
  return collected.set(file, tests).get(file);
};

exports.passes = async (t, run) => {
  let passed = false;
  await t.test(async (inner) => {
    await run(inner);
    passed = true;
  });
  return passed;
};
