// The memory that a host keeps of a project by itself. Only Claude Code's has an index with a known limit.
import { join } from 'node:path';
import type { Place } from '../platform/environment';
import { readBytes, realPath, tolerating } from '../platform/files';
import { claude } from './claude';
import { dashed } from './records/claude';

export interface MemoryIndex {
  readonly host: string;
  readonly path: string;
  readonly bytes: Buffer;
  /** How much of it a session loads. */
  readonly limits: { readonly lines: number; readonly bytes: number };
}

/** `dir` is the main checkout, whose memory its worktrees share. */
export function memoryIndexOf({ dir, env }: Place): MemoryIndex | undefined {
  const path = join(claude.globalFolder(env), 'projects', dashed(realPath(dir)), 'memory', 'MEMORY.md');
  const bytes = tolerating(['EACCES', 'EPERM', 'EISDIR'], () => readBytes(path));
  return bytes && { host: claude.title, path, bytes, limits: { lines: 200, bytes: 25_000 } };
}
