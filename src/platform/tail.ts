// Reads a file from its end, so that the work does not grow with the file.
import { closeSync, openSync, readSync } from 'node:fs';
import { fileFacts } from './files';

const CHUNK_BYTES = 64 * 1024;
const LINE_FEED = 0x0a;

/**
 * The lines within the last `maxBytes`, newest first, as bytes: most are passed over without being decoded.
 * The first is what follows the last line break, so it is empty unless a line is unfinished.
 */
export function* linesFromEnd(path: string, maxBytes: number): Generator<Buffer, void> {
  const facts = fileFacts(path);
  if (facts?.kind !== 'file' || facts.size === 0) return;
  const descriptor = openSync(path, 'r');
  try {
    let later: Buffer[] = [];
    for (let end = facts.size; end > 0; end -= CHUNK_BYTES) {
      if (facts.size - end >= maxBytes) return;
      const start = Math.max(0, end - CHUNK_BYTES);
      let chunk = Buffer.allocUnsafe(end - start);
      chunk = chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, start));
      for (let at = chunk.lastIndexOf(LINE_FEED); at >= 0; at = chunk.lastIndexOf(LINE_FEED)) {
        const line = chunk.subarray(at + 1);
        yield later.length > 0 ? Buffer.concat([line, ...later]) : line;
        [chunk, later] = [chunk.subarray(0, at), []];
      }
      later.unshift(chunk);
    }
    yield Buffer.concat(later);
  } finally {
    closeSync(descriptor);
  }
}

export function endsMidLine(path: string): boolean {
  const [unfinished] = linesFromEnd(path, Infinity);
  return Boolean(unfinished?.length);
}
