import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, installTools, runNode } from './toolchain.mjs';

installTools();
// The installer copies all of dist/, so the output of a deleted source file must not linger.
rmSync(join(checkout, 'dist'), { recursive: true, force: true });
runNode(join('node_modules', 'typescript', 'bin', 'tsc'));
runNode(join('scripts', 'pack-modules.mjs'));
