import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { operatingSystem } from './environment';

/** A new folder that only this user can read. The caller removes it. */
export function makeTemporaryFolder(): string {
  return mkdtempSync(join(operatingSystem().tmpdir(), 'pan-'));
}
