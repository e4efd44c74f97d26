// bus/<channel>.jsonl: messages that agents leave for each other.
import { appendRows, readLedger } from '../store/ledger';
import { asText, type Data } from '../text/data';
import { remove } from '../text/edits';
import { splitLines } from '../text/lines';
import type { EditableTree, Tree } from './tree';

const VERSION = 1;
const CHANNEL_FILE = /^([\w-]+)(\.archive)?\.jsonl$/i;

export interface Message {
  readonly ts: string | null;
  readonly source: string | null;
  readonly payload: Data;
}

export interface Channel {
  readonly path: string;
  /** Oldest first, each with its line. */
  readonly messages: readonly { readonly line: number; readonly message: Message }[];
  readonly malformed: readonly number[];
  readonly bytes: number;
}

/** Channels and sources are named so, since a name becomes part of a path. */
export function isBusName(name: string): boolean {
  return /^[\w-]{1,100}$/.test(name);
}

function channelPath(tree: Tree, name: string): string {
  return tree.path('bus', `${name}.jsonl`);
}

/** A channel that has no file is empty. */
export function readChannel(tree: Tree, name: string): Channel {
  const path = channelPath(tree, name);
  const { rows, malformed } = readLedger(tree.files, path);
  const messages = rows.map(({ line, row }) => ({
    line,
    message: { ts: asText(row.ts) ?? null, source: asText(row.source) ?? null, payload: row.payload ?? null },
  }));
  return { path, messages, malformed, bytes: Buffer.byteLength(tree.files.text(path) ?? '') };
}

export function listChannels(tree: Tree): (Channel & { name: string; isArchive: boolean })[] {
  return tree.files.list(tree.path('bus')).flatMap(({ name: file, kind }) => {
    const [, name, archive = ''] = CHANNEL_FILE.exec(file) ?? [];
    return name && kind === 'file'
      ? { ...readChannel(tree, name + archive), name: name + archive, isArchive: archive !== '' }
      : [];
  });
}

export function publish(tree: EditableTree, name: string, message: Message): { path: string; bytes: number } {
  const path = channelPath(tree, name);
  appendRows(tree.files, path, [{ ...message, v: VERSION }]);
  return { path, bytes: Buffer.byteLength(tree.files.text(path) ?? '') };
}

/** Every other line stays, the unreadable ones too. */
export function removeMessages(tree: EditableTree, { path }: Channel, lines: readonly number[]): void {
  const source = tree.files.text(path);
  if (source === undefined) return;
  const all = splitLines(source);
  const taken = lines.flatMap((line) => all[line - 1] ?? []);
  tree.edit(
    { path, source },
    taken.map(({ start, next }) => remove({ start, end: next })),
  );
}

/** Gives the archive's path, or undefined if the channel has no file. */
export function archiveChannel(tree: EditableTree, name: string, now: string): string | undefined {
  const path = channelPath(tree, name);
  if (!tree.files.kind(path)) return undefined;
  const archive = channelPath(tree, `${name}-${now.replace(/[:.]/g, '-')}.archive`);
  tree.files.move(path, archive);
  return archive;
}
