// Whether any shape of state file or config makes a verb worse than linear.
import { panTools } from '../../tests/support/built';
import { scratchFolder, writeFiles } from '../../tests/support/scratch';
import { measure, printTable } from './measure';

const SMALL = 5000;
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const state = (text: string) => ({ 'state.md': `Phase: 1\nStatus: Baking\n\n${text}\n` });

const CASES: [name: string, verb: string, files: (count: number) => Record<string, string>][] = [
  [
    'blockers',
    'state resolve-blocker --text flour',
    (count) => state(`## Blockers\n${lines(count, (n) => `- flour ${n}`)}`),
  ],
  [
    'decisions',
    'state add-decision --summary Gas',
    (count) => state(`## Decisions\n${lines(count, (n) => `- [Phase 1]: ${n}`)}`),
  ],
  [
    'sections',
    'state compact --apply',
    (count) => state(lines(count, (n) => `## Log 2020-01-01 ${n}\nText\n## Next ${n}`)),
  ],
  [
    'table rows',
    'state compact --apply',
    (count) => state(`## Performance Metrics\n| a |\n|---|\n${lines(count, (n) => `| ${n} |`)}`),
  ],
  ['fields', 'state record-session', (count) => state(lines(count, (n) => `Field ${n}: value`))],
  [
    'characters in a line',
    'state section Notes --append --text More',
    (count) =>
      state(
        `## Notes\n${lines(6, (n) => `Progress: ${[' ', '1', '(', '| ', '* ', '-'][n].repeat(count * 4)}x`)}`,
      ),
  ],
  ['config keys', 'preflight', (count) => ({ 'config.json': `{\n${lines(count, (n) => `"key${n}": 1,`)}}` })],
];

const rows = CASES.map(([name, verb, filesOf]) => {
  const subjects = [SMALL, SMALL * 10].map((count) => {
    const [dir, files] = [scratchFolder(), filesOf(count)];
    return {
      name,
      dir,
      args: [panTools, ...verb.split(' ')],
      prepare: () => writeFiles(`${dir}/.planning`, files),
    };
  });
  const [, small, large] = measure(subjects, 1);
  return [name, verb, small.ms.toFixed(0), large.ms.toFixed(0), (large.ms / small.ms).toFixed(1)];
});
printTable('Ten times the input', [['many', 'verb', 'ms', 'ms at 10x', 'growth'], ...rows]);
