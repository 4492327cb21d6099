// Compares the app with the model.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { CLASS_NAMES, findClassId, ROSTER } from './actions.ts';
import { computeReleasedGrade, getConfirmedScores, getCurrentVersion } from './term-model.ts';

const sortById = (rows) => rows.toSorted((a, b) => a.studentId - b.studentId);
const parseCell = (cell) => (cell === '' ? null : Number(cell));

/** The class table and the spreadsheet hold exactly the released grades, each under its student's id and name. */
async function checkGrades(term, assignment) {
  const expected = sortById(assignment.submissions).map((submission) => ({
    studentId: submission.studentId,
    student: term.model.names[submission.studentId],
    scores: getConfirmedScores(getCurrentVersion(submission)),
    grade: computeReleasedGrade(assignment, submission),
  }));
  const grades = await term.app.bindAssignment(assignment.id).listGrades();
  const shown = grades.map(({ studentId, student, cells, isConfirmed, total, percent, letter }) => ({
    studentId,
    student,
    scores: cells.map(({ by, isApproved, score }) => (by === 'teacher' || isApproved ? score : null)),
    grade: isConfirmed ? { total, percent, letter } : null,
  }));
  expect(sortById(shown)).toEqual(expected);

  const missingIds = Object.keys(ROSTER).filter((id) => !expected.some(({ studentId }) => studentId === id));
  const { missingWork } = await term.app.call('getClassView', { id: assignment.id });
  expect(sortById(missingWork)).toMatchObject(
    missingIds.map((studentId) => ({
      studentId,
      classId: findClassId(term, term.model.classNames[studentId]),
      status: assignment.outcomes[studentId] ?? expect.stringMatching(/^(?:missing|awaited)$/),
    })),
  );
  const outcomeRows = missingIds
    .filter((studentId) => assignment.outcomes[studentId])
    .map((studentId) => ({
      studentId,
      student: term.model.names[studentId],
      scores: [null, null],
      grade: assignment.outcomes[studentId] === 'zero' ? { total: 0, percent: 0, letter: 'F' } : 'Excused',
    }));

  // Undefined exports both classes.
  const className = term.pick([...CLASS_NAMES, undefined]);
  const classId = className && findClassId(term, className);
  const path = term.createOutputPath();
  const columns = ['criteria', 'total', 'percent', 'letter'];
  await term.app.call('exportGrades', { id: assignment.id, classId, format: 'csv', columns }, path);
  const lines = readFileSync(path, 'utf8').trim().split('\r\n').slice(1);
  const exported = lines.map((line) => {
    const [student, studentId, , ...cells] = line.split(',');
    const [total, percent, letter] = cells.splice(-3);
    const released = { total: Number(total), percent: parseCell(percent), letter: letter || null };
    const grade = total === 'Excused' ? total : total + percent + letter === '' ? null : released;
    return { studentId, student, scores: cells.map(parseCell), grade };
  });
  const isExported = ({ studentId }) => !className || term.model.classNames[studentId] === className;
  expect(sortById(exported)).toEqual(sortById([...expected, ...outcomeRows]).filter(isExported));
}

/** Every version is still there with its marks. */
async function checkVersions(term, { submissions }) {
  for (const { versions, currentId } of submissions)
    expect(await term.app.call('listVersions', { essayId: currentId })).toMatchObject(
      versions.map(({ id, marks }) => ({ essayId: id, marks, isCurrent: id === currentId })),
    );
}

/** Agreement counts only blind marks, and each text once. */
async function checkAgreement(term, assignment) {
  const versions = assignment.submissions.map(getCurrentVersion);
  const { comparisons } = await term.app.call('getAgreement', { id: assignment.id });
  for (const [index, { name }] of (await term.loadRubric(assignment)).criteria.entries()) {
    const count = comparisons.find((comparison) => comparison.name === name)?.count ?? 0;
    const blindTexts = new Set(versions.filter(({ hasBlindMark }) => hasBlindMark[index]).map(({ text }) => text));
    expect(count).toBeLessThanOrEqual(blindTexts.size);
    expect(count).toBeGreaterThanOrEqual(blindTexts.difference(term.copiedTexts).size);
  }
}

export async function checkInvariants(term) {
  const assignments = term.model.assignments.filter(({ isRemoved }) => !isRemoved);
  const listedIds = (await term.app.call('listAssignments')).map(({ id }) => id);
  expect(new Set(listedIds)).toEqual(new Set(assignments.map(({ id }) => id)));
  expect(term.app.store.all('SELECT id FROM students')).toHaveLength(Object.keys(term.model.names).length);
  for (const assignment of assignments) {
    await checkGrades(term, assignment);
    await checkVersions(term, assignment);
    await checkAgreement(term, assignment);
  }
}
