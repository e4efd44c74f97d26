import { PanError } from '../error';
import { fileFacts, MAX_FILE_BYTES, readBytes, readLink } from '../platform/files';

/** What is at a path: everything needed to put it back. */
export type Image =
  | { readonly kind: 'absent' | 'folder' }
  | { readonly kind: 'file' | 'link'; readonly bytes: Buffer; readonly mode?: number };

export interface Change {
  readonly path: string;
  readonly before: Image;
  readonly after: Image;
  /** It can be made again, so if it is new, nobody need wait until it is on the disk. Not journalled. */
  readonly isExpendable?: boolean;
}

export const ABSENT: Image = { kind: 'absent' };
export const FOLDER: Image = { kind: 'folder' };

export function bytesOf(image: Image): Buffer | undefined {
  return 'bytes' in image ? image.bytes : undefined;
}

export function imageAt(path: string): Image {
  const facts = fileFacts(path, false);
  if (!facts) return ABSENT;
  if (facts.kind === 'folder') return FOLDER;
  if (facts.kind === 'link') return { kind: 'link', bytes: Buffer.from(readLink(path)) };
  if (facts.size > MAX_FILE_BYTES) {
    throw new PanError(
      'file_too_large',
      `${path} is larger than 32 MB, so a change to it could not be undone.`,
      {
        remedy: 'Move it out of the planning tree first.',
      },
    );
  }
  const bytes = readBytes(path);
  return bytes ? { kind: 'file', bytes, mode: facts.mode } : ABSENT;
}

export function sameImage(a: Image, b: Image): boolean {
  const [first, second] = [bytesOf(a), bytesOf(b)];
  return a.kind === b.kind && (!first || !second || first.equals(second));
}

export function reversed(changes: readonly Change[]): Change[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}
