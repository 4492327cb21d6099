// Changes of class membership. Each leaves the rosters of the work that is already collected as they were.
import type { RosterStudent } from '../domain/students/roster.ts';
import { isCollected } from './missing-work.ts';
import { buildMemberClassSql, buildRosterSql } from './roster-sql.ts';
import { IN_LIST, type Store } from './store.ts';
import { insertEnrolment } from './students.ts';

/** Caches each class's collected assignments, so one instance must not outlive its transaction. */
export class RosterWriter {
  readonly #store: Store;
  readonly #collectedIdsByClass = new Map<number, number[]>();

  constructor(store: Store) {
    this.#store = store;
  }

  #listCollectedIds(classId: number): number[] {
    if (!this.#collectedIdsByClass.has(classId)) {
      const ids = this.#store
        .all<{ id: number }>('SELECT assignment_id AS id FROM assignment_classes WHERE class_id = ?', classId)
        .flatMap(({ id }) => (isCollected(this.#store, id, classId) ? id : []));
      this.#collectedIdsByClass.set(classId, ids);
    }
    return this.#collectedIdsByClass.get(classId)!;
  }

  /** The student is exempt from the class's collected assignments, other than `expectedAssignmentId`. */
  enrolStudent(classId: number, studentId: number, expectedAssignmentId?: number): void {
    const exemptIds = this.#listCollectedIds(classId).filter((id) => id !== expectedAssignmentId);
    if (exemptIds.length > 0)
      this.#store.run(
        `INSERT OR IGNORE INTO roster_overrides SELECT work.value, student.id, NULL
         FROM json_each(?) AS work, (SELECT ? AS id) AS student WHERE ${buildMemberClassSql('work.value', 'student.id')} IS NULL`,
        JSON.stringify(exemptIds),
        studentId,
      );
    insertEnrolment(this.#store, classId, studentId);
  }

  /** The student keeps their row wherever they have an essay or an outcome, and in each of `keptAssignmentIds`. */
  withdrawStudent(classId: number, studentId: number, keptAssignmentIds: number[] = []): void {
    // An earlier move into `classId` may have left overrides, which would list the student in the class before it.
    this.#store.run(
      `DELETE FROM roster_overrides WHERE student_id = ? AND class_id IS NOT NULL
         AND assignment_id IN (SELECT assignment_id FROM assignment_classes WHERE class_id = ?)`,
      studentId,
      classId,
    );
    this.#store.run(
      `INSERT OR REPLACE INTO roster_overrides SELECT assignment_id, student_id, class_id
       FROM enrolments AS own JOIN assignment_classes AS work USING (class_id) WHERE class_id = ? AND student_id = ? AND (
         assignment_id IN (SELECT ifnull(assignment_id, removed_from) FROM submissions WHERE student_id = own.student_id)
         OR assignment_id IN (SELECT assignment_id FROM missing_work WHERE student_id = own.student_id)
         OR assignment_id ${IN_LIST} AND assignment_id NOT IN (
           SELECT assignment_id FROM roster_overrides WHERE student_id = own.student_id))`,
      classId,
      studentId,
      JSON.stringify(keptAssignmentIds),
    );
    this.#store.run('DELETE FROM enrolments WHERE class_id = ? AND student_id = ?', classId, studentId);
  }

  /**
   * Work that the student owed `fromClassId` stays owed, and their essays keep its due dates. A null `fromClassId` means
   * that they had no class.
   */
  moveStudent(studentId: number, fromClassId: number | null, toClassId: number, expectedAssignmentId?: number): void {
    if (fromClassId === toClassId) return;
    this.#store.run(
      `UPDATE submissions SET due_class_id = ? WHERE student_id = ? AND due_class_id IS NULL
         AND ifnull(assignment_id, removed_from) IN (SELECT assignment_id FROM assignment_classes WHERE class_id = ?)`,
      fromClassId,
      studentId,
      fromClassId,
    );
    if (fromClassId !== null) this.withdrawStudent(fromClassId, studentId, this.#listCollectedIds(fromClassId));
    const previousWorkIds = this.#store.all<{ id: number }>(
      'SELECT assignment_id AS id FROM assignment_classes WHERE class_id = ?',
      fromClassId,
    );
    // Work that both classes were set stays expected, even if only the new class's has been collected.
    const sharedIds = previousWorkIds
      .map(({ id }) => id)
      .filter((id) => this.#listCollectedIds(toClassId).includes(id));
    for (const id of sharedIds)
      this.#store.run('INSERT OR IGNORE INTO roster_overrides VALUES (?, ?, ?)', id, studentId, fromClassId);
    this.enrolStudent(toClassId, studentId, expectedAssignmentId);
  }
}

