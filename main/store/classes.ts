// Classes, and their links to assignments.
import type { LocalTime } from '../domain/grades/lateness.ts';
import type { SchoolClass } from '../domain/students/roster.ts';
import { buildMemberClassSql, SUBMISSION_CLASS_ID } from './roster-sql.ts';
import type { Store } from './store.ts';

/** The classes that have an assignment outside the trash and the archive, by name. The sample class is omitted. */
export function loadActiveClasses(store: Store): SchoolClass[] {
  return store.all<SchoolClass>(
    `SELECT id, name FROM classes WHERE removed_at IS NULL AND NOT is_archived AND id IN (
       SELECT class_id FROM assignment_classes JOIN assignments ON id = assignment_id
       WHERE NOT removed AND NOT archived AND NOT sample) ORDER BY name`,
  );
}

/** Undefined if the class is removed or erased. */
export function loadClass(store: Store, classId: number): SchoolClass | undefined {
  return store.one<SchoolClass>('SELECT id, name FROM classes WHERE id = ? AND removed_at IS NULL', classId);
}

export function findClassId(store: Store, name: string): number | undefined {
  return store.one<{ id: number }>('SELECT id FROM classes WHERE name = ? COLLATE NOCASE AND removed_at IS NULL', name)
    ?.id;
}

export function findOrInsertClass(store: Store, name: string): number {
  return findClassId(store, name) ?? store.run('INSERT INTO classes (name) VALUES (?)', name);
}

export function insertAssignmentClass(store: Store, assignmentId: number, classId: number): void {
  // An essay whose class follows only from the assignment having one must not lose it.
  store.run(
    `UPDATE submissions SET class_id = ${SUBMISSION_CLASS_ID} WHERE assignment_id = ? AND class_id IS NULL
       AND ${buildMemberClassSql('submissions.assignment_id', 'submissions.student_id')} IS NULL
       AND ? NOT IN (SELECT class_id FROM assignment_classes WHERE assignment_id = submissions.assignment_id)`,
    assignmentId,
    classId,
  );
  const removed = store.one<{ dueAt: LocalTime | null }>(
    'DELETE FROM removed_assignment_classes WHERE assignment_id = ? AND class_id = ? RETURNING due_at AS dueAt',
    assignmentId,
    classId,
  );
  store.run(
    'INSERT OR IGNORE INTO assignment_classes (assignment_id, class_id, due_at) VALUES (?, ?, ?)',
    assignmentId,
    classId,
    removed?.dueAt ?? null,
  );
}

/** Takes the class off the assignment, and moves its essays to the trash with the time `removedAt`. */
export function deleteAssignmentClass(store: Store, assignmentId: number, classId: number, removedAt: string): void {
  store.run(
    `UPDATE submissions SET assignment_id = NULL, removed_from = assignment_id, removed_at = ?, class_id = ?
     WHERE assignment_id = ? AND ${SUBMISSION_CLASS_ID} = ?`,
    removedAt,
    classId,
    assignmentId,
    classId,
  );
  store.run(
    `INSERT INTO removed_assignment_classes
     SELECT assignment_id, class_id, due_at, ? FROM assignment_classes WHERE assignment_id = ? AND class_id = ?`,
    removedAt,
    assignmentId,
    classId,
  );
  store.run('DELETE FROM assignment_classes WHERE assignment_id = ? AND class_id = ?', assignmentId, classId);
}

export function loadSubmissionClassId(store: Store, submissionId: number): number | null {
  const sql = `SELECT ${SUBMISSION_CLASS_ID} AS id FROM submissions WHERE id = ?`;
  return store.one<{ id: number | null }>(sql, submissionId)!.id;
}

export function updateSubmissionClass(store: Store, submissionId: number, classId: number): void {
  store.run('UPDATE submissions SET class_id = ? WHERE id = ?', classId, submissionId);
}

/** With `classId`, sets that class's own due date. */
export function updateDueDate(store: Store, assignmentId: number, dueAt: LocalTime | null, classId?: number): void {
  if (classId === undefined) store.run('UPDATE assignments SET due_at = ? WHERE id = ?', dueAt, assignmentId);
  else
    store.run(
      'UPDATE assignment_classes SET due_at = ? WHERE assignment_id = ? AND class_id = ?',
      dueAt,
      assignmentId,
      classId,
    );
}

/** Takes the class off the assignment if it has no student and no essay there, and is not its only class. */
export function deleteEmptyAssignmentClass(store: Store, assignmentId: number, classId: number): void {
  store.run(
    `DELETE FROM assignment_classes AS own WHERE assignment_id = ? AND class_id = ?
       AND class_id NOT IN (SELECT class_id FROM enrolments)
       AND NOT EXISTS (SELECT 1 FROM submissions WHERE assignment_id = own.assignment_id AND ${SUBMISSION_CLASS_ID} = own.class_id)
       AND EXISTS (SELECT 1 FROM assignment_classes WHERE assignment_id = own.assignment_id AND class_id != own.class_id)`,
    assignmentId,
    classId,
  );
}
