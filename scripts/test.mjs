// Usage: npm test [-- part-of-a-path ...]
import { runIsolated } from './isolation.mjs';
import { testArguments } from './test-files.mjs';
import { build, checkout } from './toolchain.mjs';

build();
const { NODE_V8_COVERAGE } = process.env;
process.exitCode = runIsolated(await testArguments((file) => !file.startsWith('tests/real/')), {
  cwd: checkout,
  env: NODE_V8_COVERAGE ? { NODE_V8_COVERAGE } : {},
});
