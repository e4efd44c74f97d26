// `secrets` on 10,000 tracked files, and the merge driver on a long roadmap.
import { panTools } from '../../tests/support/built';
import { emptyProject } from '../../tests/support/project';
import { scratchFolder, writeFiles } from '../../tests/support/scratch';
import { treeFiles } from '../../tests/support/trees';
import { measure, printMeasured } from './measure';

const FILES = 10_000;
const source = (index: number) =>
  `export function task${index}(order) {\n  // Ask the desk-clerk for a token.\n  return order.loaves * ${index};\n}\n`.repeat(
    50,
  );
const repository = emptyProject(
  Object.fromEntries(
    Array.from({ length: FILES }, (_, index) => [`src/${index % 100}/${index}.js`, source(index)]),
  ),
);
repository.writeFile('src/deploy.js', `const key = '${['AKIA', 'J4QZ7M2XK9WB5RTD'].join('')}';\n`);
repository.git('init', '-q', '--template=');
repository.git('add', '--intent-to-add', '.');

const merges = [50, 500].map((count) => {
  const dir = scratchFolder();
  const names = Array.from({ length: count }, (_, index) => ({ name: `Shelf ${index}`, plans: 3 }));
  const roadmap = (...more: string[]) => treeFiles({ phases: [...names, ...more] })['roadmap.md'];
  const versions = { base: roadmap(), ours: roadmap('Van'), theirs: roadmap('Cakes') };
  return {
    name: `merge file, ${count} phases`,
    dir,
    prepare: () => writeFiles(dir, versions),
    args: [panTools, 'merge', 'file', 'base', 'ours', 'theirs', 'roadmap.md'],
  };
});

const secrets = { name: `secrets, ${FILES} files of 5 KB`, dir: repository.dir, args: [panTools, 'secrets'] };
printMeasured('Teams', measure([secrets, ...merges], 7));
