// Ledgers and transcripts, which can be too long to hold in memory.
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder, tolerating } from './files';

const NEWLINE = 0x0a;
const CHUNK_BYTES = 128 * 1024;
/** A longer line is passed over: nothing that PAN looks for is that large. */
const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** Passed from one file to the next, since dead buffers pile up long before they are collected. */
let spare: Buffer | undefined;

/** A file's lines as bytes, each valid only until the next is taken. An absent file has none. */
export function* linesOfFile(path: string): Generator<Buffer> {
  const descriptor = tolerating(['ENOENT', 'ENOTDIR'], () => openSync(path, 'r'));
  if (descriptor === undefined) return;
  let buffer = spare ?? Buffer.allocUnsafe(CHUNK_BYTES);
  spare = undefined;
  try {
    let held = 0;
    let isOverlong = false;
    const readMore = (): number =>
      readSync(descriptor, buffer, held, Math.min(CHUNK_BYTES, buffer.length - held), null);
    for (let count; (count = readMore()) > 0;) {
      const filled = buffer.subarray(0, held + count);
      let start = 0;
      for (let end = filled.indexOf(NEWLINE, held); end >= 0; end = filled.indexOf(NEWLINE, start)) {
        if (!isOverlong) yield filled.subarray(start, end);
        isOverlong = false;
        start = end + 1;
      }
      isOverlong ||= filled.length - start >= MAX_LINE_BYTES;
      const rest = filled.subarray(isOverlong ? filled.length : start);
      if (rest.length === buffer.length) buffer = Buffer.allocUnsafe(buffer.length * 2);
      held = rest.copy(buffer);
    }
    if (held > 0) yield buffer.subarray(0, held);
  } finally {
    spare = buffer;
    closeSync(descriptor);
  }
}

/** A torn last line is closed first, so that it cannot spoil the new ones. */
export function appendLines(path: string, lines: readonly string[]): void {
  makeFolder(dirname(path));
  const descriptor = openSync(path, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.of(NEWLINE);
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    appendFileSync(descriptor, (last[0] === NEWLINE ? '' : '\n') + lines.map((line) => `${line}\n`).join(''));
  } finally {
    closeSync(descriptor);
  }
}
