// Usage: npm run bench [-- part-of-a-name ...]
// Runs the benchmarks in scripts/bench/, one at a time. They report; they never pass or fail on a figure.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runIsolated } from './isolation.mjs';
import { provide as providePeers } from './provide/peers.mjs';
import { provideAll } from './provision.mjs';
import { build, checkout } from './toolchain.mjs';

const words = process.argv.slice(2);
const names = readdirSync(join(checkout, 'scripts', 'bench'))
  .filter((name) => name.endsWith('.bench.ts'))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (names.length === 0) {
  console.error('No benchmark matches.');
  process.exit(1);
}

build();
// A benchmark that starts real hosts says so in its name, and only those need them installed.
const startsHosts = names.some((name) => name.startsWith('hosts-'));
const provided = startsHosts ? await provideAll() : providePeers();
for (const name of names) {
  const args = ['--require', 'tsx/cjs', join('scripts', 'bench', name)];
  if (runIsolated(args, { cwd: checkout, startsHosts, ...provided }) !== 0) process.exitCode = 1;
}
