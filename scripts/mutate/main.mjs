// Makes a project of this checkout whose one phase added the chosen files, and runs "verify mutate" on it.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkout } from '../toolchain.mjs';

const { positionals: paths, values: flags } = parseArgs({
  allowPositionals: true,
  options: {
    max: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    tests: { type: 'string', default: '' },
    most: { type: 'string', default: '25' },
    reuse: { type: 'boolean' },
  },
});
const [project, records, plan] = ['project', 'records', 'plan.json'].map((name) => join(tmpdir(), name));
const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
const listed = (...specs) => git(checkout, 'ls-files', '-co', '--exclude-standard', ...specs).split('\n');

function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

function reachOf(testFile) {
  const name = createHash('sha1').update(readFileSync(testFile)).digest('hex');
  const record = join(checkout, 'node_modules', '.cache', 'pan', `reach-${name}.json`);
  if (!flags.reuse || !existsSync(record)) {
    console.error(`Tracing ${testFile}`);
    spawnSync(process.execPath, ['scripts/mutate/reach.cjs', testFile, record], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return JSON.parse(readFileSync(record, 'utf8'));
}

/** One record for each source file, so that a fault's run reads only its own. */
function writeRecords(files) {
  const reaches = listed('tests/*.test.ts', ':!tests/real', ':!tests/e2e')
    .filter((file) => flags.tests.split(',').some((word) => file.includes(word)))
    .map(reachOf);
  for (const file of files)
    writeJson(join(records, encodeURIComponent(file)), {
      constants: reaches.flatMap(({ constants }) => constants[file] ?? []),
      tests: reaches.flatMap(({ tests }) =>
        tests.flatMap((test) => (test.lines[file] ? { ...test, lines: test.lines[file] } : [])),
      ),
    });
}

function makeProject(files) {
  for (const path of [...listed(), 'dist']) cpSync(path, join(project, path), { recursive: true });
  symlinkSync(join(checkout, 'node_modules'), join(project, 'node_modules'));
  git(project, 'init', '-q');
  git(project, 'add', '-f', '.', ':!node_modules');
  git(project, 'rm', '-q', '--cached', ...files);
  git(project, 'commit', '-qm', 'All but the files to try');
  const planning = join(project, '.planning');
  const base = git(project, 'rev-parse', 'HEAD');
  writeJson(join(planning, 'phases', '01-faults', '01-test-baseline.json'), { v: 1, base });
  // An endless loop is ended by the processor time that it has used, which does not depend on the machine's load.
  const command = `ulimit -t 20; node scripts/mutate/try.cjs "${plan}"`;
  writeJson(join(planning, 'config.json'), { workflow: { test_command: command } });
  writeFileSync(join(planning, 'roadmap.md'), '# Roadmap\n\n### Phase 1: Faults\n');
}

const files = listed(...paths).filter((file) => file.startsWith('src/'));
if (paths.length === 0 || files.length === 0) {
  console.error('Name files or folders of src/.');
  process.exit(1);
}
writeRecords(files);
makeProject(files);
writeJson(plan, { original: project, files, records, most: Number(flags.most) });
const verb = `verify mutate --phase 1 --max ${flags.max} --seed ${flags.seed} --timeout 300`.split(' ');
const options = { cwd: project, stdio: 'inherit' };
process.exitCode = spawnSync(
  process.execPath,
  [join(checkout, 'bin', 'pan-tools.cjs'), ...verb],
  options,
).status;
