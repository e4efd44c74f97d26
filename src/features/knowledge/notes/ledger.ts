// notes.jsonl says what was proposed, approved and withdrawn. An agent or a branch can write to it, so a note
// is served only if this user's own seal, kept outside the project, covers its exact content too.
import { join } from 'node:path';
import { notesPath } from '../../../planning/shared-ledgers';
import type { EditableTree, Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import { type Environment, panHome } from '../../../platform/environment';
import { sha256 } from '../../../platform/hash';
import { appendLines } from '../../../platform/long-files';
import { appendRows, readLedger } from '../../../store/ledger';
import { DiskView } from '../../../store/view';
import { asList, asTexts, type DataRecord } from '../../../text/data';
import { characterCount, unreadLines, visibleLine } from '../others-text';
import { type Check, checkIn } from './checks';

export const LIMITS = { note: 500, general: 2000, pinned: 30, waiting: 20, paths: 10, checks: 16 } as const;

export interface Proposal {
  readonly id: string;
  readonly text: string;
  /** Files, folders or patterns. A note without any is general: it is given to everyone. */
  readonly paths: readonly string[];
  readonly checks: readonly Check[];
  /** The note that it rewrites. */
  readonly revises: string | null;
}

/** `unconfirmed` is approved in the ledger, but not by this user. */
export type NoteStatus = 'proposed' | 'unconfirmed' | 'approved' | 'superseded' | 'withdrawn';

export interface Note extends Proposal {
  readonly status: NoteStatus;
  readonly revision: number;
  /** The id of its first revision. */
  readonly family: string;
}

const FORMAT_VERSION = 1;
const SEALS = 'note-approvals.jsonl';
const NOTE_ID = /^n_[\da-f]{6,16}$/;

const sealOf = ({ id, text, paths, checks }: Proposal): string =>
  sha256(JSON.stringify([id, text, paths, checks]));

export const isPinned = ({ paths }: Proposal): boolean => paths.length > 0;
export const isInForce = ({ status }: Note): boolean => status === 'approved' || status === 'unconfirmed';
export const isWaiting = ({ status }: Note): boolean => status === 'proposed' || status === 'unconfirmed';

function proposalIn(id: string, row: DataRecord): Proposal | undefined {
  const text = typeof row.text === 'string' ? visibleLine(row.text) : '';
  const checks = asList(row.checks).flatMap((check) => checkIn(check) ?? []);
  if (!text || characterCount(text) > LIMITS.note || checks.length < asList(row.checks).length)
    return undefined;
  const revises = typeof row.revises === 'string' && NOTE_ID.test(row.revises) ? row.revises : null;
  return { id, text, paths: asTexts(row.paths).map(visibleLine), checks, revises };
}

/** Oldest first. Rows may be in any order, as they are after a merge. */
export function readNotes(tree: Tree, env: Environment): { notes: Note[]; problems: string[] } {
  const path = notesPath(tree.root);
  const { rows, malformed } = readLedger(tree.files, path);
  const [proposals, approvedAt, withdrawn] = [
    new Map<string, Proposal>(),
    new Map<string, string>(),
    new Set<string>(),
  ];
  const unread = [...malformed];
  for (const { line, row } of rows) {
    const id = row.v === FORMAT_VERSION && typeof row.id === 'string' && NOTE_ID.test(row.id) && row.id;
    const proposal = id && row.kind === 'proposed' && proposalIn(id, row);
    if (proposal) proposals.set(proposal.id, proposal);
    else if (id && row.kind === 'approved' && typeof row.ts === 'string') approvedAt.set(id, row.ts);
    else if (id && row.kind === 'withdrawn') withdrawn.add(id);
    else unread.push(line);
  }
  const seals = proposals.size > 0 ? readSeals(env) : undefined;
  const placed = [...proposals.values()].map((proposal) => ({
    ...proposal,
    ...ancestryOf(proposal, proposals),
  }));
  const inOrderOfApproval = placed
    .filter(({ id }) => approvedAt.has(id))
    .sort((a, b) => Date.parse(approvedAt.get(a.id) ?? '') - Date.parse(approvedAt.get(b.id) ?? ''));
  const current = new Map(inOrderOfApproval.map(({ family, id }) => [family, id]));

  const notes = placed.map((note): Note => {
    const answer = seals?.answers.get(sealOf(note));
    if (withdrawn.has(note.id) || answer === false) return { ...note, status: 'withdrawn' };
    if (!approvedAt.has(note.id)) return { ...note, status: 'proposed' };
    if (current.get(note.family) !== note.id) return { ...note, status: 'superseded' };
    return { ...note, status: answer ? 'approved' : 'unconfirmed' };
  });
  const problems = [
    unreadLines(
      path,
      unread.sort((a, b) => a - b),
    ),
    seals?.problem,
  ];
  return { notes, problems: problems.filter((problem) => problem !== undefined) };
}

function ancestryOf(note: Proposal, all: ReadonlyMap<string, Proposal>): Pick<Note, 'family' | 'revision'> {
  const line = new Set([note.id]);
  for (let id = note.revises; id && !line.has(id); id = all.get(id)?.revises ?? null) line.add(id);
  return { family: [...line].at(-1) ?? note.id, revision: line.size };
}

function readSeals(env: Environment): { answers: Map<unknown, boolean>; problem: string | undefined } {
  const { rows, malformed } = readLedger(new DiskView(panHome(env)), SEALS);
  return {
    answers: new Map(rows.map(({ row }) => [row.seal, row.approved === true])),
    problem: unreadLines(join(panHome(env), SEALS), malformed),
  };
}

/** A refusal is sealed too, so that an older branch or an `undo` cannot bring the note back. */
export function seal(env: Environment, note: Proposal, approved: boolean): void {
  const row = { v: FORMAT_VERSION, ts: timestamp(), seal: sealOf(note), approved };
  appendLines(join(panHome(env), SEALS), [JSON.stringify(row)]);
}

type Event =
  | ({ readonly kind: 'proposed' } & Proposal)
  | { readonly kind: 'approved' | 'withdrawn'; readonly id: string; readonly reason?: string };

export function recordEvent(tree: EditableTree, event: Event): void {
  appendRows(tree.files, notesPath(tree.root), [{ v: FORMAT_VERSION, ts: timestamp(), ...event }]);
}
