import type { MarkbookStudent } from '../domain/markbook/markbook.ts';
import { UserError } from '../errors.ts';
import { buildExternalIdSql } from './roster-sql.ts';
import type { Store } from './store.ts';

export function loadLiveClassName(store: Store, classId: number): string {
  const row = store.one<{ name: string }>('SELECT name FROM classes WHERE id = ? AND removed_at IS NULL', classId);
  if (!row) throw new UserError('That class no longer exists.');
  return row.name;
}

/** Each with their latest id that is valid in every assignment. */
export function loadEnrolledStudents(store: Store, classId: number): MarkbookStudent[] {
  return store.all(
    `SELECT students.id AS authorId, name AS student, ${buildExternalIdSql('0', 'students.id')} AS studentId
     FROM enrolments JOIN students ON students.id = student_id WHERE class_id = ?`,
    classId,
  );
}

/** The class's assignments outside the trash, by due date, or else by when their first essay was added. */
export function loadDatedAssignmentIds(store: Store, classId: number): number[] {
  return store
    .all<{ id: number }>(
      `SELECT id FROM assignment_classes AS own JOIN assignments ON id = assignment_id WHERE class_id = ? AND NOT removed
       ORDER BY coalesce(own.due_at, assignments.due_at, (SELECT min(versions.created_at) FROM versions
         WHERE submission_id = (SELECT min(id) FROM submissions WHERE assignment_id = own.assignment_id)), created_at), id`,
      classId,
    )
    .map(({ id }) => id);
}
