// The verbs that an agent calls all day, on a tree of 12 phases.
import { panTools } from '../../tests/support/built';
import { scratchFolder, writeFiles } from '../../tests/support/scratch';
import { treeFiles } from '../../tests/support/trees';
import { measure, printMeasured } from './measure';

const dir = scratchFolder();
const phases = Array.from({ length: 12 }, (_, index) => ({
  name: `Recipe book ${index + 1}`,
  plans: 2,
  complete: index < 4,
  ...(index === 4 && { done: 1 }),
}));
writeFiles(`${dir}/.planning`, treeFiles({ phases }));

const verbs = ['state json', 'progress', 'roadmap analyze', 'init execute-phase 5', 'next-action'];
printMeasured(
  'Everyday verbs, 12 phases',
  measure(verbs.map((name) => ({ name, dir, args: [panTools, ...name.split(' ')] }))),
);
