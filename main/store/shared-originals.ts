import type { Store } from './store.ts';

/** The assignment's versions whose original file is also stored, byte for byte, for another submission of it. */
export function loadSharedOriginalIds(store: Store, assignmentId: number): Set<number> {
  const rows = store.all<{ id: number }>(
    `WITH files AS MATERIALIZED (SELECT versions.id, submission_id, content_hash, length(original) AS size
       FROM submissions JOIN versions ON submission_id = submissions.id
       WHERE assignment_id = ? AND typeof(original) = 'blob')
     SELECT DISTINCT own.id FROM files AS own JOIN files AS other USING (content_hash, size)
     WHERE other.submission_id != own.submission_id
       AND (SELECT original FROM versions WHERE id = own.id) = (SELECT original FROM versions WHERE id = other.id)`,
    assignmentId,
  );
  return new Set(rows.map(({ id }) => id));
}
