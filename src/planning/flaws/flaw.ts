import type { Edit } from '../../text/edits';
import type { Line } from '../../text/lines';

/** Something wrong in a planning tree. */
export interface Flaw {
  readonly problem: string;
  /** What a person would do about it. */
  readonly remedy: string;
  readonly path?: string;
  /** Counted from 1. */
  readonly line?: number;
  /** The edits to `path` that mend it, if that takes no guess. */
  readonly edits?: readonly Edit[];
}

export function at({ path }: { readonly path: string }, line: Line | undefined): Pick<Flaw, 'path' | 'line'> {
  return { path, line: line && line.index + 1 };
}
