import type { Store } from './store.ts';

/**
 * Runs the asynchronous `body` in one transaction, inside which `Store.transaction` makes savepoints. Only for a
 * command, which has no concurrent user of `store`. A failure closes `store`, which rolls the transaction back and
 * keeps jobs that are still running from writing outside it.
 */
export async function runCommandTransaction(store: Store, body: () => Promise<void>): Promise<void> {
  try {
    store.run('BEGIN IMMEDIATE');
    await body();
    store.run('COMMIT');
  } catch (error) {
    store.close();
    throw error;
  }
}
