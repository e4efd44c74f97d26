// What the gate costs beyond the tests, on a phase of 200 changed files in a repository of 10,000.
import { verify } from '../../tests/support/phase-story';
import { projectWith } from '../../tests/support/project';
import { planText, summaryText } from '../../tests/support/trees';
import { engineCall, measure, printMeasured, range } from './measure';

const FILES = 10_000;
const PLANS = 4;
const CHANGED_PAIRS = 100;

const pathOf = (root: string, unit: number, ending: string) =>
  `${root}/area${unit % 100}/unit${unit}${ending}`;

function writeUnit(project, unit: number, functions: number) {
  const source = range(functions).map(
    (n) =>
      `// TODO: cache the price of batch ${n}.\nexports.price${n} = (loaves) => {\n  if (loaves < 0) throw new Error('No such order');\n  return loaves * ${unit} + ${n};\n};\n`,
  );
  const tests = range(functions).map(
    (n) =>
      `test('unit ${unit} prices batch ${n}', () => {\n  assert.equal(unit.price${n}(1), ${unit + n});\n  assert.throws(() => unit.price${n}(-1));\n});\n`,
  );
  project.writeFile(pathOf('src', unit, '.js'), source.join('\n'));
  project.writeFile(pathOf('test', unit, '.test.js'), tests.join('\n'));
}

async function main() {
  // A suite that takes no time leaves only the gate's own.
  const config = { workflow: { test_command: 'cat report.tap' } };
  const project = projectWith({ phases: [{ name: 'Dough', plans: PLANS }], config });
  const results = range(FILES).map((n) => `ok ${n + 1} - case ${n}\n`);
  project.writeFile('report.tap', `TAP version 13\n${results.join('')}`);
  for (const unit of range(FILES / 2)) writeUnit(project, unit, unit < CHANGED_PAIRS ? 20 : 2);
  const unitsOf = (plan: number) => range(CHANGED_PAIRS).filter((unit) => unit % PLANS === plan);
  for (const plan of range(PLANS)) {
    const artifacts = unitsOf(plan).map(
      (unit) => `    - path: ${pathOf('src', unit, '.js')}\n      exports: [price24]\n`,
    );
    project.write(
      `phases/01-dough/01-0${plan + 1}-plan.md`,
      planText({ plan: `0${plan + 1}`, mustHaves: `  artifacts:\n${artifacts.join('')}` }),
    );
  }
  project.git('init', '-q');
  project.git('config', 'gc.auto', '0');
  project.commitAll();
  await project.run('test run --phase 1 --baseline');
  for (const plan of range(PLANS)) {
    for (const unit of unitsOf(plan)) writeUnit(project, unit, 25);
    project.write(`phases/01-dough/01-0${plan + 1}-summary.md`, summaryText());
    project.commitAll(`feat(01-0${plan + 1}): more batches`);
  }
  verify(project);

  const subject = (line: string) => engineCall(project.dir, line);
  const lines = ['phase gate 1 --fresh', 'phase gate 1', 'verify test-integrity 1', 'verify stale 1'];
  printMeasured(`${2 * CHANGED_PAIRS} changed files among ${FILES}`, measure(lines.map(subject), 7));
}

void main();
