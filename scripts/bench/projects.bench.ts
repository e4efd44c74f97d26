// `projects scan` and `projects today` over 200 repositories, each with a plan, a remote and 60 source files.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { emptyDesk, manifest, onTerminal, planned } from '../../tests/support/desk';
import { engineCall, measure, printMeasured } from './measure';

const REPOSITORIES = 200;
const SOURCES = 60;

async function main() {
  const desk = emptyDesk();
  const plan = planned({ phases: [{ name: 'Dough', complete: true }, { name: 'Oven', plans: 2 }, 'Boxes'] });
  const sources = Array.from({ length: SOURCES }, (_, n) => [
    `src/area${n % 6}/unit${n}.js`,
    `exports.n = ${n};\n`,
  ]);
  for (let n = 0; n < REPOSITORIES; n++) {
    const own = manifest({
      name: `shop${n}`,
      scripts: { build: 'tsc' },
      dependencies: { express: '^4.0.0' },
    });
    desk.repository(`team${n % 10}/shop${n}`, { ...own, ...plan, ...Object.fromEntries(sources) });
  }
  desk.age();
  process.env.PAN_HOME = dirname(dirname(desk.catalogFile));
  const subject = (line: string) => engineCall(desk.dir, line);

  const prepare = () => rmSync(join(process.env.PAN_HOME, 'projects'), { recursive: true, force: true });
  printMeasured(
    `${REPOSITORIES} repositories, into an empty catalog`,
    measure([{ ...subject('projects scan .'), prepare }], 1),
  );
  await onTerminal(() => desk.text('today'));
  const { count, moved } = await desk.json('today');
  printMeasured(
    `${count} repositories, of which ${moved.length} moved`,
    measure([subject('projects today')], 5),
  );
}

main();
