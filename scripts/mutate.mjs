// Usage: npm run mutate -- <path in src/ ...> [--max N] [--seed N] [--tests part,part] [--most N] [--reuse]
import { runIsolated } from './isolation.mjs';
import { precompile } from './precompile.mjs';
import { build, checkout } from './toolchain.mjs';

build();
await precompile();
process.exitCode = runIsolated(['scripts/mutate/main.mjs', ...process.argv.slice(2)], { cwd: checkout });
