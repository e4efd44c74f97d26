// Plays the first phase of a small bakery project, with real git and real tests, up to the word "done".
import { projectWith, type Project } from './project';
import { planText, summaryText, verificationText } from './trees';

export const FOLDER = 'phases/01-dough';
export const PLAN = `${FOLDER}/01-01-plan.md`;
export const VERIFICATION = `${FOLDER}/01-verification.md`;
export const BASELINE = `${FOLDER}/01-test-baseline.json`;
export const PRICE_TESTS = 'test/price.test.js';

const HEAD = "const test = require('node:test');\nconst assert = require('node:assert/strict');\n";
export const DOZEN_TEST = `test('a dozen is cheaper', () => {
  assert.equal(price(12), 30);
});
`;
const START = {
  'package.json': '{ "name": "bakery" }\n',
  'src/price.js': `function price(loaves) {
  return loaves >= 12 ? loaves * 2.5 : loaves * 3;
}

module.exports = { price };
`,
  [PRICE_TESTS]: `${HEAD}const { price } = require('../src/price.js');

test('a loaf costs 3', () => {
  assert.equal(price(1), 3);
});

${DOZEN_TEST}`,
};
const WORK = {
  'src/dough.js': `const prices = require('./price.js');

function order(loaves) {
  return { flour: loaves * 500, total: prices.price(loaves), isLarge: loaves > 50 };
}

module.exports = { order };
`,
  'test/dough.test.js': `${HEAD}const { order } = require('../src/dough.js');

test('an order weighs its flour', () => {
  assert.equal(order(2).flour, 1000);
});
`,
};
const MUST_HAVES = `  artifacts:
    - path: src/dough.js
      contains: flour
      exports: [order]
  key_links:
    - from: src/dough.js
      to: src/price.js
      pattern: 'prices\\.price\\('
`;

type Step = (project: Project) => unknown;

export interface Story {
  /** Before the phase; committed, and then the baseline is taken. */
  before?: Step;
  /** Part of the plan's commit. */
  during?: Step;
  /** Once the verification is committed. Nothing is committed for it. */
  after?: Step;
  config?: object;
  baseline?: boolean;
}

export const breakDozen: Step = (project) => project.editFile('src/price.js', '2.5', '3');
export const breakLoaf: Step = (project) => project.editFile('src/price.js', ': loaves * 3', ': loaves * 4');

export async function playPhase({ before, during, after, config = {}, baseline = true }: Story = {}) {
  const project = projectWith({
    phases: [{ name: 'Dough', plans: 1 }, 'Oven'],
    config: { workflow: { test_command: 'node --test' }, ...config },
  });
  project.write(PLAN, planText({ file: 'src/dough.js, test/dough.test.js', mustHaves: MUST_HAVES }));
  for (const [path, text] of Object.entries(START)) project.writeFile(path, text);
  await before?.(project);
  project.commitAll();
  if (baseline) await project.run('test run --phase 1 --baseline');

  for (const [path, text] of Object.entries(WORK)) project.writeFile(path, text);
  await during?.(project);
  project.commitAll('feat(01-01): take an order');
  project.write(`${FOLDER}/01-01-summary.md`, summaryText());
  verify(project);
  await after?.(project);
  return project;
}

/** The verifier passes what is committed. */
export function verify(project: Project) {
  project.write(
    VERIFICATION,
    verificationText({ more: `verified_commit: ${project.git('rev-parse', 'HEAD')}\n` }),
  );
  project.commitAll('docs(01): verify');
}

export async function reasonCodes(project: Project, flags = '') {
  const { json, stdout } = await project.call(`phase gate 1 ${flags}`);
  return [...new Set(json.reasons?.map(({ code }) => code) ?? [stdout])];
}
