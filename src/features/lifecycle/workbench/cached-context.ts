// The planning files that seldom change and are read again and again, so that their size is paid for many times.
import { PanError } from '../../../error';
import { setting } from '../../../planning/config';
import type { Tree } from '../../../planning/tree';
import { normalized } from '../../../text/lines';
import { estimateTokens } from '../../../text/wording';
import { insideProject } from '../../../verb/path-param';

export type ContextStatus = 'healthy' | 'warning' | 'critical';

export interface ContextBlock {
  readonly path: string;
  /** With plain line endings, so that a file measures the same however it was saved. */
  readonly content: string;
  readonly bytes: number;
  readonly tokens: number;
}

export interface CachedContext {
  readonly blocks: readonly ContextBlock[];
  readonly totalBytes: number;
  readonly totalTokens: number;
  readonly status: ContextStatus;
}

/** In tokens, for the whole set. */
export const CONTEXT_LIMITS = { warning: 15_000, critical: 25_000 };

export function cachedContext(tree: Tree): CachedContext {
  const documents = (['project', 'requirements', 'roadmap', 'state'] as const).map((name) =>
    tree.documentPath(name),
  );
  const paths = new Set([...documents, tree.path('standards.md'), ...extraFiles(tree)]);
  const blocks = [...paths].flatMap((path) => {
    if (tree.files.kind(path) !== 'file') return [];
    const content = normalized(tree.files.text(path) ?? '');
    return { path, content, bytes: Buffer.byteLength(content), tokens: estimateTokens(content) };
  });
  const totalTokens = blocks.reduce((sum, { tokens }) => sum + tokens, 0);
  return {
    blocks,
    totalBytes: blocks.reduce((sum, { bytes }) => sum + bytes, 0),
    totalTokens,
    status: statusAt(totalTokens, CONTEXT_LIMITS),
  };
}

export function statusAt(figure: number, limits: typeof CONTEXT_LIMITS): ContextStatus {
  if (figure >= limits.critical) return 'critical';
  return figure >= limits.warning ? 'warning' : 'healthy';
}

function extraFiles(tree: Tree): string[] {
  const site = { dir: tree.root.projectDir, root: tree.root };
  try {
    return setting(tree, 'cache.extra_files').map((path) => insideProject(path, site));
  } catch (error) {
    if (!(error instanceof PanError) || error.code !== 'outside_project') throw error;
    throw new PanError(error.code, `In cache.extra_files, ${error.message}`, error.details);
  }
}
