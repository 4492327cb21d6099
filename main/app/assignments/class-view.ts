import { estimateGainFromTenMarks } from '../../../models/scorer/learning-curve.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { isMarkedByQuestion } from '../../domain/assignments/questions.ts';
import { describeUnmatchedQuestions } from '../../domain/assignments/worksheet-rubric.ts';
import type { AssignmentLinks } from '../../domain/finals/finals.ts';
import { computeZeroGrade, type FinalGrade } from '../../domain/grades/final-grade.ts';
import type { Grade } from '../../domain/grades/grade.ts';
import { findOutlyingMarks, type OutlyingMark } from '../../domain/grades/outlying-marks.ts';
import {
  computeMarkingProgress,
  countRoundMarks,
  findUnscoredCriteria,
  getTargetMarkedCount,
  isCriterionInFirstRound,
  isInFirstRound,
  type MarkingProgress,
} from '../../domain/grades/progress.ts';
import { findDirectionQuestions, type DirectionQuestion } from '../../domain/grades/reversed-marks.ts';
import { isUndecided } from '../../domain/grades/score-visibility.ts';
import { computeTotalBounds, getReversalHint } from '../../domain/rubrics/scale.ts';
import type { MissingWork } from '../../domain/students/roster.ts';
import type { Problem } from '../../domain/submissions/extraction.ts';
import { loadAnswerTitles, loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadLinks } from '../../store/finals.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import { loadProblems } from '../../store/problems.ts';
import { loadScoreVisibilities } from '../../store/score-visibility.ts';
import { findCoveredCells } from '../marking/covered-scores.ts';
import { loadGrades } from '../marking/grades.ts';
import { listMissingReadings } from '../scoring/readings.ts';
import type { JobProgress, ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

export interface ClassView {
  assignment: Assignment;
  links: AssignmentLinks;
  grades: Grade[];
  /** The rest of the roster. */
  missingWork: MissingWork[];
  zeroGrade: FinalGrade;
  maxTotal: number;
  /** Parallel to the rubric's criteria. */
  reversalHints: (string | undefined)[];
  problems: Problem[];
  progress: JobProgress | null;
  unanalysedCount: number;
  /** See `countRoundMarks`. */
  markedCount: number;
  /** The value of `markedCount` that completes the current round of marking. */
  targetMarkedCount: number;
  isMarkedByQuestion: boolean;
  /** The questions of the worksheets, whether or not the rubric scores them. */
  answerTitles: string[];
  questionNotices: string[];
  /** By criterion: the essays that left its question blank. */
  blankIds: number[][];
  /** While true, essays open with the model's scores hidden. */
  isInFirstRound: boolean;
  /** By criterion. While true, a review of that criterion alone keeps its covered scores hidden. */
  isCriterionInFirstRound: boolean[];
  /** The essays whose model scores the class table must not give away. */
  coveredIds: number[];
  /** For each of `coveredIds`, the indexes of the covered criteria. */
  coveredCells: Record<number, number[] | undefined>;
  /** Some essays stay covered until `pickEssays` has run. */
  needsPick: boolean;
  /** The typical gain in exact agreement from ten more marks, in percentage points. */
  expectedAgreementGain: number;
  /** The names of criteria that the rubric lets the model score but for which it gives no scores. */
  unscoredCriteria: string[];
  outlyingMarks: OutlyingMark[];
  directionQuestions: DirectionQuestion[];
}

export function getClassView({ store, scheduler }: ScoringServices, assignmentId: number): ClassView {
  const assignment = loadAssignment(store, assignmentId);
  const { criteria } = assignment.rubric;
  const grades = loadGrades(store, assignment);
  const markedCount = countRoundMarks(grades);
  const questions = loadQuestions(store, assignment);
  const isByQuestion = grades.length > 0 && isMarkedByQuestion(questions);
  const answerTitles = loadAnswerTitles(store, assignmentId);
  const coveredCells = findCoveredCells(store, assignment, questions, grades);
  const unanalysedIds = listMissingReadings(store, assignment, scheduler.readerVersion, questions);
  const unanalysedCount = unanalysedIds.size;
  const visibilities = loadScoreVisibilities(store, assignmentId);
  const isScoringComplete = unanalysedCount === 0 && !scheduler.isBusy(assignmentId);
  return {
    assignment,
    links: loadLinks(store, assignmentId),
    grades,
    missingWork: loadMissingWork(store, assignmentId),
    zeroGrade: computeZeroGrade(assignment.policy),
    maxTotal: computeTotalBounds(criteria).max,
    reversalHints: criteria.map(getReversalHint),
    problems: loadProblems(store, assignmentId),
    progress: scheduler.getProgress(assignmentId),
    unanalysedCount,
    markedCount,
    targetMarkedCount: getTargetMarkedCount(grades),
    isMarkedByQuestion: isByQuestion,
    answerTitles,
    questionNotices: grades.length > 0 ? describeUnmatchedQuestions(criteria, answerTitles) : [],
    blankIds: criteria.map((criterion) =>
      questions
        .find((question) => question.criteria.includes(criterion))!
        .responses.flatMap(({ id, isBlank }) => (isBlank ? id : [])),
    ),
    isInFirstRound: isByQuestion ? coveredCells.size > 0 : isInFirstRound(grades),
    isCriterionInFirstRound: criteria.map((_, index) => isCriterionInFirstRound(grades, index)),
    coveredIds: [...coveredCells.keys()],
    coveredCells: Object.fromEntries(coveredCells),
    needsPick:
      !isByQuestion && grades.some((grade) => isUndecided(grade, visibilities) && !unanalysedIds.has(grade.id)),
    expectedAgreementGain: estimateGainFromTenMarks(markedCount),
    unscoredCriteria: isScoringComplete && !isByQuestion ? findUnscoredCriteria(criteria, grades) : [],
    outlyingMarks: findOutlyingMarks(criteria, grades),
    directionQuestions: findDirectionQuestions(criteria, grades, isByQuestion),
  };
}

export function getMarkingProgress({ store }: StoreService, assignmentId: number, classId?: number): MarkingProgress {
  const assignment = loadAssignment(store, assignmentId);
  const isWorksheet = assignment.rubric.criteria.some(({ question }) => question);
  return computeMarkingProgress(loadGrades(store, assignment), isWorksheet, classId);
}
