// The pages of a project of 100 phases, with commits, tests and a ledger. The HUD's limits: 500 ms, 150 MB, 500 KB.
import { projectWith } from '../../tests/support/project';
import { engineCall, measure, printMeasured, printTable } from './measure';

const numbers = Array.from({ length: 100 }, (_, index) => index + 1);
const project = projectWith({
  phases: numbers.map((number) => ({ name: `Recipe book ${number}`, plans: 3, complete: number <= 60 })),
});
const spending = (number: number, call: number) => {
  const ts = new Date(Date.UTC(2027, 0, number, call)).toISOString();
  return `${JSON.stringify({ v: 5, ts, agent: `agent-${call % 6}`, phase: String(number), input_tokens: 9000, cost_usd: 0.4 })}\n`;
};
project.write(
  'metrics/tokens.jsonl',
  numbers
    .slice(0, 60)
    .flatMap((number) => numbers.slice(0, 20).map((call) => spending(number, call)))
    .join(''),
);
for (const number of numbers.slice(0, 60)) {
  project.writeFile(`test/book-${number}.test.js`, `// BAKE-${String(number).padStart(2, '0')}\n`);
  if (number % 3 === 0) project.commitAll(`test: cover the books up to ${number}`);
}

const PAGES = {
  hud: 'hud.html',
  'report phase 60': 'phases/60-recipe-book-60/60-report.html',
  'report index': 'report-index.html',
};
const subjects = Object.entries(PAGES).map(([name, page]) => ({
  ...engineCall(project.dir, name),
  prepare: () => project.has(page) && project.remove(page),
}));
printMeasured('Pages of 100 phases', measure(subjects, 11));
printTable(
  'Their weight',
  Object.entries(PAGES).map(([name, page]) => [
    name,
    `${Math.ceil(Buffer.byteLength(project.read(page)) / 1024)} KB`,
  ]),
);
