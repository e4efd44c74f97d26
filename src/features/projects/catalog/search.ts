// Looks for a piece of text in one project's own files.
import type { Place } from '../../../platform/environment';
import { REDACTED } from '../../repo/redaction';
import { findSecrets, isSecretFile } from '../../repo/secrets';
import { findRepository, gitFailure, startGit } from './repository';

export interface Match {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

const SKIPPED = ['node_modules', '.venv', 'venv'].map((name) => `:(exclude,glob)**/${name}/**`);
const SHOWN_AROUND = 60;
const MATCH = /([^\0]+)\0(\d+)\0([^\n]*)\n/gy;

/** Only what is surely a secret is hidden. `redact` would also take the code after any `token =`. */
function excerpt(line: string, query: string): string {
  const text = findSecrets(line).reduce((rest, { value }) => rest.replaceAll(value, REDACTED), line.trim());
  const at = Math.max(0, text.toLowerCase().indexOf(query.toLowerCase()));
  const [start, end] = [Math.max(0, at - SHOWN_AROUND), at + query.length + SHOWN_AROUND];
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** As plain text, in any letter case. `is_cut` means that there are more than were counted. */
export async function searchProject(
  place: Place,
  query: string,
  limit: number,
): Promise<{ count: number; is_cut: boolean; matches: Match[] }> {
  const scope = findRepository(place) ? '--untracked' : '--no-index';
  const flags =
    '--exclude-standard --no-recurse-submodules --no-color --no-column --no-full-name -IinFz'.split(' ');
  const answer = await startGit(place, ['grep', scope, ...flags, '-e', query, '--', '.', ...SKIPPED]);
  if (answer.status !== 0 && answer.status !== 1 && !answer.isCut) throw gitFailure(answer);
  const all = [...answer.stdout.matchAll(MATCH)].filter(([, file = '']) => !isSecretFile(file));
  const matches = all.slice(0, limit).map(([, file = '', line, text = '']) => ({
    file,
    line: Number(line),
    text: excerpt(text, query),
  }));
  return { count: all.length, is_cut: answer.isCut, matches };
}
