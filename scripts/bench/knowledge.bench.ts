// `knowledge ask` over 5,000 documents, and `journal search` over 100,000 entries.
import { projectWith } from '../../tests/support/project';
import { engineCall, measure, printMeasured } from './measure';

const DOCUMENTS = 5000;
const ENTRIES = 100_000;
const COMMON =
  'the order is price and of a loaf to test oven we stock in retry upload for refund pence'.split(' ');

let seed = 7;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
/** Half the words are common ones, so that the questions match nearly everything: the ranker's worst case. */
const word = () =>
  random() < 0.5
    ? COMMON[Math.floor(random() * COMMON.length)]
    : Math.floor(36 ** 4 + random() * 20_000).toString(36);
const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n));
const sentence = (length: number) => `${times(length, word).join(' ')}.`;

const project = projectWith();
for (let n = 0; n < DOCUMENTS; n++) {
  const sections = times(5, (part) => `## Part ${part}\n\n${times(10, () => sentence(14)).join('\n')}\n`);
  project.writeFile(`docs/area${n % 40}/topic${n}.md`, `# Topic ${n}\n\n${sections.join('\n')}`);
}
const entry = (n: number) =>
  JSON.stringify({
    v: 1,
    ts: new Date(1.8e12 + n * 60_000),
    kind: 'change',
    text: sentence(30),
    files: [`src/unit${n % 900}.js`],
  });
project.write('journal.jsonl', `${times(ENTRIES, entry).join('\n')}\n`);
project.git('init', '-q');
project.git('add', '-A');

const lines = [
  'knowledge ask Why is the price of a refund kept in pence?',
  'knowledge ask 10a3f 10b77',
  'journal search retry of an upload',
  'journal search 10a3f',
  'journal search',
];
printMeasured(
  `${DOCUMENTS} documents of 4 KB, and ${ENTRIES} journal entries of 30 words`,
  measure(
    lines.map((line) => engineCall(project.dir, line)),
    3,
  ),
);
