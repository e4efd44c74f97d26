import { code, dotted, type Item } from '../../page/components';
import type { Place } from '../../platform/environment';
import { askGit } from '../../platform/git';

export interface Commit {
  readonly hash: string;
  readonly date: string;
  readonly author: string;
  readonly subject: string;
  /** Only if `--numstat` was asked for. */
  readonly changes: readonly { path: string; added: number; removed: number }[];
}

/** Newest first. None without git. */
export function readCommits(project: Place, ...args: string[]): Commit[] {
  const log = askGit(project, 'log', '--no-show-signature', '--format=%x00%h%n%cs%n%an%n%s', ...args) ?? '';
  return log
    .split('\0')
    .slice(1)
    .map((entry) => {
      const [hash = '', date = '', author = '', subject = '', ...stats] = entry.split('\n');
      const changes = stats.filter(Boolean).map((line) => {
        const [added, removed, path = ''] = line.split('\t');
        // Git counts no lines in a binary file.
        return { path, added: Number(added) || 0, removed: Number(removed) || 0 };
      });
      return { hash, date, author, subject, changes };
    });
}

export function commitItem({ hash, date, author, subject }: Commit): Item {
  return { text: subject, detail: dotted(code(hash), author), aside: date };
}
