import type { ScoreVisibility } from '../domain/grades/score-visibility.ts';
import { TEACHER_ID } from '../domain/grades/marks.ts';
import type { Store } from './store.ts';

/** By version id; undecided versions are absent. A version whose scores were exposed anywhere is 'shown'. */
export function loadScoreVisibilities(store: Store, assignmentId: number): Map<number, ScoreVisibility> {
  const rows = store.all<{ id: number; visibility: ScoreVisibility | null }>(
    `SELECT versions.id, iif(sightings.version_id IS NULL, visibility, 'shown') AS visibility
     FROM submissions JOIN versions ON submission_id = submissions.id
     LEFT JOIN score_visibility ON score_visibility.version_id = versions.id
     LEFT JOIN sightings ON sightings.version_id = versions.id AND rater_id = ? WHERE assignment_id = ?`,
    TEACHER_ID,
    assignmentId,
  );
  return new Map(rows.flatMap(({ id, visibility }) => (visibility ? [[id, visibility]] : [])));
}

export function isShownInTable(store: Store, versionId: number): boolean {
  return (
    store.one(`SELECT 1 FROM score_visibility WHERE version_id = ? AND visibility = 'shown'`, versionId) !== undefined
  );
}

/** Has no effect on a version that is already decided, or no longer exists. */
export function insertScoreVisibility(store: Store, versionId: number, visibility: ScoreVisibility): void {
  store.run('INSERT OR IGNORE INTO score_visibility SELECT id, ? FROM versions WHERE id = ?', visibility, versionId);
}
