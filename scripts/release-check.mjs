// Proves that the package is what we mean to ship, and that every documented way to install it works.
// Usage: npm run release-check [-- part of a route's name]. The git routes fetch the build tools.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runIsolated } from './isolation.mjs';
import { packageFaults } from './release/contents.mjs';
import { npmIn, outputOf, ROUTES } from './release/routes.mjs';
import { build, checkout } from './toolchain.mjs';

/** A repository of the files as they are now, so that the git routes test what would be published. */
function repositoryOfCheckout(folder) {
  const listed = outputOf(checkout, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.split('\0').filter((name) => name && existsSync(join(checkout, name))))
    cpSync(join(checkout, path), join(folder, path));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '-A'], [...identity, 'commit', '--no-gpg-sign', '-m', 'Release']])
    outputOf(folder, 'git', args);
  return `git+${pathToFileURL(folder).href}`;
}

function carriesTheSamplePhase(project) {
  // The engine that was installed for the host must need nothing that npm put beside it.
  rmSync(join(project, 'node_modules'), { recursive: true, force: true });
  const demo = ['--require', 'tsx/cjs', join('scripts', 'demo', 'main.ts'), project, '--installed'];
  return runIsolated(demo, { cwd: checkout, quiet: true }) === 0;
}

build();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'pan-release-')));
try {
  const packing = ['pack', '--json', '--ignore-scripts', '--dry-run=false', '--pack-destination', scratch];
  const answer = npmIn(checkout, scratch)(...packing);
  const [packed] = Object.values(JSON.parse(answer.slice(answer.search(/^[[{]/m))));
  const faults = packageFaults(JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')), packed);
  console.log(`${packed.filename}: ${packed.files.length} files, ${Math.round(packed.size / 1000)} kB`);

  const sources = {
    tarball: join(scratch, packed.filename),
    url: repositoryOfCheckout(join(scratch, 'git')),
  };
  const chosen = Object.entries(ROUTES).filter(([name]) => name.includes(process.argv[2] ?? ''));
  if (chosen.length === 0) faults.push(`No route is named "${process.argv[2]}".`);
  for (const [index, [name, install]] of chosen.entries()) {
    const [own, project] = [join(scratch, `${index}`), join(scratch, `${index}`, 'project')];
    mkdirSync(project, { recursive: true });
    install(npmIn(project, own), sources, project);
    const works = carriesTheSamplePhase(project);
    console.log(`${works ? 'ok  ' : 'FAIL'} ${name}`);
    if (!works) faults.push(`Installed by "${name}", PAN does not carry the sample phase.`);
  }
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
