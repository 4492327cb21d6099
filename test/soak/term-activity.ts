// The writes of a term: a roster, zeros, a final and a new year. Each changes several rows, which must commit together.
import { DETAILS, RUBRIC } from '../fixtures/workspace.ts';

const ROSTER_SIZE = 3;

/** The stored effects of `prepareTerm`'s steps, in the form and order of its log. */
export function loadTermRecords(store) {
  const rows = store.all(
    `SELECT 'student ' || students.name AS record FROM enrolments JOIN students ON students.id = student_id
     WHERE students.name LIKE 'Pupil %'
     UNION ALL SELECT outcome || ' ' || name FROM missing_work JOIN students ON students.id = student_id
     UNION ALL SELECT 'assignment ' || title FROM assignments WHERE title LIKE 'Term %'
     UNION ALL SELECT 'link ' || title FROM finals JOIN assignments ON assignments.id = assignment_id
     UNION ALL SELECT 'archived ' || name FROM classes WHERE is_archived`,
  );
  return rows.map(({ record }) => record).sort();
}

export async function prepareTerm({ target: { call }, termLog }) {
  const recordAdditions = (additions, method, input) =>
    termLog.recordChange(
      (records) => [...records, ...additions].sort(),
      () => call(method, input),
    );
  return async () => {
    const number = termLog.createStudentId();
    const [className, title, finalTitle] = [`Class ${number}`, `Term ${number}`, `Term ${number} final`];
    const details = { ...DETAILS, title, classes: [className] };
    const id = await recordAdditions([`assignment ${title}`], 'createAssignment', { details, rubric: RUBRIC });
    const classId = (await call('getClassView', { id })).assignment.assignedClasses[0].id;
    const scope = { classId, assignmentId: id };

    // A name that ends in digits would be read as a name and an id.
    const suffix = String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit]);
    const names = Array.from({ length: ROSTER_SIZE }, (_, index) => `Pupil ${'ABC'[index]}${suffix}`);
    const prefixNames = (prefix) => names.map((name) => `${prefix} ${name}`);
    await recordAdditions(prefixNames('student'), 'addStudents', { ...scope, text: names.join('\n') });
    const authorIds = (await call('getRoster', scope)).students.map((student) => student.id);
    await recordAdditions(prefixNames('zero'), 'setMissingOutcome', { id, authorIds, outcome: 'zero' });

    const finalRecords = [`assignment ${finalTitle}`, `link ${finalTitle}`];
    await recordAdditions(finalRecords, 'createFinal', { id, title: finalTitle });
    await recordAdditions([`assignment ${title}`, ...finalRecords, `archived ${className} (old)`], 'startNewYear', {
      label: 'old',
      classes: [{ classId, name: className }],
    });
  };
}
