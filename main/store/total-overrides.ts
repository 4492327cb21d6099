import type { Assignment } from '../domain/assignments/assignment.ts';
import type { TotalOverride } from '../domain/grades/total-override.ts';
import { computeTotalBounds } from '../domain/rubrics/scale.ts';
import { haveSameDirections } from '../domain/rubrics/versions.ts';
import { loadRubric } from './rubrics.ts';
import type { Store } from './store.ts';

/** By version id. A version without an override of its own maps to the latest one of its submission. */
export function loadTotalOverrides(store: Store, { id: assignmentId, rubric }: Assignment): Map<number, TotalOverride> {
  const rows = store.all<{ id: number; versionId: number; rubricVersionId: number; total: number }>(
    `SELECT sibling.id, version_id AS versionId, rubric_version_id AS rubricVersionId, total
     FROM total_overrides CROSS JOIN versions ON versions.id = version_id
     CROSS JOIN submissions ON submissions.id = versions.submission_id
     JOIN versions AS sibling ON sibling.submission_id = submissions.id
     WHERE assignment_id = ? ORDER BY sibling.id = version_id, version_id`,
    assignmentId,
  );
  const scales = new Map(
    [...new Set(rows.map(({ rubricVersionId }) => rubricVersionId))].map((id) => {
      const { criteria } = loadRubric(store, id);
      const hasSameDirection = haveSameDirections(criteria, rubric.criteria);
      return [id, { maxTotal: computeTotalBounds(criteria).max, hasSameDirection }];
    }),
  );
  return new Map(
    rows.map(({ id, versionId, rubricVersionId, total }) => [
      id,
      { versionId, total, ...scales.get(rubricVersionId)! },
    ]),
  );
}

/** A null `total` deletes the override. */
export function updateTotalOverride(
  store: Store,
  versionId: number,
  rubricVersionId: number,
  total: number | null,
): void {
  store.run('DELETE FROM total_overrides WHERE version_id = ?', versionId);
  if (total !== null) store.run('INSERT INTO total_overrides VALUES (?, ?, ?)', versionId, rubricVersionId, total);
}
