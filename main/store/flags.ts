import type { Flag, FlagKind } from '../../models/flags/flags.ts';
import type { StoredFlag } from '../domain/scoring/predictions.ts';
import { bindOptionalList, buildOptionalListSql, IN_LIST, type Store } from './store.ts';

/** This flag depends on the marks, so every refit recomputes it. */
const SCORER_FLAG_KIND: FlagKind = 'unfamiliar';

export function updateUnfamiliarFlags(store: Store, essayIds: number[], unfamiliarIds: Set<number>): void {
  essayIds.forEach((id) => {
    store.run(
      unfamiliarIds.has(id)
        ? 'INSERT OR IGNORE INTO flags (version_id, kind) VALUES (?, ?)'
        : 'DELETE FROM flags WHERE version_id = ? AND kind = ?',
      id,
      SCORER_FLAG_KIND,
    );
  });
}

/** Whether the flags of all `versionIds` were computed from the inputs with the key `inputHash`. */
export function hasCurrentFlags(store: Store, versionIds: number[], inputHash: string): boolean {
  const sql = `SELECT count(*) AS count FROM flag_keys WHERE input_hash = ? AND version_id ${IN_LIST}`;
  return store.one<{ count: number }>(sql, inputHash, JSON.stringify(versionIds))!.count === versionIds.length;
}

/** Replaces every flag but the scorer's. `flags` is parallel to `versionIds`, which each `Flag.other` indexes. */
export function replaceFlags(store: Store, versionIds: number[], flags: Flag[][], inputHash: string): void {
  store.transaction(() => {
    versionIds.forEach((versionId, index) => {
      store.run('DELETE FROM flags WHERE version_id = ? AND kind != ?', versionId, SCORER_FLAG_KIND);
      store.run('INSERT OR REPLACE INTO flag_keys SELECT id, ? FROM versions WHERE id = ?', inputHash, versionId);
      for (const { kind, passage, other } of flags[index]) {
        store.run(
          'INSERT INTO flags VALUES (?, ?, ?, ?, ?)',
          versionId,
          kind,
          passage?.start ?? null,
          passage?.end ?? null,
          other === undefined ? null : versionIds[other],
        );
      }
    });
  });
}

export function loadFlags(store: Store, assignmentId: number, versionIds?: number[]): Map<number, StoredFlag[]> {
  const rows = store.all<StoredFlag>(
    `SELECT version_id AS versionId, kind, passage_start AS start, passage_end AS end, other_version_id AS otherId
     FROM submissions JOIN versions ON submission_id = submissions.id JOIN flags ON version_id = versions.id
     WHERE assignment_id = ? AND ${buildOptionalListSql('version_id', versionIds)}`,
    assignmentId,
    bindOptionalList(versionIds),
  );
  return Map.groupBy(rows, ({ versionId }) => versionId);
}
