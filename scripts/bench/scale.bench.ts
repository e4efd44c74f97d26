// The verbs that read every phase, on trees of 1,000 and 10,000, and the readers on hostile lines.
import { scratchFolder, writeFiles } from '../../tests/support/scratch';
import { treeFiles } from '../../tests/support/trees';
import { engineCall, measure, printMeasured, printTable } from './measure';

const VERBS = ['roadmap analyze', 'progress', 'validate health'];
const SIZES = [
  { phases: 1000, rounds: 21 },
  { phases: 10_000, rounds: 5 },
];

function projectOf(files: Record<string, string>) {
  const dir = scratchFolder();
  writeFiles(`${dir}/.planning`, files);
  return dir;
}

/** Two plans a phase; the first third is finished. */
function treeOf(size: number) {
  const phases = Array.from({ length: size }, (_, index) => ({
    name: `Recipe book ${index + 1}`,
    plans: 2,
    complete: index < size / 3,
  }));
  return treeFiles({ phases });
}

const [small, large] = SIZES.map(({ phases, rounds }) => {
  const dir = projectOf(treeOf(phases));
  const results = measure(
    VERBS.map((name) => engineCall(dir, name)),
    rounds,
  );
  printMeasured(`${phases} phases`, results);
  return results.slice(1);
});
printTable(
  'Ten times the phases cost',
  small.map(({ name, ratio }, index) => [name, `${(large[index].ratio / ratio).toFixed(1)} times`]),
);

// Each piece fills a line at every place where the roadmap is read closely.
const PIECES = [' ', '*', '(', '[', '|', '-', '1.', '1, ', '✅', 'Phase 1, ', '- [ ] ', 'v1.0 '];
const hostile = (line: string) =>
  `## Milestones\n- v1.0 ${line}\n\n- [ ] Phase 1: ${line}\n\n### Phase 1: ${line}\n**Depends on:** ${line}\n\n| Phase | Status |\n|-|-|\n| ${line} | ${line} |\n`;
const lineSubjects = [16, 160].map((kilobytes) => {
  const roadmap = PIECES.map((piece) => hostile(`${piece.repeat((kilobytes * 1000) / piece.length)}x`));
  return {
    ...engineCall(projectOf({ 'roadmap.md': roadmap.join('\n') }), 'roadmap analyze'),
    name: `roadmap analyze, lines of ${kilobytes} kB`,
  };
});
printMeasured(`${PIECES.length * 6} hostile lines`, measure(lineSubjects, 5));
