// Usage: npm run test:real [-- part-of-a-path ...]
import { runIsolated } from './isolation.mjs';
import { provideAll } from './provision.mjs';
import { testArguments } from './test-files.mjs';
import { build, checkout } from './toolchain.mjs';

build();
const args = await testArguments((file) => file.startsWith('tests/real/'));
process.exitCode = runIsolated(args, { cwd: checkout, startsHosts: true, ...(await provideAll()) });
