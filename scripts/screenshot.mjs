// Usage: node scripts/screenshot.mjs
// Takes docs/images/hud.png anew, of the sample project.
import { join } from 'node:path';
import { runIsolated } from './isolation.mjs';
import { provide } from './provide/browser.mjs';
import { build, checkout } from './toolchain.mjs';

build();
process.exitCode = runIsolated(['--require', 'tsx/cjs', join('scripts', 'screenshot', 'main.ts')], {
  cwd: checkout,
  ...provide(),
});
