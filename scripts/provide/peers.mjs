// The earlier PAN and gsd-core, which the benchmarks run as black boxes. The tests do not need them.
import { basename, join } from 'node:path';
import { installPinned } from '../provision.mjs';

export function provide() {
  if (basename(process.argv[1]) !== 'bench.mjs') return {};
  const folder = join(
    installPinned('peers', { 'pan-wizard': '3.29.0', '@opengsd/gsd-core': '1.14.0' }),
    'node_modules',
  );
  return {
    env: {
      PAN_EARLIER_INSTALLER: join(folder, '.bin', 'pan-wizard'),
      PAN_GSD_TOOLS: join(folder, '.bin', 'gsd-tools'),
    },
  };
}
