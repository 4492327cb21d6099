import type { Assignment } from '../../domain/assignments/assignment.ts';
import { hasTeacherGrade } from '../../domain/grades/grade.ts';
import { TEACHER_ID } from '../../domain/grades/marks.ts';
import { createFileAuthorFinder } from '../../domain/students/author-labels.ts';
import type { ListedAuthor } from '../../domain/submissions/extraction.ts';
import {
  planVersions,
  type ImportBatch,
  type ImportResult,
  type VersionPlan,
} from '../../domain/submissions/versions.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { updateSubmissionClass } from '../../store/classes.ts';
import { loadSubmission } from '../../store/essays.ts';
import { loadSubmittedAt, saveTiming } from '../../store/lateness.ts';
import { deleteFileProblems, insertProblems } from '../../store/problems.ts';
import type { Store } from '../../store/store.ts';
import { loadStudents } from '../../store/students.ts';
import {
  hasWrittenFeedback,
  insertAttachment,
  insertSubmission,
  insertVersion,
  loadStoredVersions,
  moveVersions,
  selectVersion,
  updateCurrentVersion,
  updateSubmissionStudent,
} from '../../store/versions.ts';
import { loadGrades } from '../marking/grades.ts';
import { prepareImportClasses } from './import-classes.ts';
import { storeImportedMarks } from './import-marks.ts';
import { createStudentResolver } from './student-resolver.ts';
import { copyUnchangedAnswerWork } from './unchanged-answers.ts';
import { applyWorksheetRubric } from './worksheets.ts';

/** Stores `batch` in one transaction: students, essay versions, the marks that came with them, and problems. */
export function storeImport(store: Store, assignmentId: number, batch: ImportBatch): ImportResult {
  const { entries, problems, missingStudents } = batch;
  return store.transaction(() => {
    const rubricNotice = applyWorksheetRubric(store, assignmentId, entries);
    const { groups, getClassId, placeStudents } = prepareImportClasses(store, assignmentId, batch);
    const assignment = loadAssignment(store, assignmentId);
    const authors = entries.map((entry) => entry.correctedAuthor ?? entry);
    const resolveStudentId = createStudentResolver(store, assignment.id, [...missingStudents, ...authors]);
    const listed = missingStudents.map((author): [ListedAuthor, number | null] => [
      author,
      resolveStudentId(author, 'roster', getClassId(author)),
    ]);

    const findFileAuthorId = createFileAuthorFinder(loadStudents(store, assignment.id));
    let gradedIds: Set<number> | undefined;
    const plans = planVersions(entries, loadStoredVersions(store, assignment.id), {
      resolveStudentId: ({ correctedAuthor, ...entry }) => {
        if (correctedAuthor)
          return resolveStudentId(correctedAuthor, 'teacher', getClassId({ ...entry, ...correctedAuthor }));
        // The rows of a sheet share its file name.
        return (
          resolveStudentId(entry, 'essay', getClassId(entry)) ?? (entry.original ? findFileAuthorId(entry.file) : null)
        );
      },
      hasTeacherWork: (versionId) =>
        (gradedIds ??= loadGradedIds(store, assignment)).has(versionId) || hasWrittenFeedback(store, versionId),
    });
    const versionIds = storeVersions(store, assignment.id, plans);
    const classChanges = placeStudents([
      ...listed,
      ...plans.map(({ entry, studentId }): [ListedAuthor, number | null] => [
        { ...entry, ...entry.correctedAuthor },
        studentId,
      ]),
    ]);
    for (const [index, { entry, studentId }] of plans.entries()) {
      if (entry.timing) saveTiming(store, versionIds[index], entry.timing);
      const classId = studentId === null && assignment.classes.length > 1 ? getClassId(entry) : undefined;
      if (classId !== undefined) updateSubmissionClass(store, loadSubmission(store, versionIds[index]).id, classId);
    }
    storeListedTimings(store, assignment.id, listed, new Set(versionIds));
    const revisions = plans.flatMap((plan, index) =>
      plan.outcome === 'revised' ? { previousId: plan.existing.currentVersionId, versionId: versionIds[index] } : [],
    );
    copyUnchangedAnswerWork(store, assignment, revisions);
    const stored = plans.map(({ outcome, question, role }, index) => ({
      versionId: versionIds[index],
      outcome,
      question,
      ...(role && { role }),
    }));

    const markedEssays = entries.map((entry, index) => ({ ...entry, versionId: stored[index].versionId }));
    const markPlan = storeImportedMarks(store, assignment, markedEssays, TEACHER_ID);
    const allProblems = [...problems, ...markPlan.problems];
    deleteFileProblems(store, assignment.id, new Set(entries.map(({ file }) => file)));
    insertProblems(store, assignment.id, allProblems);
    return { stored, problems: allProblems, unusedMarks: markPlan.unusedTitles, rubricNotice, groups, classChanges };
  });
}

