// Each test file is a process that loads hundreds of modules. Compiling them once, rather than having tsx look at
// each in every process, takes a third off the suite.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { checkout } from './toolchain.mjs';

const HOOK = join(checkout, 'scripts', 'precompiled.cjs');

/** Returns the arguments with which Node loads the result in place of the TypeScript. */
export async function precompile() {
  const { transform } = await import('esbuild');
  const { compiledPath } = createRequire(import.meta.url)(HOOK);
  const files = ['src', 'tests', 'scripts'].flatMap((folder) =>
    readdirSync(join(checkout, folder), { recursive: true })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => join(checkout, folder, name)),
  );
  const options = {
    loader: 'ts',
    format: 'cjs',
    sourcemap: 'inline',
    sourcesContent: false,
    banner: '"use strict";',
  };
  await Promise.all(
    files.map(async (sourcefile) => {
      const { code } = await transform(readFileSync(sourcefile, 'utf8'), { ...options, sourcefile });
      mkdirSync(dirname(compiledPath(sourcefile)), { recursive: true });
      writeFileSync(compiledPath(sourcefile), code);
    }),
  );
  return ['--enable-source-maps', '--require', HOOK];
}
