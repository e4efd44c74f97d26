import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Every page that a module in scripts/docs/ generates, by its path in the checkout. */
export function generatedPages(): Record<string, string> {
  const folder = join(__dirname, 'docs');
  return Object.assign({}, ...readdirSync(folder).map((name) => require(join(folder, name)).pages()));
}
