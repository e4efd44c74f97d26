// Usage: node scripts/plugin.mjs FOLDER
// Writes PAN as a plugin marketplace for Claude Code and Codex into a new or empty folder.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { build, checkout } from './toolchain.mjs';

const [given, ...rest] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? '.', given ?? '');
if (
  !given ||
  given.startsWith('-') ||
  rest.length > 0 ||
  (existsSync(folder) && readdirSync(folder).length > 0)
) {
  console.error('Usage: node scripts/plugin.mjs FOLDER\nGive one folder that is new or empty.');
  process.exit(1);
}

if (!existsSync(join(checkout, 'dist'))) build();
const { load } = createRequire(import.meta.url)('../dist/loader.js');
const { readPackage } = load('install/package');
const { pluginBundle } = load('install/plugin');

for (const [path, text] of Object.entries(pluginBundle(readPackage(checkout)))) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
console.log(
  `Wrote ${folder}. Add it with "claude plugin marketplace add" or "codex plugin marketplace add".`,
);
