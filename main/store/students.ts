import type { KnownStudent } from '../domain/students/identity.ts';
import type { Student, StudentId } from '../domain/students/student.ts';
import { buildMemberClassSql } from './roster-sql.ts';
import type { Store } from './store.ts';
import { CURRENT_VERSION_ID } from './versions.ts';

/** The columns of a `Student`. The query must define `assignment (id)`. */
const STUDENT_COLUMNS = `students.id, name, section,
  (SELECT json_group_array(json_object('scope', scope, 'value', value) ORDER BY student_ids.rowid) FROM student_ids, assignment
   WHERE student_id = students.id AND ifnull(assignment_id, assignment.id) = assignment.id) AS ids,
  (SELECT json_group_array(name) FROM student_aliases WHERE student_id = students.id AND name != '') AS aliases,
  (SELECT json_group_array(${CURRENT_VERSION_ID}) FROM submissions, assignment
   WHERE student_id = students.id AND +assignment_id = assignment.id) AS essayIds`;

/** The students who are enrolled in one of the classes of `assignment`, have left one, or have a submission in it. */
const MEMBER_IDS = `SELECT student_id FROM submissions JOIN assignment ON assignment.id = assignment_id WHERE student_id IS NOT NULL
  UNION SELECT student_id FROM enrolments JOIN assignment_classes USING (class_id) JOIN assignment ON assignment.id = assignment_id
  UNION SELECT student_id FROM roster_overrides JOIN assignment_classes USING (assignment_id, class_id)
    JOIN assignment ON assignment.id = assignment_id`;

/** The authors in other assignments of those classes whose own class is unknown, as when an assignment spans several. */
const UNENROLLED_AUTHOR_IDS = `SELECT student_id FROM assignment
  JOIN assignment_classes AS own ON own.assignment_id = assignment.id
  JOIN assignment_classes AS other USING (class_id) JOIN submissions ON submissions.assignment_id = other.assignment_id
  WHERE student_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM enrolments JOIN assignment_classes USING (class_id)
    WHERE student_id = submissions.student_id AND assignment_id = other.assignment_id)`;

type StudentRow = Pick<Student, 'id' | 'name' | 'section'> & Record<'ids' | 'aliases' | 'essayIds', string>;

const parseStudent = ({ id, name, section, ids, aliases, essayIds }: StudentRow): Student => ({
  id,
  name,
  section,
  ids: JSON.parse(ids) as Student['ids'],
  aliases: JSON.parse(aliases) as string[],
  essayIds: JSON.parse(essayIds) as number[],
});

/** Every student in the workspace. */
export function loadKnownStudents(store: Store, assignmentId: number): KnownStudent[] {
  return store
    .all<StudentRow & { enrolled: number; classId: number | null }>(
      `WITH assignment (id) AS (SELECT ?)
       SELECT ${STUDENT_COLUMNS}, id IN (${MEMBER_IDS} UNION ${UNENROLLED_AUTHOR_IDS}) AS enrolled,
         ${buildMemberClassSql('(SELECT id FROM assignment)', 'students.id')} AS classId FROM students`,
      assignmentId,
    )
    .map((row) => ({ ...parseStudent(row), isEnrolled: Boolean(row.enrolled), classId: row.classId }));
}

/** Every student who is enrolled in one of the assignment's classes or has a submission in it. */
export function loadStudents(store: Store, assignmentId: number): Student[] {
  return store
    .all<StudentRow>(
      `WITH assignment (id) AS (SELECT ?) SELECT ${STUDENT_COLUMNS} FROM students WHERE id IN (${MEMBER_IDS})`,
      assignmentId,
    )
    .map(parseStudent);
}

/** The names of each student's classes, by student id. */
export function loadStudentClassNames(store: Store): Map<number, string> {
  const rows = store.all<{ id: number; names: string }>(
    `SELECT student_id AS id, group_concat(name, ', ' ORDER BY name) AS names
     FROM enrolments JOIN classes ON classes.id = class_id GROUP BY 1`,
  );
  return new Map(rows.map(({ id, names }) => [id, names]));
}

