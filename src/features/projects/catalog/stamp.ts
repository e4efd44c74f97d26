// Tells that files are as they were from their dates alone, which for a small project is far cheaper than git.
import { fileFacts, listFolder } from '../../../platform/files';

/** Past this many, git is the quicker. */
const MAX_ENTRIES = 1500;
/** The coarsest file systems keep dates to two seconds, so a file that young may change again unseen. */
const SETTLED_MS = 2000;

export const TOO_MANY = 'too many';

/** Of `paths` and all below them. Undefined if something changed too close to `since`. */
export function stampOf(
  paths: readonly string[],
  since: number,
  skipped: ReadonlySet<string> = new Set(),
): string | undefined {
  const queue = [...paths];
  let sum = 0;
  for (const path of queue) {
    if (queue.length > MAX_ENTRIES) return TOO_MANY;
    const { kind, modifiedMs = 0, size = 0, mode = 0 } = fileFacts(path, false) ?? {};
    if (modifiedMs > since - SETTLED_MS) return undefined;
    sum = (sum * 8191 + Math.round(modifiedMs) + size * 512 + mode) % 999_999_999_989;
    for (const { name } of kind === 'folder' ? listFolder(path) : [])
      if (name !== '.git' && !skipped.has(`${path}/${name}`)) queue.push(`${path}/${name}`);
  }
  return `${queue.length}:${sum}`;
}
