// Installing into all five hosts, beside the earlier PAN, and over it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, scratchFolder, snapshot } from '../../tests/support/scratch';
import { measure, printTable } from './measure';

const OURS = join(checkout, 'bin', 'install.cjs');
const EARLIER = process.env.PAN_EARLIER_INSTALLER;
const ALL = ['--all', '--local'];

const filesIn = (dir: string) => Object.entries(snapshot(dir)).filter(([name]) => !name.endsWith('/'));
const installInto = (dir: string, installer: string) =>
  execFileSync(process.execPath, [installer, ...ALL], { cwd: dir, stdio: 'pipe' });

function subject(name: string, args: string[], before?: string) {
  const dir = scratchFolder();
  const prepare = () => {
    rmSync(dir, { recursive: true });
    mkdirSync(dir);
    if (before) installInto(dir, before);
  };
  return { name, args, dir, prepare };
}

const subjects = [
  subject('PAN', [OURS, ...ALL]),
  subject('PAN, shared skills', [OURS, ...ALL, '--unified-skills']),
  subject('PAN, a second time', [OURS, ...ALL], OURS),
  subject('PAN, over the earlier PAN', [OURS, ...ALL], EARLIER),
  subject('the earlier PAN', [EARLIER, ...ALL]),
];
const rows = measure(subjects, 5)
  .slice(1)
  .map(({ name, ms, megabytes }, index) => {
    const files = filesIn(subjects[index].dir);
    const bytes = files.reduce((sum, [, content]) => sum + content.length, 0);
    return [name, ms.toFixed(0), (bytes / 1e6).toFixed(1), String(files.length), megabytes.toFixed(0)];
  });
printTable('Installing into all five hosts', [['', 'ms', 'MB written', 'files', 'MB memory'], ...rows]);

const fresh = snapshot(subjects[0].dir);
const leftOver = filesIn(subjects[3].dir).filter(([name]) => !(name in fresh));
printTable('Files that an upgrade from the earlier PAN leaves, and a fresh install lacks', [
  [String(leftOver.length)],
  ...leftOver.slice(0, 40).map(([name, content]) => [name, content.replace(/\s+/g, ' ').slice(0, 100)]),
]);
