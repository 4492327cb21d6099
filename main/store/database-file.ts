// Operations on a workspace's database file while no store is open on it.
import { StoreError } from '../errors.ts';
import { getSchemaVersion } from './schema.ts';
import { withDatabase } from './store.ts';

/** Returns the schema version of `file`. Throws a 'damaged' `StoreError` if it has tables but no version. */
export function readFileSchemaVersion(file: string): number {
  return withDatabase(file, 'write', (database) => {
    const version = getSchemaVersion(database);
    if (version <= 0 && database.prepare('SELECT 1 FROM sqlite_schema').get()) throw new StoreError('damaged');
    return version;
  });
}

/** Checkpoints and removes the write-ahead log, so that `file` can be replaced. Fails if another program has it open. */
export function disableWriteAheadLog(file: string): void {
  withDatabase(file, 'write', (database) => database.pragma('journal_mode = DELETE'));
}
