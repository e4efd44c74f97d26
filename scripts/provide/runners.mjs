// Real test runners, for tests/real/runners.test.ts. A toolchain that cannot be had is left out, and its test says so.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../isolation.mjs';
import { installPinned } from '../provision.mjs';

const FROM_NPM = { jest: '30.5.2', vitest: '3.2.4', vite: '6.4.1', mocha: '12.0.3' };
const TOOLCHAINS = [
  { programs: ['python3'], works: ['-m', 'pytest', '--version'], conda: 'pytest', debian: 'python3-pytest' },
  { programs: ['go'], works: ['version'], conda: 'go-nocgo', debian: 'golang-go' },
  { programs: ['cargo', 'rustc', 'rustdoc'], works: ['--version'], conda: 'rust', debian: 'cargo' },
  { programs: ['make'], works: ['--version'], conda: 'make', debian: 'make' },
];

const succeeds = (program, args, stdio = 'ignore') => spawnSync(program, args, { stdio }).status === 0;

/** The folder that holds the toolchain's programs. A version manager's shims would not work without the user's HOME. */
function locate(home, { programs: [program], works, conda, debian }) {
  const own = join(home, conda);
  const working = () =>
    [join(own, 'bin'), '/usr/bin'].find((folder) => succeeds(join(folder, program), works));
  if (!working() && findProgram('micromamba'))
    succeeds(
      'micromamba',
      ['create', '-q', '-y', '-p', own, '--override-channels', '-c', 'conda-forge', conda],
      'inherit',
    );
  if (!working() && findProgram('apt-get') && process.getuid?.() === 0 && succeeds('apt-get', ['update']))
    succeeds('apt-get', ['install', '-y', '--no-install-recommends', debian], 'inherit');
  return working();
}

export function provide() {
  // A conda environment remembers its own path, which must not run through a link.
  const home = dirname(realpathSync(installPinned(join('runners', 'npm'), FROM_NPM)));
  mkdirSync(join(home, 'bin'), { recursive: true });
  for (const toolchain of TOOLCHAINS) {
    if (existsSync(join(home, 'bin', toolchain.programs[0]))) continue;
    const folder = locate(home, toolchain);
    for (const program of folder ? toolchain.programs : []) {
      rmSync(join(home, 'bin', program), { force: true });
      symlinkSync(join(folder, program), join(home, 'bin', program));
    }
  }
  // Rust links with the system's C compiler.
  return { tools: ['cc', 'ld', 'as'], env: { PAN_TEST_RUNNERS: home } };
}
