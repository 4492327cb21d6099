// Removal is a soft delete: the rows go to the trash, and `eraseExpired` erases them after the retention period.
import { setImmediate } from 'node:timers/promises';
import { loadSubmission } from './essays.ts';
import { deleteUnreferencedStudent } from './rosters.ts';
import { IN_LIST, type Store } from './store.ts';

export function updateAssignmentsRemoved(store: Store, ids: number[], removedAt: string): void {
  store.run(
    `UPDATE assignments SET removed = 1, removed_at = ? WHERE NOT removed AND id ${IN_LIST}`,
    removedAt,
    JSON.stringify(ids),
  );
}

/** Archived assignments are included, and removed ones are not. */
export function loadClassAssignmentIds(store: Store, className: string): number[] {
  return store
    .all<{ id: number }>(
      `SELECT assignments.id FROM classes JOIN assignment_classes ON class_id = classes.id
       JOIN assignments ON assignments.id = assignment_id WHERE name = ? AND NOT removed`,
      className,
    )
    .map(({ id }) => id);
}

/** A new class of the same name does not inherit a removed class's students. */
export function updateClassRemoved(store: Store, name: string, removedAt: string): void {
  store.run('UPDATE classes SET removed_at = ? WHERE name = ? AND removed_at IS NULL', removedAt, name);
}

/**
 * Frees `name` if its class has no assignment outside the trash, and so is listed nowhere. The class is dated to the
 * epoch, because the trash groups a class with the assignments whose `removed_at` equals its own.
 */
export function updateEmptyClassRemoved(store: Store, name: string): void {
  store.run(
    `UPDATE classes SET removed_at = ? WHERE name = ? COLLATE NOCASE AND removed_at IS NULL AND id NOT IN (
       SELECT class_id FROM assignment_classes JOIN assignments ON id = assignment_id WHERE NOT removed)`,
    new Date(0).toISOString(),
    name,
  );
}

/** Returns the id of the essay's assignment. */
export function updateEssayRemoved(store: Store, versionId: number): number {
  const { id, assignmentId } = loadSubmission(store, versionId);
  store.run(
    `UPDATE submissions SET assignment_id = NULL, removed_from = assignment_id, removed_at = ?
     WHERE id = ? AND assignment_id IS NOT NULL`,
    new Date().toISOString(),
    id,
  );
  return assignmentId;
}

/** Undefined if the assignment is removed or erased. */
export function loadLiveAssignmentTitle(store: Store, id: number): string | undefined {
  return store.one<{ title: string }>('SELECT title FROM assignments WHERE id = ? AND NOT removed', id)?.title;
}

export function loadVersionAuthor(store: Store, versionId: number): string | undefined {
  return store.one<{ name: string }>(
    `SELECT coalesce(name, file_name) AS name FROM versions JOIN submissions ON submissions.id = submission_id
     LEFT JOIN students ON students.id = student_id WHERE versions.id = ?`,
    versionId,
  )?.name;
}

/** Rows deleted per event loop iteration. */
const BATCH_SIZE = 20;

/** Runs the DELETE in `sql` in batches until no row matches, and deletes the students that it leaves unreferenced. */
async function deleteInBatches(store: Store, sql: string, id: number): Promise<void> {
  for (let deletedCount = BATCH_SIZE; deletedCount === BATCH_SIZE;) {
    await setImmediate();
    deletedCount = store.transaction(() => {
      const rows = store.all<{ student_id: number | null }>(`${sql} RETURNING student_id LIMIT ${BATCH_SIZE}`, id);
      for (const row of rows) deleteUnreferencedStudent(store, row.student_id);
      return rows.length;
    });
  }
}

const EXPIRED_SUBMISSIONS = 'SELECT id FROM submissions WHERE removed_from IS NOT NULL AND removed_at <= ?';
const EXPIRED_ASSIGNMENTS = 'SELECT id FROM assignments WHERE removed AND removed_at <= ?';
const EXPIRED_LINKS = 'SELECT rowid FROM removed_assignment_classes WHERE removed_at <= ?';

export const hasExpiredRows = (store: Store, cutoff: string): boolean =>
  [EXPIRED_SUBMISSIONS, EXPIRED_ASSIGNMENTS, EXPIRED_LINKS].some((sql) => store.one(sql, cutoff));

/** Erases the rows removed at or before `cutoff` and every unused class, in batches that yield to the event loop. */
export async function eraseExpired(store: Store, cutoff: string): Promise<void> {
  const selectIds = (sql: string, ...values: string[]): number[] =>
    store.all<{ id: number }>(sql, ...values).map(({ id }) => id);
  const submissionIds = selectIds(EXPIRED_SUBMISSIONS, cutoff);
  const assignmentIds = selectIds(EXPIRED_ASSIGNMENTS, cutoff);
  for (const id of submissionIds) await deleteInBatches(store, 'DELETE FROM submissions WHERE id = ?', id);
  for (const id of assignmentIds) {
    await deleteInBatches(store, 'DELETE FROM submissions WHERE assignment_id = ?', id);
    await deleteInBatches(store, 'DELETE FROM submissions WHERE removed_from = ?', id);
    await deleteInBatches(store, 'DELETE FROM roster_overrides WHERE assignment_id = ?', id);
    store.run('DELETE FROM assignments WHERE id = ?', id);
  }
  store.run(`DELETE FROM removed_assignment_classes WHERE rowid IN (${EXPIRED_LINKS})`, cutoff);
  const buildUnusedCondition = (column: string): string =>
    `${column} NOT IN (SELECT class_id FROM assignment_classes UNION SELECT class_id FROM removed_assignment_classes
       UNION SELECT class_id FROM submissions WHERE removed_from IS NOT NULL AND class_id IS NOT NULL)`;
  for (const id of selectIds(`SELECT id FROM classes WHERE ${buildUnusedCondition('id')}`)) {
    await deleteInBatches(
      store,
      `DELETE FROM enrolments WHERE class_id = ? AND ${buildUnusedCondition('class_id')}`,
      id,
    );
    await deleteInBatches(
      store,
      `DELETE FROM roster_overrides WHERE class_id = ? AND ${buildUnusedCondition('class_id')}`,
      id,
    );
    store.run(`DELETE FROM classes WHERE id = ? AND ${buildUnusedCondition('id')}`, id);
  }
}
