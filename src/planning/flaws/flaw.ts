import { PanError, systemCode } from '../../error';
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

/** What `read` gives, or the reason why the files would not let it. A bug is still thrown. */
export function orDamage<T>(read: () => T): T | PanError {
  try {
    return read();
  } catch (error) {
    if (error instanceof PanError) return error;
    if (!(error instanceof Error) || !systemCode(error)) throw error;
    return new PanError('unreadable', `${error.message}.`, {
      remedy: "Check that file's permissions, and where it leads if it is a link.",
    });
  }
}

export function unlessDamaged<T>(read: () => T): T | undefined {
  const result = orDamage(read);
  return result instanceof PanError ? undefined : result;
}
