// What the journal's folder says by its file names alone. Every reading verb asks, so this stays small.
import { listFolder } from '../platform/files';
import { privatePath, type Store } from './store';

/** The entry of a transaction that is under way: first writing temporary files, then renaming them. */
export const UNFINISHED = { staging: 'staging.json', applying: 'applying.json' } as const;

export function journalPath(store: Store, ...name: string[]): string {
  return privatePath(store, 'journal', ...name);
}

/** Any transaction that begins or ends changes this list. */
export function journalNames(store: Store): string[] {
  return listFolder(journalPath(store)).map(({ name }) => name);
}

export function hasUnfinished(names: readonly string[]): boolean {
  return names.includes(UNFINISHED.staging) || names.includes(UNFINISHED.applying);
}
