import { join } from 'node:path';
import { PanError } from '../../error';
import { setting } from '../../planning/config';
import { fileFacts, readBytes } from '../../platform/files';
import { askGit } from '../../platform/git';
import type { ReadContext } from '../../verb/context';
import { findSecrets, isSecretFile } from './secrets';
import type { WorkingChange } from './working-changes';

const MAX_SCANNED_BYTES = 8 * 1024 * 1024;
/** The earlier PAN wrote these into every config. They match words, and would refuse tokenizer.js. */
const EARLIER_DEFAULTS = /^(?:\\\.(?:env|pem|key)\$|credentials|secret|password|token)$/;

/** Each change that would put a secret into history, with the reason. The secret itself is never repeated. */
export function sensitiveChanges(
  { tree, project }: ReadContext,
  changes: readonly WorkingChange[],
): { path: string; why: string }[] {
  const patterns = setting(tree, 'commit.sensitive_patterns')
    .filter((pattern) => !EARLIER_DEFAULTS.test(pattern))
    .map(compile);
  return changes.flatMap(({ path, kind }) => {
    if (kind === 'deleted') return [];
    if (isSecretFile(path)) return { path, why: 'a file for secrets' };
    if (patterns.some((pattern) => pattern.test(path)))
      return { path, why: 'matches commit.sensitive_patterns' };
    const facts = fileFacts(join(project.dir, path), false);
    if (facts?.kind !== 'file' || facts.size > MAX_SCANNED_BYTES) return [];
    const found = findSecrets(readBytes(join(project.dir, path))?.toString() ?? '');
    // What is in history already, such as a test's fixture, was accepted when it went in.
    const before =
      found.length > 0 && kind === 'changed' ? (askGit(project, 'show', `HEAD:./${path}`) ?? '') : '';
    const known = new Set(findSecrets(before).map(({ value }) => value));
    const added = found.find(({ value }) => !known.has(value));
    return added ? { path, why: `${added.kind} on line ${added.line}` } : [];
  });
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'i');
  } catch {
    throw new PanError(
      'config_invalid',
      `commit.sensitive_patterns holds "${pattern}", which is not a regular expression.`,
      {
        remedy: 'Mend that pattern in config.json.',
      },
    );
  }
}
