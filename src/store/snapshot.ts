import { systemCode } from '../error';
import { hasUnfinished, journalNames, UNFINISHED } from './journal-index';
import type { Store } from './store';

type Transactions = typeof import('./transaction');

/**
 * Runs `read` on a tree that no transaction is halfway through. It takes no lock unless it meets one, so
 * reading works on a read-only disk. `read` may run twice.
 */
export function readSettled<T>(store: Store, read: () => T): T {
  const before = journalNames(store);
  if (!hasUnfinished(before)) {
    const undisturbed = (): boolean => journalNames(store).join() === before.join();
    try {
      const result = read();
      if (undisturbed()) return result;
    } catch (error) {
      if (undisturbed()) throw error;
    }
  }
  // oxlint-disable-next-line typescript/no-require-imports -- most reads never need the writing half
  const { withSettledTree } = require('./transaction') as Transactions;
  try {
    return withSettledTree(store, read);
  } catch (error) {
    // A reader that may not write cannot settle anything, but staging has changed no file.
    const mayNotWrite = ['EACCES', 'EPERM', 'EROFS'].includes(systemCode(error) ?? '');
    if (!mayNotWrite || journalNames(store).includes(UNFINISHED.applying)) throw error;
    return read();
  }
}