/** Never reuses the row id of a merged student, by which erasure finds that student in backups. */
export function insertStudent(store: Store, name: string | null): number {
  return store.run(
    `INSERT INTO students (id, name) VALUES (1 + max(
       (SELECT ifnull(max(id), 0) FROM students), (SELECT ifnull(max(former_id), 0) FROM student_aliases)), ?)`,
    name,
  );
}

export function insertAlias(store: Store, studentId: number, name: string): void {
  store.run('INSERT OR IGNORE INTO student_aliases VALUES (?, ?, ?)', studentId, studentId, name);
}

export function deleteAlias(store: Store, studentId: number, name: string): void {
  store.run('DELETE FROM student_aliases WHERE student_id = ? AND name = ?', studentId, name);
}

/** Keeps the previous name as an alias. */
export function updateStudentName(store: Store, studentId: number, name: string): void {
  store.run(
    'INSERT OR IGNORE INTO student_aliases SELECT id, id, name FROM students WHERE id = ? AND name != ?',
    studentId,
    name,
  );
  store.run('UPDATE students SET name = ? WHERE id = ?', name, studentId);
}

export function updateStudentSection(store: Store, studentId: number, section: string): void {
  store.run('UPDATE students SET section = ? WHERE id = ?', section, studentId);
}

/** `assignmentId` limits the id to one assignment; null makes it valid for all. */
export function insertExternalId(
  store: Store,
  studentId: number,
  { scope, value }: StudentId,
  assignmentId: number | null,
): void {
  store.run('INSERT OR IGNORE INTO student_ids VALUES (?, ?, ?, ?)', studentId, scope, assignmentId, value);
}

export function deleteExternalId(store: Store, studentId: number, { scope, value }: StudentId): void {
  store.run('DELETE FROM student_ids WHERE student_id = ? AND scope = ? AND value = ?', studentId, scope, value);
}

export function loadClassIds(store: Store, assignmentId: number): number[] {
  return store
    .all<{ id: number }>('SELECT class_id AS id FROM assignment_classes WHERE assignment_id = ?', assignmentId)
    .map(({ id }) => id);
}

export function insertEnrolment(store: Store, classId: number, studentId: number): void {
  store.run('INSERT OR IGNORE INTO enrolments VALUES (?, ?)', classId, studentId);
}

export function moveExternalId(store: Store, fromId: number, toId: number, { scope, value }: StudentId): void {
  store.run(
    'UPDATE student_ids SET student_id = ? WHERE student_id = ? AND scope = ? AND value = ?',
    toId,
    fromId,
    scope,
    value,
  );
}

/** Gives `keptId` every row that refers to `mergedId`, and deletes `mergedId`. In a conflict, the row of `keptId` stays. */
export function mergeStudentRows(store: Store, keptId: number, mergedId: number): void {
  store.run(
    `INSERT OR IGNORE INTO student_aliases SELECT id, id, ifnull(name, '') FROM students WHERE id = ?`,
    mergedId,
  );
  store.run(
    `UPDATE students SET name = ifnull(students.name, merged.name), section = ifnull(students.section, merged.section)
     FROM students AS merged WHERE students.id = ? AND merged.id = ?`,
    keptId,
    mergedId,
  );
  // One record's exemption must not hide work that the other was expected to submit.
  for (const [exemptId, otherId] of [
    [keptId, mergedId],
    [mergedId, keptId],
  ])
    store.run(
      `DELETE FROM roster_overrides AS own WHERE student_id = ? AND class_id IS NULL AND EXISTS (
         SELECT 1 FROM students WHERE id = ? AND ${buildMemberClassSql('own.assignment_id', 'students.id')} IS NOT NULL
           AND (own.assignment_id, students.id) NOT IN (
             SELECT assignment_id, student_id FROM roster_overrides WHERE class_id IS NULL))`,
      exemptId,
      otherId,
    );
  const references = store.all<{ tableName: string; columnName: string }>(
    `SELECT name AS tableName, "from" AS columnName FROM sqlite_schema, pragma_foreign_key_list(name)
     WHERE type = 'table' AND "table" = 'students'`,
  );
  for (const { tableName, columnName } of references)
    store.run(`UPDATE OR IGNORE ${tableName} SET ${columnName} = ? WHERE ${columnName} = ?`, keptId, mergedId);
  store.run('DELETE FROM students WHERE id = ?', mergedId);
}
