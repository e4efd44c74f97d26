import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { precompile } from './precompile.mjs';
import { checkout } from './toolchain.mjs';

/**
 * The arguments that make Node run the tests whose paths pass `wanted` and hold a word from the command
 * line. Given a folder, `node --test` on Node 20 runs nothing and exits 0, so the files are listed.
 */
export async function testArguments(wanted) {
  const words = process.argv.slice(2);
  const files = readdirSync(join(checkout, 'tests'), { recursive: true })
    .map((file) => `tests/${file.replaceAll('\\', '/')}`)
    .filter((file) => file.endsWith('.test.ts') && wanted(file))
    .filter((file) => words.length === 0 || words.some((word) => file.includes(word)))
    .sort();
  if (files.length === 0) {
    console.error('No test file matches.');
    process.exit(1);
  }
  return [...(await precompile()), '--test', '--test-reporter=spec', '--test-concurrency=2', ...files];
}
