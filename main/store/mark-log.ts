// Queries on the history of marks, which the current marks do not show.
import { TEACHER_ID, type MarkOrigin } from '../domain/grades/marks.ts';
import type { Store } from './store.ts';

/** The ids of the versions that a rater marked, in the order of their first marks. */
export function loadMarkingOrder(store: Store, assignmentId: number, raterId: number): number[] {
  return store
    .all<{ id: number }>(
      `SELECT version_id AS id FROM submissions JOIN versions ON submission_id = submissions.id
       JOIN marks ON version_id = versions.id WHERE assignment_id = ? AND rater_id = ?
       GROUP BY version_id ORDER BY min(marks.id)`,
      assignmentId,
      raterId,
    )
    .map(({ id }) => id);
}

/** The teacher's last entry for a cell that was not a resolution. */
export function loadLastOwnMark(
  store: Store,
  versionId: number,
  criterionId: number,
): { value: number | null; origin: MarkOrigin } | undefined {
  return store.one(
    `SELECT value, chosen AS origin FROM marks
     WHERE version_id = ? AND criterion_id = ? AND rater_id = ? AND chosen != 'resolved' ORDER BY id DESC LIMIT 1`,
    versionId,
    criterionId,
    TEACHER_ID,
  );
}
