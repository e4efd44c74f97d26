import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, installTools, runNode } from './toolchain.mjs';

installTools();
const { writeArchive } = await import('./archive.mjs');
const dist = join(checkout, 'dist');
const compiled = join(dist, 'compiled');
rmSync(dist, { recursive: true, force: true });
// Types are checked by "npm run typecheck", which someone who only installs need not wait for.
runNode(join('node_modules', 'typescript', 'bin', 'tsc'), '--noCheck', '--outDir', compiled);
writeArchive(compiled, dist);
rmSync(compiled, { recursive: true });
