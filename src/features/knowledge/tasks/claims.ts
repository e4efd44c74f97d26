// Who holds which todo. Claims are kept in git's own folder, since each worktree has its own copy of the todos.
import { join } from 'node:path';
import type { Todo } from '../../../planning/todos';
import { timestamp } from '../../../platform/clock';
import { exists, realPath } from '../../../platform/files';
import { askGit } from '../../../platform/git';
import { appendLines } from '../../../platform/long-files';
import { readLedger } from '../../../store/ledger';
import { withLock } from '../../../store/lock';
import { preparePrivateFolder, privatePath } from '../../../store/store';
import { DiskView } from '../../../store/view';
import { asText } from '../../../text/data';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { commonGitFolder } from '../../repo/checkout';
import { unreadLines } from '../others-text';

export interface Claim {
  readonly status: 'claimed' | 'done';
  readonly holder: string | null;
  /** The project's folder in the worktree where it was made. */
  readonly checkout: string;
  readonly isHere: boolean;
  readonly since: string;
}

export interface Claims {
  /** For a todo that is pending in this checkout. */
  of(todo: Todo): Claim | undefined;
}

export interface LockedClaims extends Claims {
  record(todo: Todo, status: Claim['status'] | 'released', holder: string | null): void;
}

const FORMAT_VERSION = 1;
const LEDGER = 'pan-task-claims.jsonl';

/** `prefix` tells apart the projects of one repository. It is undefined outside git. */
function homeOf({ project, store }: ReadContext): { folder: string; prefix: string | undefined } {
  const prefix = askGit(project, 'rev-parse', '--show-prefix');
  return { folder: prefix === undefined ? privatePath(store) : commonGitFolder(project), prefix };
}

/** A file's name can be used again once its todo is done, so the time of creation is part of the key. */
const keyOf = (prefix: string | undefined, { path, created }: Todo): string =>
  `${prefix ?? ''}${path} ${created}`;

export function readClaims(context: ReadContext, { folder, prefix } = homeOf(context)): Claims {
  const { rows, malformed } = readLedger(new DiskView(folder), LEDGER);
  const damage = unreadLines(join(folder, LEDGER), malformed);
  if (damage) context.notify(damage);
  const latest = new Map(rows.map(({ row }) => [row.task, row]));
  return {
    of(todo) {
      const { status, holder, checkout, ts } = latest.get(keyOf(prefix, todo)) ?? {};
      if ((status !== 'claimed' && status !== 'done') || typeof checkout !== 'string') return undefined;
      // A claim ends with its worktree. Finished work may outlive that, on a branch.
      if (status === 'claimed' && !exists(checkout)) return undefined;
      const isHere = checkout === realPath(context.project.dir);
      return { status, holder: asText(holder) ?? null, checkout, isHere, since: asText(ts) ?? '' };
    },
  };
}

export function withClaims<T>(context: OutsideContext, work: (claims: LockedClaims) => T): T {
  const home = homeOf(context);
  if (context.dryRun) return work({ ...readClaims(context, home), record: () => undefined });
  if (home.prefix === undefined) preparePrivateFolder(context.store);
  const record: LockedClaims['record'] = (todo, status, holder) => {
    const checkout = realPath(context.project.dir);
    const row = {
      v: FORMAT_VERSION,
      ts: timestamp(),
      task: keyOf(home.prefix, todo),
      status,
      holder,
      checkout,
    };
    appendLines(join(home.folder, LEDGER), [JSON.stringify(row)]);
  };
  return withLock(join(home.folder, 'pan-task-claims.lock'), () =>
    work({ ...readClaims(context, home), record }),
  );
}
