import { join } from 'node:path';
import { PanError } from '../../error';
import type { Place } from '../../platform/environment';
import { replaceFile, writeFile } from '../../platform/files';
import { runPatiently } from '../../platform/processes/patient-run';
import { inTemporaryFolder } from '../../platform/temporary';

const PATIENCE_SECONDS = 120;

export const PRIVATE = { mode: 0o600 };

export const jsonLines = (rows: readonly object[]): string =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export function writeTranscript(file: string, rows: readonly object[]): string {
  replaceFile(file, jsonLines(rows), PRIVATE);
  return file;
}

/** What a host's own program prints, for a task that reaches no model. */
export function askHost(place: Place, argv: readonly string[]): string {
  const { status, stdout, stderr } = runPatiently(place, argv, PATIENCE_SECONDS);
  if (status === 0) return stdout;
  const reason = (stderr || stdout).trim().split('\n').at(-1);
  throw new PanError('host_failed', `"${argv.slice(0, 2).join(' ')}" failed: ${reason}`, {
    remedy: `Check that "${argv[0]} --version" works in this shell.`,
  });
}

/** Has a host's own importer read `text`, and gives what it prints. */
export function importWith(place: Place, importer: readonly string[], name: string, text: string): string {
  return inTemporaryFolder((folder) => {
    writeFile(join(folder, name), text);
    return askHost(place, [...importer, join(folder, name)]);
  });
}
