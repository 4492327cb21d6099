import { toLocalTime } from '../domain/grades/lateness.ts';
import { filterByClass, type MissingOutcome, type MissingWork } from '../domain/students/roster.ts';
import { buildExternalIdSql, buildMemberClassSql, buildRosterSql, SUBMISSION_CLASS_ID } from './roster-sql.ts';
import type { Store } from './store.ts';

/** Whether `classId` has an essay or a zero in the assignment, and no due date lies ahead. */
export function isCollected(store: Store, assignmentId: number, classId: number | null): boolean {
  const row = store.one(
    `SELECT 1 FROM assignments LEFT JOIN assignment_classes AS own ON own.assignment_id = assignments.id AND own.class_id = ?
     WHERE assignments.id = ? AND coalesce(own.due_at, assignments.due_at, '') < ? AND (
       EXISTS (SELECT 1 FROM submissions WHERE assignment_id = assignments.id AND ${SUBMISSION_CLASS_ID} IS own.class_id)
       OR EXISTS (SELECT 1 FROM missing_work WHERE assignment_id = assignments.id AND outcome = 'zero'
         AND ${buildMemberClassSql('assignments.id', 'missing_work.student_id')} IS own.class_id))`,
    classId,
    assignmentId,
    toLocalTime(new Date()),
  );
  return row !== undefined;
}

/** The students on the assignment's roster who have no essay in it, by name. `classId` selects one class. */
export function loadMissingWork(store: Store, assignmentId: number, classId?: number): MissingWork[] {
  const rows = store.all<Omit<MissingWork, 'status'> & { outcome: MissingOutcome | null }>(
    `WITH target (id) AS (SELECT ?), expected (id) AS (${buildRosterSql('target')}
       EXCEPT SELECT student_id FROM target JOIN submissions ON assignment_id = target.id)
     SELECT students.id AS authorId, name AS student, ${buildExternalIdSql('target.id', 'students.id')} AS studentId,
       ${buildMemberClassSql('target.id', 'students.id')} AS classId,
       (SELECT outcome FROM missing_work WHERE assignment_id = target.id AND student_id = students.id) AS outcome
     FROM target, expected JOIN students ON students.id = expected.id ORDER BY name COLLATE NOCASE, students.id`,
    assignmentId,
  );
  const selectedRows = filterByClass(rows, classId);
  const classIds = [...new Set(selectedRows.map((row) => row.classId))];
  const collectedIds = classIds.filter((id) => isCollected(store, assignmentId, id));
  return selectedRows.map(({ outcome, ...row }) => ({
    ...row,
    status: outcome ?? (collectedIds.includes(row.classId) ? 'missing' : 'awaited'),
  }));
}

/** A null `outcome` deletes the decision. */
export function updateMissingOutcome(
  store: Store,
  assignmentId: number,
  studentId: number,
  outcome: MissingOutcome | null,
): void {
  store.run('DELETE FROM missing_work WHERE assignment_id = ? AND student_id = ?', assignmentId, studentId);
  if (outcome) store.run('INSERT INTO missing_work VALUES (?, ?, ?)', assignmentId, studentId, outcome);
}
