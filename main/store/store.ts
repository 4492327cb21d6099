import { join } from 'node:path';
import Database from 'better-sqlite3';
import { prepareDirectory, STORE_FILE } from './directory.ts';
import { toStoreError } from './error-codes.ts';
import { applyMigrations } from './schema.ts';

/** FULL syncs each mark to disk before the window shows it. On macOS, only fullfsync flushes the drive's cache. */
export const CONNECTION_PRAGMAS =
  'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON';

/** Tests a column against a list that is bound as JSON. */
export const IN_LIST = 'IN (SELECT value FROM json_each(?))';

/** Tests a column against a list that is bound with `bindOptionalList`. An absent list admits every row. */
export const buildOptionalListSql = (column: string, list: number[] | undefined): string =>
  list ? `${column} ${IN_LIST}` : '? IS NULL';
export const bindOptionalList = (list: number[] | undefined): SqlValue => (list ? JSON.stringify(list) : null);

export type SqlValue = string | number | Uint8Array | null;

export interface Store {
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  one<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  /** Returns the id of the last inserted row. */
  run(sql: string, ...values: SqlValue[]): number;
  transaction<Result>(body: () => Result): Result;
  /** Runs `body` in a transaction that is always rolled back. */
  runAndRollBack<Result>(body: () => Result): Result;
  /** Checks foreign keys only at the commit of the current transaction. */
  deferForeignKeys(): void;
  /** Registers a variadic SQL function on this connection. */
  defineFunction(name: string, implementation: (...values: SqlValue[]) => SqlValue): void;
  /** Operations still in progress fail with an `AbortError` on their next read or write. */
  close(): void;
}

export function createStore(database: Database.Database): Store {
  const statements = new Map<string, Database.Statement>();
  function getStatement(sql: string): Database.Statement {
    if (!statements.has(sql)) statements.set(sql, database.prepare(sql));
    return statements.get(sql)!;
  }
  function runGuarded<Result>(operation: () => Result): Result {
    if (!database.open) throw new DOMException('The workspace has been closed.', 'AbortError');
    try {
      return operation();
    } catch (error) {
      throw toStoreError(error);
    }
  }
  return {
    all: <Row>(sql: string, ...values: SqlValue[]) => runGuarded(() => getStatement(sql).all(...values) as Row[]),
    one: <Row>(sql: string, ...values: SqlValue[]) =>
      runGuarded(() => getStatement(sql).get(...values) as Row | undefined),
    run: (sql, ...values) => runGuarded(() => Number(getStatement(sql).run(...values).lastInsertRowid)),
    transaction: (body) => runGuarded(() => database.transaction(body).immediate()),
    runAndRollBack: (body) =>
      runGuarded(() => {
        database.exec('BEGIN IMMEDIATE');
        try {
          return body();
        } finally {
          if (database.inTransaction) database.exec('ROLLBACK');
        }
      }),
    // Not a cached statement: SQLite applies a pragma when it is prepared.
    deferForeignKeys: () => runGuarded(() => void database.pragma('defer_foreign_keys = ON')),
    defineFunction: (name, implementation) =>
      runGuarded(() => void database.function(name, { varargs: true }, implementation as () => SqlValue)),
    close: () => void database.close(),
  };
}

/** A placeholder for a store that is not open: every method except `close` throws `reason`. */
export function createFailingStore(reason: unknown): Store {
  const throwReason = (): never => {
    throw reason;
  };
  return {
    all: throwReason,
    one: throwReason,
    run: throwReason,
    transaction: throwReason,
    runAndRollBack: throwReason,
    deferForeignKeys: throwReason,
    defineFunction: throwReason,
    close: () => undefined,
  };
}

/**
 * Opens the database in `directory`, or an in-memory one if that is omitted. It takes no lock and makes no backup: a
 * teacher's directory is opened through `Workspace`.
 */
export function openStore(directory?: string): Store {
  let database: Database.Database | undefined;
  try {
    if (directory) prepareDirectory(directory);
    database = new Database(directory ? join(directory, STORE_FILE) : ':memory:');
    applyMigrations(database.exec(CONNECTION_PRAGMAS));
    database.pragma('journal_mode = WAL');
    return createStore(database);
  } catch (error) {
    database?.close();
    throw toStoreError(error);
  }
}

/** Runs `callback` on a new connection to the existing `file`, regardless of its schema version. */
export function withDatabase<Result>(
  file: string,
  access: 'read' | 'write',
  callback: (database: Database.Database) => Result,
): Result {
  let database: Database.Database | undefined;
  try {
    database = new Database(file, { fileMustExist: true, readonly: access === 'read' });
    return callback(database);
  } catch (error) {
    throw toStoreError(error);
  } finally {
    database?.close();
  }
}
