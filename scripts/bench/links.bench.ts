// `links validate` on 10,000 files, every one of which holds links or an anchor.
import { emptyProject } from '../../tests/support/project';
import { engineCall, measure, printMeasured, range } from './measure';

const DOCUMENTS = 2000;
const SOURCES = 8000;

const documentPath = (n: number) => `docs/area${n % 40}/topic${n % DOCUMENTS}.md`;

const project = emptyProject();
for (const n of range(DOCUMENTS)) {
  const sections = range(5).map(
    (part) =>
      `## Part ${part}\n\n${'The dough rests for an hour before it is shaped.\n'.repeat(10)}\nSee [[${documentPath(n + part + 1)}#part-${part}]].\n`,
  );
  project.writeFile(
    documentPath(n),
    `---\nrequire-code-mention: true\n---\n\n# Topic ${n}\n\n${sections.join('\n')}`,
  );
}
for (const n of range(SOURCES)) {
  const code = range(30).map(
    (part) => `exports.price${part} = (loaves) => {\n  return label('loaf', loaves * ${n});\n};\n`,
  );
  project.writeFile(`src/area${n % 100}/unit${n}.js`, `// @pan: ${documentPath(n)}\n${code.join('\n')}`);
}
project.git('init', '-q');
project.git('add', '-A');

const subject = (line: string) => engineCall(project.dir, line);
printMeasured(
  `${DOCUMENTS} documents with five links each, and ${SOURCES} anchored source files`,
  measure(['links validate --strict', `links refs ${documentPath(7)}`].map(subject), 5),
);
