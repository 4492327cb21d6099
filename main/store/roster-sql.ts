// SQL expressions that the queries of essays and of rosters share.

/** The id of the student's class in the assignment: where they are enrolled, else the class that they have left. */
export const buildMemberClassSql = (assignmentId: string, studentId: string): string => `coalesce(
  (SELECT max(class_id) FROM enrolments JOIN assignment_classes AS assigned USING (class_id)
   WHERE assigned.assignment_id = ${assignmentId} AND enrolments.student_id = ${studentId}),
  (SELECT class_id FROM roster_overrides AS override JOIN assignment_classes USING (assignment_id, class_id)
   WHERE override.assignment_id = ${assignmentId} AND override.student_id = ${studentId}))`;

/** For the enclosing query's row of `submissions`. Null if the assignment has several classes and none is known. */
export const SUBMISSION_CLASS_ID = `coalesce(${buildMemberClassSql('submissions.assignment_id', 'submissions.student_id')},
  (SELECT class_id FROM assignment_classes WHERE assignment_id = submissions.assignment_id AND class_id = submissions.class_id),
  (SELECT iif(count(*) = 1, class_id, NULL) FROM assignment_classes WHERE assignment_id = submissions.assignment_id))`;

/** The student's latest external id that is valid for the assignment. */
export const buildExternalIdSql = (assignmentId: string, studentId: string): string =>
  `(SELECT value FROM student_ids WHERE student_ids.student_id = ${studentId}
     AND ifnull(student_ids.assignment_id, ${assignmentId}) = ${assignmentId} ORDER BY student_ids.rowid DESC)`;

/** The ids of the students who are expected to submit the assignment. `table` has one row, whose `id` is its id. */
export const buildRosterSql = (table: string): string => `
  SELECT student_id FROM ${table} JOIN assignment_classes AS assigned ON assignment_id = ${table}.id
    JOIN enrolments ON enrolments.class_id = assigned.class_id
  UNION SELECT student_id FROM ${table} JOIN assignment_classes AS assigned ON assigned.assignment_id = ${table}.id
    JOIN roster_overrides AS override ON override.assignment_id = ${table}.id AND override.class_id = assigned.class_id
  EXCEPT SELECT student_id FROM ${table} JOIN roster_overrides AS override ON assignment_id = ${table}.id
    WHERE override.class_id IS NULL`;
