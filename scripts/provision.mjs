// Real hosts and toolchains are too heavy for package.json, so pinned copies go into an ignored folder.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, runNode } from './toolchain.mjs';

export const cacheDir = join(checkout, '.cache');

/** Installs `{ name: version }` from npm into .cache/<label>, unless they are there, and returns that folder. */
export function installPinned(label, packages, { installScripts = false } = {}) {
  const folder = join(cacheDir, label);
  const stamp = join(folder, 'installed.json');
  const wanted = JSON.stringify(packages);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return folder;
  console.log(`Installing ${Object.keys(packages).join(', ')} into .cache/${label}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: packages }));
  const flags = ['--prefix', folder, `--ignore-scripts=${!installScripts}`, '--no-audit', '--no-fund'];
  runNode(process.env.npm_execpath, 'install', ...flags);
  writeFileSync(stamp, wanted);
  return folder;
}

/**
 * Runs every module in scripts/provide/, while the network is still there. Each exports `provide()`, which
 * installs what some tests need and returns `{ tools, env }`: programs for their PATH, and variables.
 */
export async function provideAll() {
  const folder = new URL('provide/', import.meta.url);
  const provided = { tools: [], env: {} };
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const { tools = [], env = {} } = await (await import(new URL(name, folder))).provide();
    provided.tools.push(...tools);
    Object.assign(provided.env, env);
  }
  return provided;
}
