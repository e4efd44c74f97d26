// ccusage, which the benchmark runs as a black box beside `cost rebuild`. The tests do not need it.
import { basename, join } from 'node:path';
import { installPinned } from '../provision.mjs';

export function provide() {
  if (basename(process.argv[1]) !== 'bench.mjs') return {};
  const folder = installPinned('ccusage', { ccusage: '20.0.24' });
  return { env: { PAN_CCUSAGE: join(folder, 'node_modules', '.bin', 'ccusage') } };
}
