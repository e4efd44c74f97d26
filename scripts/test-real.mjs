// Usage: npm run test:real [-- part-of-a-path ...]
import { runIsolated } from './isolation.mjs';
import { provideAll } from './provision.mjs';
import { testArguments } from './test-files.mjs';
import { build, checkout } from './toolchain.mjs';

const args = testArguments((file) => file.startsWith('tests/real/'));
build();
process.exitCode = runIsolated(args, { cwd: checkout, startsHosts: true, ...(await provideAll()) });
