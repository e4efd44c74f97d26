// The earlier PAN, whose installer the benchmark runs as a black box. The tests do not need it.
import { basename, join } from 'node:path';
import { installPinned } from '../provision.mjs';

export function provide() {
  if (basename(process.argv[1]) !== 'bench.mjs') return {};
  const folder = installPinned('earlier-installer', { 'pan-wizard': '3.29.0' });
  return { env: { PAN_EARLIER_INSTALLER: join(folder, 'node_modules', '.bin', 'pan-wizard') } };
}
