// Chromium, its driver and the accessibility checker, for tests/real/pages.test.ts and the screenshot.
import { spawnSync } from 'node:child_process';
import { findProgram } from '../isolation.mjs';
import { installPinned } from '../provision.mjs';

const FROM_NPM = { 'playwright-core': '1.64.1', 'axe-core': '4.14.1' };
const FROM_DEBIAN = ['chromium', 'fonts-inter', 'fonts-liberation'];

const findChromium = () =>
  process.env.PAN_TEST_CHROMIUM ||
  ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);
const aptGet = (...args) => spawnSync('apt-get', ['-q', ...args], { stdio: 'inherit' }).status === 0;

export function provide() {
  if (!findChromium() && findProgram('apt-get') && process.getuid?.() === 0 && aptGet('update'))
    aptGet('install', '-y', '--no-install-recommends', ...FROM_DEBIAN);
  return {
    // Debian starts Chromium through a shell script.
    tools: ['awk', 'cut', 'expr', 'find', 'id', 'readlink', 'stat'],
    env: {
      PAN_TEST_BROWSER_TOOLS: installPinned('browser', FROM_NPM),
      PAN_TEST_CHROMIUM: findChromium() ?? '',
    },
  };
}
