// Works on a backup of any schema version.
import type { StudentIdentifiers } from '../../domain/students/erasure.ts';
import type { Store } from '../store.ts';

/** Identifies one import of one essay across copies of the workspace, and contains no personal data. */
export const VERSION_STAMP = `versions.id || ' ' || versions.created_at`;

export function loadStudentIdentifiers(store: Store): StudentIdentifiers[] {
  const selectFromVersions = (value: string): string =>
    `SELECT student_id AS id, ${value} AS value FROM submissions JOIN versions ON submission_id = submissions.id`;
  const [getIds, getStamps, getImportHashes] = [
    'SELECT DISTINCT student_id AS id, value FROM student_ids',
    selectFromVersions(VERSION_STAMP),
    selectFromVersions('arrival_hash'),
  ].map((sql) => {
    const rows = Map.groupBy(store.all<{ id: number; value: string }>(sql), ({ id }) => id);
    return (id: number): string[] => rows.get(id)?.map(({ value }) => value) ?? [];
  });
  const hasAliases = hasTable(store, 'student_aliases');
  const aliases = Map.groupBy(
    hasAliases
      ? store.all<{ id: number; rowId: number; name: string }>(
          'SELECT student_id AS id, former_id AS rowId, name FROM student_aliases',
        )
      : [],
    ({ id }) => id,
  );
  return store.all<{ id: number; name: string | null }>('SELECT id, name FROM students').map(({ id, name }) => ({
    rowId: id,
    name,
    ids: getIds(id),
    stamps: getStamps(id),
    importHashes: getImportHashes(id),
    aliases: aliases.get(id)?.map((alias) => ({ rowId: alias.rowId, name: alias.name })),
  }));
}

/** A backup may predate a table. */
export const hasTable = (store: Store, name: string): boolean =>
  store.one('SELECT 1 FROM sqlite_schema WHERE name = ?', name) !== undefined;
