import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runIsolated } from './isolation.mjs';
import { build, checkout } from './toolchain.mjs';

build();
// Outside the isolated run's own folder, so that it is still there to look at afterwards.
const project = mkdtempSync(join(tmpdir(), 'pan-demo-'));
process.exitCode = runIsolated(['--require', 'tsx/cjs', join('scripts', 'demo', 'main.ts'), project], {
  cwd: checkout,
});
