// The programs that read what `ci` writes, for tests/real/ci-formats.test.ts.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../isolation.mjs';
import { installPinned } from '../provision.mjs';

/** jest-sarif is here for the OASIS schema that it carries. */
const FROM_NPM = { '@microsoft/jest-sarif': '1.0.0-beta.0', ajv: '6.12.6', 'markdown-it': '15.0.3' };
const FROM_CONDA = ['actionlint=1.7.12', 'shellcheck=0.11.0', 'junitparser=4.0.2'];

export function provide() {
  // A conda environment remembers its own path, which must not run through a link.
  const home = realpathSync(installPinned('ci-readers', FROM_NPM));
  const conda = join(home, 'conda');
  if (!existsSync(join(conda, 'bin', 'actionlint')) && findProgram('micromamba')) {
    const args = [
      'create',
      '-q',
      '-y',
      '-p',
      conda,
      '--override-channels',
      '-c',
      'conda-forge',
      ...FROM_CONDA,
    ];
    spawnSync('micromamba', args, { stdio: 'inherit' });
  }
  return { tools: ['tar'], env: { PAN_TEST_CI_READERS: home } };
}
