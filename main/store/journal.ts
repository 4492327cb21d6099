// Records row changes through temporary triggers, and reverts them. The triggers are generated from the schema, so a new
// table or column is covered without a change here. The idea is that of https://sqlite.org/undoredo.html.
import { isDeepStrictEqual } from 'node:util';
import type { SqlValue, Store } from './store.ts';
import { CURRENT_VERSION_ID } from './versions.ts';

type Row = Record<string, SqlValue>;

export interface RowChange {
  /** A 'dependency' is an unchanged cache row that a deleted row needs. It is inserted again if it is missing. */
  type: 'insert' | 'update' | 'delete' | 'dependency';
  table: string;
  /** The primary key after the change. */
  key: Row;
  /** The previous values: every column of a deleted row, and the changed columns of an updated one. */
  previous: Row;
  /** The row's integer columns, from which its essay and assignment can be found. */
  ids: Record<string, number>;
}

/** Recomputed after a revert. */
const CACHE_TABLES = [
  'layouts',
  'readings',
  'findings',
  'flags',
  'flag_keys',
  'advice',
  'models',
  'model_marks',
  'predictions',
];

/**
 * Inserts and updates in these are never reverted. A score exposure is a fact. A rubric version is immutable and has no effect
 * until an assignment refers to it, and cached models refer to its id.
 */
const APPEND_ONLY_TABLES = [
  'sightings',
  'criterion_sightings',
  'score_visibility',
  'rubrics',
  'rubric_versions',
  'criteria',
  'criterion_versions',
  'levels',
];

/** A refit deletes these rows once no approval refers to them. */
const APPROVAL_DEPENDENCIES = {
  models: 'id = old.model_id',
  model_marks: 'model_id = old.model_id',
  predictions: 'model_id = old.model_id AND version_id = old.version_id',
};

interface TableSchema {
  columns: string[];
  keyColumns: string[];
}

const quoteName = (name: string): string => `"${name}"`;
const buildAssignments = (row: Row): string[] => Object.keys(row).map((column) => `${quoteName(column)} = ?`);
const pickColumns = (row: Row, columns: string[]): Row =>
  Object.fromEntries(columns.map((column) => [column, row[column]]));

function loadTableSchemas(store: Store): Map<string, TableSchema> {
  const rows = store.all<{ tableName: string; name: string; pk: number }>(
    `SELECT tables.name AS tableName, columns.name, pk
     FROM sqlite_schema AS tables JOIN pragma_table_info(tables.name) AS columns
     WHERE tables.type = 'table' AND tables.name NOT GLOB 'sqlite_*'`,
  );
  return new Map(
    [...Map.groupBy(rows, ({ tableName }) => tableName)].map(([table, tableRows]) => {
      const columns = tableRows.map(({ name }) => name);
      const keyColumns = tableRows.filter(({ pk }) => pk > 0).map(({ name }) => name);
      return [
        table,
        keyColumns.length > 0 ? { columns, keyColumns } : { columns: [...columns, 'rowid'], keyColumns: ['rowid'] },
      ];
    }),
  );
}

/** `values` holds one row, or for an update the old row and then the new one. */
function buildChange(
  type: RowChange['type'],
  table: string,
  { columns, keyColumns }: TableSchema,
  values: SqlValue[],
): RowChange | undefined {
  const [oldRow, newRow] = [values, values.slice(-columns.length)].map((rowValues): Row =>
    Object.fromEntries(columns.map((column, index) => [column, rowValues[index]])),
  );
  const changedColumns = columns.filter((column) => !isDeepStrictEqual(oldRow[column], newRow[column]));
  if (type === 'update' && changedColumns.length === 0) return undefined;
  const integerEntries = Object.entries(newRow).filter(([, value]) => Number.isInteger(value));
  return {
    type,
    table,
    key: pickColumns(newRow, keyColumns),
    previous: type === 'insert' ? {} : type === 'update' ? pickColumns(oldRow, changedColumns) : oldRow,
    ids: Object.fromEntries(integerEntries) as RowChange['ids'],
  };
}

export class Journal {
  readonly #store: Store;
  /** The changes of the outermost recorded operation in progress. */
  #changes: RowChange[] | undefined;

