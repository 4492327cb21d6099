import { matchNewcomers } from '../domain/students/identity.ts';
import { RosterWriter } from './rosters.ts';
import { IN_LIST, type Store } from './store.ts';
import { loadClassIds, loadStudents, mergeStudentRows } from './students.ts';

/** Moves an assignment's students with it, after its classes have been changed from `previousClassIds`. */
export function moveEnrolments(store: Store, assignmentId: number, previousClassIds: number[]): void {
  const classIds = loadClassIds(store, assignmentId);
  const leftClassIds = JSON.stringify(previousClassIds.filter((id) => !classIds.includes(id)));
  if (leftClassIds === '[]') return;
  const selectIds = (sql: string, ...values: (string | number)[]): Set<number> =>
    new Set(store.all<{ id: number }>(sql, ...values).map(({ id }) => id));

  const memberIds = selectIds(
    `SELECT student_id AS id FROM enrolments WHERE class_id ${IN_LIST}`,
    JSON.stringify(classIds),
  );
  // A class that has no assignment left was in effect renamed, so its students without an essay move too.
  const movedIds = selectIds(
    `SELECT student_id AS id FROM submissions WHERE assignment_id = ? AND student_id IS NOT NULL
     UNION SELECT student_id FROM enrolments
       WHERE class_id ${IN_LIST} AND class_id NOT IN (SELECT class_id FROM assignment_classes)`,
    assignmentId,
    leftClassIds,
  );
  const writer = new RosterWriter(store);
  if (classIds.length === 1) for (const id of movedIds) writer.enrolStudent(classIds[0], id, assignmentId);
  else if (!classIds.some((id) => !previousClassIds.includes(id))) return;
  store.run(
    `DELETE FROM enrolments WHERE class_id ${IN_LIST} AND student_id ${IN_LIST}
       AND student_id IN (SELECT student_id FROM submissions UNION SELECT student_id FROM enrolments WHERE class_id ${IN_LIST})
       AND NOT EXISTS (SELECT 1 FROM submissions JOIN assignment_classes USING (assignment_id)
         WHERE student_id = enrolments.student_id AND assignment_classes.class_id = enrolments.class_id)`,
    leftClassIds,
    JSON.stringify([...movedIds]),
    JSON.stringify(classIds),
  );

  // A student with work in another assignment has an identity of their own, and may be a member's namesake.
  const establishedIds = selectIds('SELECT student_id AS id FROM submissions WHERE assignment_id != ?', assignmentId);
  const students = loadStudents(store, assignmentId);
  const pairs = matchNewcomers(
    students.filter(({ id }) => movedIds.has(id) && !memberIds.has(id) && !establishedIds.has(id)),
    students.filter(({ id, essayIds }) => memberIds.has(id) && essayIds.length === 0),
  );
  for (const [newcomer, member] of pairs) mergeStudentRows(store, member.id, newcomer.id);
}
