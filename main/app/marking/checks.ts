import type { Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, getQuestionTitle, WHOLE_TEXT } from '../../domain/assignments/questions.ts';
import { listCheckResults, type CheckResult } from '../../domain/checks/check-results.ts';
import { MAX_KEY_POINTS } from '../../domain/checks/check.ts';
import { parseYesOrNoKey, validateCorrection } from '../../domain/checks/corrections.ts';
import { collectMeasures } from '../../domain/checks/criterion-checks.ts';
import { orientScore } from '../../domain/rubrics/scale.ts';
import { UserError } from '../../errors.ts';
import { createTextLoader, loadQuestions } from '../../store/answers.ts';
import { loadAssignment, loadEssayAssignment } from '../../store/assignments.ts';
import { loadFindings, updateCheckCorrection, type FindingKey } from '../../store/findings.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { loadGrades } from './grades.ts';

const MIN_MARKS_TO_PROPOSE = 4;

/** By criterion. */
export function getEssayChecks(
  { store }: StoreService,
  essayId: number,
  { id, rubric }: Assignment = loadEssayAssignment(store, essayId),
): CheckResult[][] {
  const byQuestion = new Map(
    [...Map.groupBy(rubric.criteria, getQuestionTitle)].map(([title, criteria]) => {
      const keys = [...collectMeasures(criteria).keys()];
      return [title, loadFindings(store, id, title, keys, [essayId]).get(essayId)];
    }),
  );
  return rubric.criteria.map((criterion) => {
    const essay = byQuestion.get(getQuestionTitle(criterion));
    return essay ? listCheckResults(criterion, essay) : [];
  });
}

/** Overrules one check on one answer. A null `value` restores the app's own result. */
export function correctCheck(
  { store, scheduler }: ScoringServices,
  findingKey: FindingKey,
  value: number | null,
): void {
  const { id, rubric } = loadEssayAssignment(store, findingKey.versionId);
  const criteria = rubric.criteria.filter((criterion) => getQuestionTitle(criterion) === findingKey.question);
  // The genre may call for an element that no row checks.
  const parsed = parseYesOrNoKey(findingKey.key);
  const isGenreElement = parsed?.kind === 'element' && findingKey.question === WHOLE_TEXT;
  const measure = isGenreElement ? parsed : collectMeasures(criteria).get(findingKey.key);
  if (!measure) throw new UserError('That check is no longer in the rubric.');
  const error = value === null ? undefined : validateCorrection(measure, value);
  if (error) throw new UserError(error);
  updateCheckCorrection(store, findingKey, value);
  scheduler.scheduleRefit(id);
}

export async function proposeKeyPointsFromAnswer({ workers }: WorkersService, modelAnswer: string): Promise<string[]> {
  const points = await workers.run('proposeKeyPoints', { modelAnswer });
  if (points.length > MAX_KEY_POINTS)
    throw new UserError(
      `That answer makes ${points.length} points, and a row can have ${MAX_KEY_POINTS}. Paste only the part that this row is about.`,
    );
  return points;
}

export function proposeKeyPointsFromMarks(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  criterionId: number | undefined,
): Promise<string[]> {
  const assignment = loadAssignment(store, assignmentId);
  const { criteria } = assignment.rubric;
  const index = criteria.findIndex(({ id }) => id === criterionId);
  const question = loadQuestions(store, assignment).find((each) => each.criteria.includes(criteria[index]));
  const responses = new Map(question?.responses.map((response) => [response.id, response]));
  const loadText = createTextLoader(store);
  const essays = loadGrades(store, assignment).flatMap(({ id, cells }) => {
    const [cell, response] = [cells[index], responses.get(id)];
    if (cell?.by !== 'teacher' || !response || response.isBlank) return [];
    return { text: getResponseText(loadText(id), response), score: orientScore(criteria[index], cell.score) };
  });
  if (essays.length < MIN_MARKS_TO_PROPOSE)
    throw new UserError(
      `Mark this row on at least ${MIN_MARKS_TO_PROPOSE} ${question?.title ? 'answers' : 'essays'} first. You have marked ${essays.length}.`,
    );
  return workers.run('proposeKeyPoints', { essays, prompts: question!.prompts });
}