/** Each class of `firstId` with a class of `secondId` that shares an assignment with it, and so is another section. */
export function loadSectionPairs(store: Store, firstId: number, secondId: number): { from: number; to: number }[] {
  return store.all(
    `SELECT own.class_id AS "from", max(other.class_id) AS "to"
     FROM assignment_classes AS own JOIN assignment_classes AS other USING (assignment_id)
     WHERE own.class_id IN (SELECT class_id FROM enrolments WHERE student_id = ?
         EXCEPT SELECT class_id FROM enrolments WHERE student_id = ?)
       AND other.class_id IN (SELECT class_id FROM enrolments WHERE student_id = ?) GROUP BY 1`,
    firstId,
    secondId,
    secondId,
  );
}

/** Null if the student is in none of the assignment's classes, and has not left one. */
export function loadMemberClassId(store: Store, assignmentId: number, studentId: number): number | null {
  return store.one<{ id: number | null }>(
    `SELECT ${buildMemberClassSql('target.work', 'target.student')} AS id FROM (SELECT ? AS work, ? AS student) AS target`,
    assignmentId,
    studentId,
  )!.id;
}

export function isEnrolled(store: Store, classId: number, studentId: number): boolean {
  return store.one('SELECT 1 FROM enrolments WHERE class_id = ? AND student_id = ?', classId, studentId) !== undefined;
}

/** Adds a student to one assignment's roster, or takes them off it. */
export function updateExpectation(store: Store, assignmentId: number, studentId: number, isExpected: boolean): void {
  store.run('DELETE FROM roster_overrides WHERE assignment_id = ? AND student_id = ?', assignmentId, studentId);
  if (!isExpected) store.run('INSERT INTO roster_overrides VALUES (?, ?, NULL)', assignmentId, studentId);
}

/** Deletes a student who has no class, no work and no row in any assignment. */
export function deleteUnreferencedStudent(store: Store, studentId: number | null): void {
  store.run(
    `DELETE FROM students WHERE id = ? AND NOT EXISTS (SELECT 1 FROM enrolments WHERE student_id = students.id)
     AND NOT EXISTS (SELECT 1 FROM submissions WHERE student_id = students.id)
     AND NOT EXISTS (SELECT 1 FROM roster_overrides WHERE student_id = students.id AND class_id IS NOT NULL)`,
    studentId,
  );
}

/** For the enclosing query's row of `students`: its ids that are valid in every assignment, as JSON. */
const STUDENT_IDS = `(SELECT json_group_array(json_object('scope', scope, 'value', value) ORDER BY rowid) FROM student_ids
  WHERE student_id = students.id AND assignment_id IS NULL)`;

/** The current members of `classId`, by name. A null `classId` selects the assignment's authors who have no class. */
export function loadRosterStudents(store: Store, classId: number | null, assignmentId: number | null): RosterStudent[] {
  const rows = store.all<Pick<RosterStudent, 'id' | 'name'> & { ids: string; hasEssay: number; isExpected: number }>(
    `WITH target (id, class_id) AS (SELECT ?, ?), expected (id) AS (${buildRosterSql('target')})
     SELECT students.id, name, students.id IN expected AS isExpected,
       students.id IN (SELECT student_id FROM submissions WHERE assignment_id = target.id) AS hasEssay,
       ${STUDENT_IDS} AS ids
     FROM target, students WHERE students.id IN (
       SELECT student_id FROM enrolments WHERE class_id = target.class_id
       UNION SELECT student_id FROM submissions WHERE target.class_id IS NULL AND assignment_id = target.id
         AND ${buildMemberClassSql('target.id', 'submissions.student_id')} IS NULL)
     ORDER BY name COLLATE NOCASE, students.id`,
    assignmentId,
    classId,
  );
  return rows.map((row) => ({
    ...row,
    ids: JSON.parse(row.ids) as RosterStudent['ids'],
    hasEssay: Boolean(row.hasEssay),
    isExpected: Boolean(row.isExpected),
  }));
}

/** The students who have left `classId` and still have a row in one of its assignments. */
export function loadLeavers(store: Store, classId: number): Pick<RosterStudent, 'id' | 'name' | 'ids'>[] {
  return store
    .all<Pick<RosterStudent, 'id' | 'name'> & { ids: string }>(
      `SELECT id, name, ${STUDENT_IDS} AS ids FROM students
       WHERE id IN (SELECT student_id FROM roster_overrides WHERE class_id = ?)
         AND id NOT IN (SELECT student_id FROM enrolments WHERE class_id = ?)`,
      classId,
      classId,
    )
    .map((row) => ({ ...row, ids: JSON.parse(row.ids) as RosterStudent['ids'] }));
}
