import { getTitlePassage, type Answer } from '../../domain/assignments/answers.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { createClassmateDataFinder, type ClassmateDataLocation } from '../../domain/feedback/classmate-data.ts';
import { composeFeedback } from '../../domain/feedback/feedback.ts';
import { buildHandoutGrid, buildHandoutScores, type Handout } from '../../domain/feedback/handout.ts';
import { composePaper } from '../../domain/feedback/handout-paper.ts';
import { releaseGrade } from '../../domain/grades/release.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import type { PaperBlock } from '../../domain/submissions/layout.ts';
import { deduplicateFileNames, getHandoutFileName } from '../../formats/reports/handout-file-names.ts';
import { loadAnswers } from '../../store/answers.ts';
import { loadPassageComments } from '../../store/comments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadPaperBlocks } from '../../store/layouts.ts';
import { loadSharedOriginalIds } from '../../store/shared-originals.ts';
import type { Store } from '../../store/store.ts';
import { loadStudents } from '../../store/students.ts';
import { loadGrades } from '../marking/grades.ts';
import { createFeedbackBuilder } from './feedback.ts';

/** A worksheet's questions are headings. A name block or a title may be what names the classmate. */
function loadBlocks(
  store: Store,
  essayId: number,
  answers: Answer[],
  classmateData: ClassmateDataLocation,
): PaperBlock[] {
  if (classmateData === 'body') return [];
  const titles = answers.map(getTitlePassage);
  const isTitle = (block: PaperBlock): boolean =>
    block.partIndex === undefined && titles.some(({ start, end }) => start <= block.start && block.start < end);
  return loadPaperBlocks(store, essayId)
    .filter(({ partIndex }) => !classmateData || partIndex === undefined)
    .map((block) => (isTitle(block) ? { ...block, kind: 'heading' } : block));
}

/**
 * One handout for each essay, or for each of the class `classId`. Unapproved model scores are withheld unless
 * `includeUnapproved` is set.
 */
export function listHandouts(
  store: Store,
  assignment: Assignment,
  includeUnapproved: boolean,
  classId?: number,
): Handout[] {
  const { criteria } = assignment.rubric;
  const grades = filterByClass(loadGrades(store, assignment), classId).map((grade) =>
    releaseGrade(grade, includeUnapproved),
  );
  const students = loadStudents(store, assignment.id);
  const authors = new Map(students.flatMap((student) => student.essayIds.map((id) => [id, student])));
  const fileNames = deduplicateFileNames(
    grades.map((grade) => getHandoutFileName(grade, authors.get(grade.id)?.ids ?? [])),
  );
  const findClassmateData = createClassmateDataFinder(students);
  const sharedIds = loadSharedOriginalIds(store, assignment.id);
  const buildFeedback = createFeedbackBuilder(store, assignment);
  return store.transaction(() =>
    grades.map((grade, index) => {
      const body = composeFeedback(buildFeedback(grade, true));
      const essay = loadEssayText(store, grade.id);
      const answers = loadAnswers(store, grade.id);
      const isWorksheet = answers.length > 0;
      const classmateData =
        findClassmateData(essay, authors.get(grade.id), isWorksheet) ?? (sharedIds.has(grade.id) ? 'file' : undefined);
      const comments = loadPassageComments(store, grade.id).filter((comment) => comment.body.trim());
      return {
        essayId: grade.id,
        label: grade.label,
        fileName: fileNames[index],
        title: assignment.title,
        student: grade.student ?? grade.studentId ?? '',
        message: `${body}\n${grade.comment}`.split('\n').filter((line) => line.trim()),
        grid: buildHandoutGrid(criteria, grade),
        scores: buildHandoutScores(criteria, grade),
        ...composePaper(essay, loadBlocks(store, grade.id, answers, classmateData), comments),
        isWorksheet,
        hasOriginal: essay.hasOriginal,
        classmateData,
      };
    }),
  );
}
