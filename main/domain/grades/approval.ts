// What an approval stores: the model's scores exactly as the teacher saw them.
import { UserError } from '../../errors.ts';
import type { StoredCriterion, StoredRubric } from '../rubrics/rubric.ts';
import { isUnapproved, type Grade } from './grade.ts';
import { validateMark } from './marks.ts';

/** One essay's scores as they were on screen. */
export interface ShownScores {
  essayId: number;
  /** Parallel to the criteria of the rubric version that was on screen. */
  scores: number[];
}

/** One answer's score on one criterion, as it was on screen. */
export interface ShownScore {
  essayId: number;
  score: number;
}

export interface ApprovedScore {
  versionId: number;
  criterionId: number;
  score: number;
}

const createRefusal = (reason: string): UserError => new UserError(`Nothing was approved: ${reason}`);

export function checkShownRubric(rubric: StoredRubric, shownVersionId: number): void {
  if (rubric.versionId !== shownVersionId) throw createRefusal('the rubric has changed. Look at the scores again.');
}

/** Empty if the cell is already marked or approved. Otherwise the shown `score`, whatever the model predicts by now. */
function selectApprovedScore(criterion: StoredCriterion, grade: Grade, index: number, score: number): ApprovedScore[] {
  const cell = grade.cells[index];
  if (!cell) throw createRefusal(`${criterion.name} still needs your mark.`);
  if (!isUnapproved(cell)) {
    if (cell.score !== score) throw createRefusal(`${criterion.name} is now ${cell.score}, not ${score}.`);
    return [];
  }
  const error = validateMark(criterion, score);
  if (error) throw createRefusal(error);
  return [{ versionId: grade.id, criterionId: criterion.id, score }];
}

export function selectApprovedScores({ criteria }: StoredRubric, grade: Grade, scores: number[]): ApprovedScore[] {
  if (scores.length !== criteria.length)
    throw createRefusal(`the rubric has ${criteria.length} criteria, not ${scores.length}.`);
  return criteria.flatMap((criterion, index) => selectApprovedScore(criterion, grade, index, scores[index]));
}

/** Validates the approval of `criterion` on answers that were on screen together. `grades` are the current versions. */
export function planCriterionApproval(
  { criteria }: StoredRubric,
  criterion: StoredCriterion,
  grades: Grade[],
  shown: ShownScore[],
  wasShown: (essayId: number) => boolean,
): ApprovedScore[] {
  const gradesById = new Map(grades.map((grade) => [grade.id, grade]));
  return shown.flatMap(({ essayId, score }) => {
    const grade = gradesById.get(essayId);
    if (!grade) throw createRefusal('one of those answers has been replaced by another version.');
    if (!wasShown(essayId)) throw createRefusal('open the question and show its scores first.');
    return selectApprovedScore(criterion, grade, criteria.indexOf(criterion), score);
  });
}

/** Validates the approval of one criterion of an opened essay. `grade` is undefined if the version is no longer current. */
export function planCellApproval(
  { criteria }: StoredRubric,
  criterionId: number,
  grade: Grade | undefined,
  score: number,
  wasExposed: boolean,
): ApprovedScore[] {
  const index = criteria.findIndex(({ id }) => id === criterionId);
  if (index < 0) throw createRefusal('that criterion is no longer in the rubric.');
  if (!grade) throw createRefusal('that essay has been replaced by another version.');
  if (!wasExposed) throw createRefusal(`open the essay and show its score for ${criteria[index].name} first.`);
  return selectApprovedScore(criteria[index], grade, index, score);
}

/** Validates the approval of an opened essay. `grade` is undefined if the version is no longer current. */
export function planApproval(
  rubric: StoredRubric,
  grade: Grade | undefined,
  scores: number[],
  wasExposed: boolean,
): ApprovedScore[] {
  if (!grade) throw createRefusal('that essay has been replaced by another version.');
  if (!wasExposed) throw createRefusal('open the essay and show its scores first.');
  return selectApprovedScores(rubric, grade, scores);
}