/** A grading worksheet that is imported after the essays times them, unless it describes a later attempt. */
function storeListedTimings(
  store: Store,
  assignmentId: number,
  listed: [ListedAuthor, number | null][],
  importedVersionIds: Set<number>,
): void {
  const timings = new Map(listed.flatMap(([{ timing }, studentId]) => (timing ? [[studentId, timing]] : [])));
  if (timings.size === 0) return;
  for (const { id, essayIds } of loadStudents(store, assignmentId)) {
    const timing = timings.get(id);
    if (!timing || essayIds.length !== 1 || importedVersionIds.has(essayIds[0])) continue;
    const storedAt = loadSubmittedAt(store, essayIds[0]);
    if (storedAt === null || (timing.submittedAt ?? storedAt) === storedAt) saveTiming(store, essayIds[0], timing);
  }
}

/** Returns the id of the version that holds each entry. Attachments are stored last, because they need their submission. */
function storeVersions(store: Store, assignmentId: number, plans: VersionPlan[]): number[] {
  const versionIds = plans.map((plan) => (plan.outcome === 'attached' ? 0 : storeVersion(store, assignmentId, plan)));
  for (const [index, plan] of plans.entries()) {
    if (plan.outcome === 'attached') {
      const { target, entry } = plan;
      const submissionId =
        'entryIndex' in target ? loadSubmission(store, versionIds[target.entryIndex]).id : target.submissionId;
      versionIds[index] = insertVersion(store, submissionId, entry);
      insertAttachment(store, versionIds[index]);
    } else if (plan.role === 'attachment' && plan.outcome === 'unchanged') {
      // The teacher has chosen another file than the one that was scored.
      const { versionId, currentVersionId } = plan.existing;
      if (versionId === currentVersionId) insertAttachment(store, versionId);
    }
  }
  return versionIds;
}

function storeVersion(store: Store, assignmentId: number, plan: Exclude<VersionPlan, { outcome: 'attached' }>): number {
  const { entry, studentId } = plan;
  if (plan.outcome === 'added') return insertVersion(store, insertSubmission(store, assignmentId, studentId), entry);
  const { outcome, existing } = plan;
  if (outcome === 'revised' || outcome === 'held') {
    updateCurrentVersion(store, existing.submissionId, outcome === 'held' ? existing.currentVersionId : null);
    return insertVersion(store, existing.submissionId, entry);
  }
  if (existing.studentId === null) updateSubmissionStudent(store, existing.submissionId, studentId);
  else if (existing.studentId !== studentId) {
    moveVersions(store, existing.submissionId, [existing.versionId], studentId);
    return existing.versionId;
  }
  if (outcome === 'restored') selectVersion(store, existing.submissionId, existing.versionId);
  return existing.versionId;
}

function loadGradedIds(store: Store, assignment: Assignment): Set<number> {
  const grades = loadGrades(store, assignment).filter(hasTeacherGrade);
  return new Set(grades.map(({ id }) => id));
}
