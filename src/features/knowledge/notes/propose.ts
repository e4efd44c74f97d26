// All that an agent can do to the notes: add one to the queue.
import { join } from 'node:path';
import { terminalCall } from '../../../content/spelling';
import { PanError, UsageError } from '../../../error';
import { timestamp } from '../../../platform/clock';
import { exists } from '../../../platform/files';
import { sha256 } from '../../../platform/hash';
import { oneLine } from '../../../text/lines';
import type { WriteContext } from '../../../verb/context';
import { insideProject } from '../../../verb/path-param';
import { redact } from '../../repo/redaction';
import { admitted } from '../others-text';
import { type Check, CHECK_KINDS, fileHash, runCheck } from './checks';
import { LIMITS, type Note, type Proposal, recordEvent } from './ledger';
import { notesOf, requireNote } from './standing';

export interface Wish {
  readonly text: string;
  readonly paths: readonly string[] | undefined;
  readonly checks: readonly string[] | undefined;
  readonly revises: string | undefined;
}

const MAX_CHECK = 300;
const CHECK_FORMS =
  'exists:PATH, hash:PATH, contains:PATH:TEXT, lacks:PATH:TEXT, script:MANIFEST:NAME, dependency:MANIFEST:NAME or key:FILE:a.b=VALUE';

function pathIn({ dir, tree }: WriteContext, typed: string): string {
  return insideProject(typed.replaceAll('\\', '/'), { dir, root: tree.root });
}

/** A pin that could never match would fail in silence, so lists and other kinds of pattern are not taken for names. */
function pinsIn(context: WriteContext, typed: string): string[] {
  const whole = pathIn(context, typed);
  if (exists(join(context.project.dir, whole))) return [whole];
  if (/[{?]|^!/.test(typed))
    throw new UsageError(
      `"${typed}" is not a pattern that a pin can have.`,
      'Use * and **, and give several paths in place of braces.',
    );
  return typed.split(',').flatMap((part) => (part.trim() ? pathIn(context, part.trim()) : []));
}

function parseCheck(context: WriteContext, typed: string): Check {
  const [name = '', typedPath = '', ...rest] = typed.split(':');
  const kind = CHECK_KINDS.find((known) => known === name.toLowerCase());
  const expected = rest.join(':');
  const isBare = kind === 'exists' || kind === 'hash';
  if (!kind || !typedPath || isBare === Boolean(expected) || typed.length > MAX_CHECK)
    throw new UsageError(
      `"${typed.slice(0, 80)}" is not a check.`,
      `Give ${CHECK_FORMS}, in at most ${MAX_CHECK} characters.`,
    );
  if (redact(expected, context.env) !== expected)
    throw new PanError(
      'secret_in_check',
      `The ${kind} check of ${typedPath} holds what looks like a secret.`,
      {
        remedy: 'Check for something beside it. Notes are committed.',
      },
    );
  const path = pathIn(context, typedPath);
  const hash = kind === 'hash' && fileHash(join(context.project.dir, path));
  return { kind, path, expected: hash || expected };
}

/** A note about a file ends with that file. */
function groundsOf(context: WriteContext, paths: readonly string[], given: readonly Check[]): Check[] {
  const { project, notify } = context;
  const implied = paths.flatMap((path): Check[] => {
    if (path.includes('*') || given.some((check) => check.path === path)) return [];
    if (exists(join(project.dir, path))) return [{ kind: 'exists', path, expected: '' }];
    notify(`${path} does not exist yet. The note will be given when it is written.`);
    return [];
  });
  const checks = [...implied, ...given];
  for (const { check, result, detail } of checks.map((one) => runCheck(project.dir, one))) {
    if (result === 'unknown') notify(`${check} cannot be judged: ${detail}.`);
    if (result === 'fail')
      throw new PanError('check_fails', `${check} fails already: ${detail}.`, {
        remedy: 'Correct the check, or the note if it is not true.',
      });
  }
  return checks;
}

/** A rewrite keeps the pins and checks that it does not replace, and takes each hash afresh. */
function proposalOf(context: WriteContext, wish: Wish, revised: Note | undefined): Omit<Proposal, 'id'> {
  const text = oneLine(admitted(context, 'A note', wish.text, LIMITS.note));
  const named = wish.paths?.flatMap((typed) => pinsIn(context, typed)) ?? revised?.paths ?? [];
  const paths = named.includes('.') ? [] : [...new Set(named)];
  const inherited = (revised?.checks ?? [])
    .filter(({ kind, path }) => kind !== 'exists' || !revised?.paths.includes(path))
    .map((check) =>
      check.kind === 'hash'
        ? { ...check, expected: fileHash(join(context.project.dir, check.path)) ?? '' }
        : check,
    );
  const checks = groundsOf(
    context,
    paths,
    wish.checks?.map((typed) => parseCheck(context, typed)) ?? inherited,
  );
  if (paths.length > LIMITS.paths || checks.length > LIMITS.checks)
    throw new UsageError(
      `A note may have ${LIMITS.paths} paths and ${LIMITS.checks} checks.`,
      'Pin it to a folder or a pattern, and keep the checks that it stands on.',
    );
  return { text, paths, checks, revises: revised?.id ?? null };
}

export function proposeNote(context: WriteContext, wish: Wish): Proposal {
  const notes = notesOf(context);
  const revised = wish.revises === undefined ? undefined : requireNote(notes, wish.revises);
  const content = proposalOf(context, wish, revised);
  const keyOf = ({ text, paths, checks }: Omit<Proposal, 'id'>): string =>
    JSON.stringify([text.toLowerCase(), paths, revised && checks]);
  const same = notes.find((note) => note.status !== 'superseded' && keyOf(note) === keyOf(content));
  // What the user has turned down is not put to them again, unless as a rewrite of it.
  if (same && !(revised && same.status === 'withdrawn')) {
    throw new PanError('note_exists', `${same.id} says that already, and is ${same.status}.`, {
      remedy: `Leave it, or rewrite it with --revises ${same.id}.`,
      data: { id: same.id, status: same.status },
    });
  }
  if (notes.filter(({ status }) => status === 'proposed').length >= LIMITS.waiting) {
    throw new PanError('queue_full', `${LIMITS.waiting} proposals are waiting, which is the most that may.`, {
      remedy: `Ask the user to go through them with \`${terminalCall('notes approve')}\`, in a terminal of their own.`,
    });
  }
  const id = `n_${sha256(JSON.stringify([content, timestamp(), notes.length])).slice(0, 8)}`;
  recordEvent(context.tree, { kind: 'proposed', id, ...content });
  return { id, ...content };
}
