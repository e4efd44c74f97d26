import { join } from 'node:path';
import { PanError } from '../../error';
import { setting } from '../../planning/config';
import type { Tree } from '../../planning/tree';
import { fileFacts, readBytes } from '../../platform/files';
import { askGit } from '../../platform/git';
import type { ReadContext } from '../../verb/context';
import { findSecrets, isSecretFile } from './secrets';
import type { WorkingChange } from './working-changes';

const MAX_SCANNED_BYTES = 8 * 1024 * 1024;
/** The earlier PAN wrote these into every config. They match words, and would refuse tokenizer.js. */
const EARLIER_DEFAULTS = /^(?:\\\.(?:env|pem|key)\$|credentials|secret|password|token)$/;

/** `read` gives what would be committed of a file, where that is not the file on disk. */
export function refuseUnsafe(
  context: ReadContext,
  request: { readonly allowDeletions?: boolean; readonly allowSecrets?: boolean },
  changes: readonly WorkingChange[],
  read = (path: string): string => textOnDisk(join(context.project.dir, path)),
): void {
  if (!setting(context.tree, 'commit.safety_checks')) return;
  const deleted = request.allowDeletions
    ? []
    : changes.filter(({ kind }) => kind === 'deleted').map(({ path }) => path);
  const sensitive = request.allowSecrets ? [] : sensitiveChanges(context, changes, read);
  const blocked = (reason: string, message: string, remedy: string): PanError =>
    new PanError('commit_blocked', message, {
      remedy,
      raw: 'blocked',
      data: {
        committed: false,
        hash: null,
        reason,
        safety_checks: { deleted_files: deleted, sensitive_files_blocked: sensitive.map(({ path }) => path) },
      },
    });
  if (sensitive.length > 0) {
    const list = sensitive.map(({ path, why }) => `${path} (${why})`).join(', ');
    throw blocked(
      'sensitive_file_detected',
      `The commit would hold a secret: ${list}.`,
      'Take it out, or ignore the file. If it is no secret, pass --force.',
    );
  }
  if (deleted.length > 0) {
    throw blocked(
      'deleted_files_detected',
      `The commit would delete ${deleted.join(', ')}.`,
      'If that is meant, pass --allow-deletions.',
    );
  }
}

function textOnDisk(path: string): string {
  const facts = fileFacts(path, false);
  return facts?.kind === 'file' && facts.size <= MAX_SCANNED_BYTES
    ? searchable(readBytes(path) ?? Buffer.alloc(0))
    : '';
}

/** Says why a file is one that must stay out of git by its name alone, if it is. */
export function sensitiveNames(tree: Tree): (path: string) => string | undefined {
  const patterns = setting(tree, 'commit.sensitive_patterns')
    .filter((pattern) => !EARLIER_DEFAULTS.test(pattern))
    .map(compile);
  return (path) => {
    if (isSecretFile(path)) return 'a file for secrets';
    return patterns.some((pattern) => pattern.test(path)) ? 'matches commit.sensitive_patterns' : undefined;
  };
}

/** Credentials are ASCII, so any encoding will do but UTF-16, in which PowerShell saves what it redirects. */
export function searchable(bytes: Buffer): string {
  const text = bytes.toString('latin1');
  return /^(?:\xFF\xFE|\xFE\xFF)/.test(text) ? text.replaceAll('\0', '') : text;
}

/** Each change that would put a secret into history, with the reason. The secret itself is never repeated. */
function sensitiveChanges(
  { tree, project }: ReadContext,
  changes: readonly WorkingChange[],
  read: (path: string) => string,
): { path: string; why: string }[] {
  const whyByName = sensitiveNames(tree);
  return changes.flatMap(({ path, kind }) => {
    if (kind === 'deleted') return [];
    const why = whyByName(path);
    if (why) return { path, why };
    const found = findSecrets(read(path));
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
