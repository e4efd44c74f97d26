import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, installTools } from './toolchain.mjs';

installTools();
const { require } = await import('tsx/cjs/api');
const { generatedPages } = require('./generated-pages.ts', import.meta.url);
for (const [path, text] of Object.entries(generatedPages())) writeFileSync(join(checkout, path), text);