  /** Must be called outside a transaction, once for each connection. */
  constructor(store: Store) {
    this.#store = store;
    const schemas = loadTableSchemas(store);
    store.defineFunction('is_recording', () => Number(this.#changes !== undefined));
    store.defineFunction('record_change', (type, table, ...values) => {
      const change = buildChange(type as RowChange['type'], table as string, schemas.get(table as string)!, values);
      if (change) this.#changes!.push(change);
      return null;
    });
    const buildSelect = (type: RowChange['type'], table: string, ...rowNames: string[]): string => {
      const values = rowNames.flatMap((row) => schemas.get(table)!.columns.map((name) => `${row}.${quoteName(name)}`));
      return `SELECT record_change('${type}', '${table}', ${values.join(', ')})`;
    };
    const createTrigger = (event: string, table: string, statement: string, name = table): void =>
      void store.run(
        `CREATE TEMP TRIGGER "journal ${event} ${name}" ${event} ON main.${quoteName(table)}
         WHEN is_recording() BEGIN ${statement}; END`,
      );

    store.run('PRAGMA temp_store = MEMORY');
    // Makes INSERT OR REPLACE fire the delete triggers.
    store.run('PRAGMA recursive_triggers = ON');
    for (const [table, { columns }] of schemas) {
      if (CACHE_TABLES.includes(table)) continue;
      if (!APPEND_ONLY_TABLES.includes(table)) {
        createTrigger('AFTER INSERT', table, buildSelect('insert', table, 'new'));
        createTrigger('AFTER UPDATE', table, buildSelect('update', table, 'old', 'new'));
      }
      createTrigger('AFTER DELETE', table, buildSelect('delete', table, 'old'));
      if (!columns.includes('model_id') || !columns.includes('version_id')) continue;
      for (const [cache, condition] of Object.entries(APPROVAL_DEPENDENCIES)) {
        const statement = `${buildSelect('dependency', cache, cache)} FROM ${cache} WHERE ${condition}`;
        for (const event of ['BEFORE DELETE', 'BEFORE UPDATE'])
          createTrigger(event, table, statement, `${table} ${cache}`);
      }
    }
  }

  /**
   * Returns a view of the store that calls `onCommit` with the changes of each committed statement or transaction.
   * Background jobs hold the plain store, so their writes are never reported.
   */
  createRecordingStore(onCommit: (changes: RowChange[]) => void): Store {
    const store = this.#store;
    const record = <Result>(operation: () => Result, isRolledBack = false): Result => {
      const outerChanges = this.#changes;
      const changes: RowChange[] = (this.#changes = []);
      let result: Result;
      try {
        result = operation();
      } finally {
        this.#changes = outerChanges;
      }
      if (isRolledBack || changes.length === 0) return result;
      if (outerChanges) for (const change of changes) outerChanges.push(change);
      else onCommit(changes);
      return result;
    };
    return {
      ...store,
      all: (sql, ...values) => record(() => store.all(sql, ...values)),
      one: (sql, ...values) => record(() => store.one(sql, ...values)),
      run: (sql, ...values) => record(() => store.run(sql, ...values)),
      transaction: (body) => record(() => store.transaction(body)),
      runAndRollBack: (body) => record(() => store.runAndRollBack(body), true),
    };
  }

  /** Reverts `changes` in one transaction. Returns the changes that this made: reverting those is a redo. */
  revertChanges(changes: RowChange[]): RowChange[] {
    let inverseChanges: RowChange[] = [];
    const store = this.createRecordingStore((committed) => (inverseChanges = committed));
    store.transaction(() => {
      // A cascade reports children and parents in either order.
      store.deferForeignKeys();
      for (const change of changes.toReversed()) revertChange(store, change);
    });
    return inverseChanges;
  }
}

function revertChange(store: Store, { type, table, key, previous }: RowChange): void {
  const [name, condition] = [quoteName(table), buildAssignments(key).join(' AND ')];
  const [keyValues, values] = [Object.values(key), Object.values(previous)];
  if (type === 'insert') store.run(`DELETE FROM ${name} WHERE ${condition}`, ...keyValues);
  else if (type === 'update')
    store.run(`UPDATE ${name} SET ${buildAssignments(previous).join()} WHERE ${condition}`, ...values, ...keyValues);
  else
    store.run(
      `INSERT ${type === 'dependency' ? 'OR IGNORE' : ''} INTO ${name} (${Object.keys(previous).map(quoteName).join()})
       VALUES (${values.map(() => '?').join()})`,
      ...values,
    );
}

/** Whether `error` means that a revert conflicts with a write that was not recorded. */
export const isRevertConflict = (error: unknown): boolean =>
  String((error as { code?: unknown }).code).startsWith('SQLITE_CONSTRAINT');

/** The version that `changes` belong to, if there is exactly one. A change to a submission belongs to its current one. */
export function findChangedVersionId(store: Store, changes: RowChange[]): number | undefined {
  const loadCurrentVersionId = (submissionId: number): number | null | undefined =>
    store.one<{ id: number | null }>(`SELECT ${CURRENT_VERSION_ID} AS id FROM submissions WHERE id = ?`, submissionId)
      ?.id;
  const versionIds = new Set(
    changes.flatMap(
      ({ table, ids }) => (table === 'submissions' ? loadCurrentVersionId(ids.id) : ids.version_id) ?? [],
    ),
  );
  return versionIds.size === 1 ? [...versionIds][0] : undefined;
}

/** The assignments that `changes` belong to. Call it while the changed rows' parents exist. */
export function findChangedAssignmentIds(store: Store, changes: RowChange[]): number[] {
  const listIds = (table: string, ...columns: string[]): string => {
    const ids = changes.flatMap((change) => [
      ...columns.map((column) => change.ids[column]),
      change.table === table ? change.ids.id : undefined,
    ]);
    return JSON.stringify([...new Set(ids)].filter((id) => id !== undefined));
  };
  return store
    .all<{ id: number }>(
      `SELECT value AS id FROM json_each(?)
       UNION SELECT ifnull(assignment_id, removed_from) FROM submissions WHERE id IN (
         SELECT value FROM json_each(?)
         UNION SELECT submission_id FROM versions WHERE id IN (SELECT value FROM json_each(?)))`,
      listIds('assignments', 'assignment_id', 'removed_from'),
      listIds('submissions', 'submission_id'),
      listIds('versions', 'version_id'),
    )
    .map(({ id }) => id);
}
