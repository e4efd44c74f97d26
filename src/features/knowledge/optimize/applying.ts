// Records a report's suggestions where a person will find them, and takes that back exactly.
import { posix } from 'node:path';
import { PanError } from '../../../error';
import type { EditableTree, Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import type { Environment } from '../../../platform/environment';
import { sha256 } from '../../../platform/hash';
import { appendRows, readLedger } from '../../../store/ledger';
import { clipped } from '../../../text/columns';
import { asList, asRecord, asText, asTexts, type DataRecord } from '../../../text/data';
import { renderField } from '../../../text/fields';
import { groupBy } from '../../../text/groups';
import { lineEndingOf, normalized, oneLine, withLineEnding } from '../../../text/lines';
import { redact } from '../../repo/redaction';
import { readActions, type Report } from './reports';

const APPLIED_FORMAT = 1;
/** Below the tree. Nothing else is ever written or cut, whatever a report or the ledger says. */
const WRITABLE = /^(?:optimization\/(?:config-)?suggestions|memory\/\w[\w.-]*)\.md$/;

interface Entry {
  readonly description: string;
  readonly file: string;
  readonly text: string;
}

interface Skipped {
  readonly description: string;
  readonly reason: string;
}

export interface Apply {
  readonly id: string;
  readonly signatures: readonly string[];
  readonly files: readonly DataRecord[];
  readonly isReverted: boolean;
}

const ledgerPath = (tree: Tree): string => tree.path('optimization', 'applied.jsonl');
const pathOf = (tree: Tree, file: string): string => tree.path(...file.split('/'));
const digest = (text: string): string => sha256(normalized(text)).slice(0, 16);
const signatureOf = ({ file, text }: Entry): string => digest(`${file}\n${text}`);

/** Oldest first. The earlier PAN's rows count too, though they do not say what to cut. */
export function readApplies(tree: Tree): { applies: Apply[]; problems: string[] } {
  const path = ledgerPath(tree);
  const { rows, malformed } = readLedger(tree.files, path);
  const reverted = new Set(rows.flatMap(({ row }) => (row.kind === 'revert' ? [row.apply_id] : [])));
  const applies = rows
    .filter(({ row }) => row.kind !== 'revert')
    .map(({ row, line }) => ({
      id: asText(row.apply_id) ?? `line-${line}`,
      signatures: asTexts(row.signatures),
      files: row.v === APPLIED_FORMAT ? asList(row.files).map(asRecord) : [],
      isReverted: reverted.has(row.apply_id),
    }));
  return {
    applies,
    problems: malformed.map((line) => `${path}, line ${line} cannot be read, and is left as it is.`),
  };
}

function entryFor(tree: Tree, action: DataRecord, env: Environment): Entry | Skipped {
  const field = (key: string): string => redact(normalized(asText(action[key]) ?? ''), env).trim();
  const [type, content] = [field('type').toLowerCase(), field('content')];
  const description = clipped(oneLine(field('description') || content), 200);
  if (type === 'memory_entry')
    return { description, reason: 'An entry of memory is recorded with "memory record".' };
  if (!description) return { description, reason: 'It has neither a description nor content.' };
  if (type === 'memory' || type === 'memory_append') {
    const file = posix.relative(`/${tree.root.treeDir}`, posix.resolve('/', field('path')));
    return file.startsWith('memory/') && WRITABLE.test(file)
      ? { description, file, text: content || oneLine(field('description')) }
      : { description, reason: `It names a file that is not in ${tree.path('memory')}.` };
  }
  const where = field('target') && renderField('Where', oneLine(field('target')));
  const text = [`## ${description}`, where, content.replace(/^(?=.)/gm, '> ').replace(/^$(?=\n)/gm, '>')]
    .filter(Boolean)
    .join('\n\n');
  return {
    description,
    file: `optimization/${type.startsWith('config') ? 'config-' : ''}suggestions.md`,
    text,
  };
}

function append(tree: EditableTree, file: string, entries: readonly Entry[]): DataRecord {
  const path = pathOf(tree, file);
  const before = tree.files.text(path);
  const gap = before ? (before.endsWith('\n') ? '\n' : '\n\n') : '';
  const added = `${gap}${entries.map(({ text }) => text).join('\n\n')}\n`;
  const after = (before ?? '') + withLineEnding(added, lineEndingOf(before ?? ''));
  tree.files.write(path, after);
  return { file, created: before === undefined, added, sha: digest(after) };
}

export interface Applied {
  readonly apply_id: string | null;
  readonly report: string;
  readonly applied: readonly { readonly description: string; readonly path: string }[];
  readonly skipped: readonly Skipped[];
  readonly warnings: readonly string[];
}

export function applyReport(tree: EditableTree, report: Report, env: Environment): Applied {
  const { applies, problems } = readApplies(tree);
  const id = `apply-${applies.length + problems.length + 1}-${timestamp().slice(0, 19).replace(/[-:]/g, '')}`;
  const writtenBy = new Map(
    applies.flatMap((apply) =>
      apply.isReverted ? [] : apply.signatures.map((signature) => [signature, apply.id] as const),
    ),
  );
  const entries: Entry[] = [];
  const skipped: Skipped[] = [];
  for (const entry of readActions(tree, report).map((action) => entryFor(tree, action, env))) {
    if ('reason' in entry) skipped.push(entry);
    else if (writtenBy.has(signatureOf(entry)))
      skipped.push({
        description: entry.description,
        reason: `${writtenBy.get(signatureOf(entry))} has recorded it already.`,
      });
    else {
      entries.push(entry);
      writtenBy.set(signatureOf(entry), id);
    }
  }
  const files = [...groupBy(entries, ({ file }) => file)].map(([file, own]) => append(tree, file, own));
  const row = {
    v: APPLIED_FORMAT,
    kind: 'apply',
    apply_id: id,
    ts: timestamp(),
    report: report.name,
    signatures: entries.map(signatureOf),
    files,
  };
  appendRows(tree.files, ledgerPath(tree), files.length > 0 ? [row] : []);
  const toMemory = entries.some(({ file }) => file.startsWith('memory/'));
  return {
    apply_id: files.length > 0 ? id : null,
    report: report.path,
    applied: entries.map(({ description, file }) => ({ description, path: pathOf(tree, file) })),
    skipped,
    warnings: [
      ...problems,
      ...(toMemory
        ? [
            `No agent is given ${tree.path('memory')}. Put a lesson in the project's instructions or in a test.`,
          ]
        : []),
    ],
  };
}

function refusal(message: string, remedy: string): PanError {
  return new PanError('revert_refused', message, { remedy });
}

/** Without an id, the latest that still stands. */
export function revertApply(
  tree: EditableTree,
  id: string | undefined,
): { reverted: string; files: string[] } {
  const standing = readApplies(tree).applies.filter(({ isReverted }) => !isReverted);
  const apply = standing.findLast((one) => !id || one.id === id);
  if (!apply) {
    throw new PanError('apply_not_found', `There is no apply ${id ? `${id} ` : ''}to revert.`, {
      remedy:
        standing.length > 0
          ? `These stand: ${standing
              .slice(-5)
              .map((one) => one.id)
              .join(', ')}.`
          : 'None stands.',
    });
  }
  const byHand = 'Take its text out by hand.';
  if (apply.files.length === 0)
    throw refusal(`The record of ${apply.id} does not say what it wrote.`, byHand);
  const files = apply.files.map(({ file: name, created, added, sha }) => {
    const file = asText(name) ?? '';
    if (!WRITABLE.test(file))
      throw refusal(`The record of ${apply.id} names ${file}, which no apply writes.`, byHand);
    const path = pathOf(tree, file);
    const later = standing
      .slice(standing.indexOf(apply) + 1)
      .findLast((other) => other.files.some((one) => one.file === file));
    if (later)
      throw refusal(
        `${later.id} wrote to ${path} afterwards.`,
        `Run "pan-tools optimize revert ${later.id}" first.`,
      );
    const text = tree.files.text(path) ?? '';
    const ours = withLineEnding(typeof added === 'string' ? added : '', lineEndingOf(text));
    if (digest(text) !== sha || !text.endsWith(ours))
      throw refusal(`${path} has changed since ${apply.id}.`, byHand);
    if (created) tree.files.remove(path);
    else tree.files.write(path, text.slice(0, text.length - ours.length));
    return path;
  });
  appendRows(tree.files, ledgerPath(tree), [
    { v: APPLIED_FORMAT, kind: 'revert', apply_id: apply.id, ts: timestamp() },
  ]);
  return { reverted: apply.id, files };
}
