// The verbs that an agent calls all day, beside the two peers, which are run as black boxes.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, scratchFolder, writeFiles } from '../../tests/support/scratch';
import { treeFiles } from '../../tests/support/trees';
import { measure, printTable } from './measure';

function installedBy(installer: string) {
  const dir = scratchFolder();
  execFileSync(process.execPath, [installer, '--claude', '--local'], { cwd: dir, stdio: 'pipe' });
  return join(dir, '.claude', 'pan-wizard-core', 'bin', 'pan-tools.cjs');
}

const TOOLS = [
  { name: 'PAN', script: installedBy(join(checkout, 'bin', 'install.cjs')), upperCase: false },
  { name: 'earlier PAN', script: installedBy(process.env.PAN_EARLIER_INSTALLER), upperCase: false },
  { name: 'gsd-core', script: process.env.PAN_GSD_TOOLS, upperCase: true },
];
const SIZES = [
  { size: 12, rounds: 61 },
  { size: 100, rounds: 21 },
  { size: 1000, rounds: 9 },
];

/** Two plans a phase. The first third is finished, and the next phase half so. */
function projectOf(size: number, upperCase: boolean) {
  const finished = Math.floor(size / 3);
  const phases = Array.from({ length: size }, (_, index) => ({
    name: `Recipe book ${index + 1}`,
    plans: 2,
    complete: index < finished,
    ...(index === finished && { done: 1 }),
  }));
  const [dir, files] = [scratchFolder(), treeFiles({ phases, upperCase })];
  const state = upperCase ? 'STATE.md' : 'state.md';
  writeFiles(join(dir, '.planning'), files);
  cpSync(join(dir, '.planning', state), join(dir, 'state.before'));
  return { dir, prepare: () => cpSync(join(dir, 'state.before'), join(dir, '.planning', state)) };
}

const rows = SIZES.flatMap(({ size, rounds }) => {
  const projects = TOOLS.map(({ upperCase }) => projectOf(size, upperCase));
  const verbs = [
    'state json',
    'progress',
    'roadmap analyze',
    `init execute-phase ${Math.floor(size / 3) + 1}`,
    'validate health',
    'state add-decision --summary Rye',
  ];
  const subjectOf = (verb: string, index: number) => ({
    name: `${TOOLS[index].name}: ${verb}`,
    args: [TOOLS[index].script, ...verb.split(' ')],
    ...projects[index],
  });
  const subjects = verbs.flatMap((verb) => TOOLS.map((_, index) => subjectOf(verb, index)));
  const [empty, ...results] = measure([...subjects, subjectOf('next-action', 0)], rounds, {
    warmUp: size === SIZES[0].size,
  });
  return [
    [`${size} phases; the empty script takes ${empty.ms.toFixed(0)} ms`],
    ...[...verbs, 'next-action'].map((verb, index) => {
      const ofVerb = results.slice(index * TOOLS.length, (index + 1) * TOOLS.length);
      const ratios = TOOLS.map((_, tool) => ofVerb[tool]?.ratio.toFixed(2) ?? '-');
      return [`  ${verb.replace(/ (?:\d|--).*/, '')}`, ...ratios, ofVerb[0].megabytes.toFixed(0)];
    }),
  ];
});
printTable('Times an empty Node script', [['', ...TOOLS.map(({ name }) => name), 'our MB'], ...rows]);
