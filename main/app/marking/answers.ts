// Marking one question across the class.
import { findDifferences } from '../../../models/answers/differences.ts';
import {
  buildAnswerGroups,
  countFirstRoundRemainder,
  getCommentPassage,
  sortAnswerGroups,
  type AnswerGroup,
} from '../../domain/answers/answer-groups.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, type Question } from '../../domain/assignments/questions.ts';
import { checkShownRubric, planCriterionApproval, type ShownScore } from '../../domain/grades/approval.ts';
import { isUnapproved } from '../../domain/grades/grade.ts';
import { getCellKey, TEACHER_ID, validateMark } from '../../domain/grades/marks.ts';
import type { StoredCriterion } from '../../domain/rubrics/rubric.ts';
import { UserError } from '../../errors.ts';
import { createTextLoader, loadQuestions, updateAnswerSeparated } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { updateAnswerComment } from '../../store/comments.ts';
import { insertMark, loadExposedCellKeys, recordCriterionExposure, recordScoreExposure } from '../../store/marks.ts';
import { deleteCriterionApproval, insertApproval, loadCurrentModel } from '../../store/predictions.ts';
import { loadScoreVisibilities } from '../../store/score-visibility.ts';
import type { Store } from '../../store/store.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';
import { loadClassAnswers, loadClusteredAnswers } from './class-answers.ts';
import { loadGrades } from './grades.ts';
import { rankAnswers } from './suggestions.ts';

export interface CriterionSelection {
  id: number;
  criterionId: number;
}

export interface AnswerSelection extends CriterionSelection {
  essayIds: number[];
}

export interface AnswerGroupView extends AnswerGroup {
  /** Parallel to `variants`: the ranges that differ from the first. */
  differences: { start: number; end: number }[][];
}

export interface QuestionView {
  rubricVersionId: number;
  groups: AnswerGroupView[];
  /** The number of groups to mark before the model's scores are shown. Zero once they are. */
  firstRoundRemainder: number;
  /** False if ranking was asked for and the answers have not been checked yet. */
  isRanked: boolean;
}

function loadCriterion(
  store: Store,
  { id, criterionId }: CriterionSelection,
): { assignment: Assignment; question: Question; criterion: StoredCriterion } {
  const assignment = loadAssignment(store, id);
  const criterion = assignment.rubric.criteria.find((each) => each.id === criterionId);
  if (!criterion) throw new UserError('That criterion is no longer in the rubric.');
  const question = loadQuestions(store, assignment).find(({ criteria }) => criteria.includes(criterion))!;
  return { assignment, question, criterion };
}

/** Drops empty lines, which a whole worksheet has in place of its questions. */
function toGroupView(group: AnswerGroup): AnswerGroupView {
  const variants = group.variants.map(({ text, essayIds }) => ({
    text: text
      .split('\n')
      .flatMap((line) => line.trim() || [])
      .join('\n'),
    essayIds,
  }));
  return { ...group, variants, differences: findDifferences(variants.map(({ text }) => text)) };
}

function selectResponses({ responses }: Question, essayIds: number[]): Question['responses'] {
  const byId = new Map(responses.map((response) => [response.id, response]));
  if (!essayIds.every((id) => byId.has(id))) throw new UserError('One of those answers is no longer in the class.');
  return essayIds.map((id) => byId.get(id)!);
}

/**
 * The model's scores are shown, which is recorded, after the first round or once `shouldShowScores` has asked for them.
 * `shouldRank` puts the groups whose marks settle most first, which takes longer.
 */
export async function getQuestionView(
  services: ScoringServices,
  selection: CriterionSelection & { shouldShowScores?: boolean; shouldRank?: boolean },
): Promise<QuestionView> {
  const { store } = services;
  const { id, criterionId, shouldShowScores, shouldRank } = selection;
  const { assignment, question, criterion } = loadCriterion(store, selection);
  const clustered = await loadClusteredAnswers(services, id, question);
  const answers = loadClassAnswers(store, assignment, clustered, loadGrades(store, assignment), criterionId);
  const exposedKeys = loadExposedCellKeys(store, id);
  const isExposed = ({ essayId }: { essayId: number }): boolean => exposedKeys.has(getCellKey(essayId, criterionId));
  const visibilities = loadScoreVisibilities(store, id);
  const wereScoresShown =
    answers.some(isExposed) || answers.every(({ essayId }) => visibilities.get(essayId) === 'shown');
  const hasFirstRound = !shouldShowScores && !wereScoresShown && !criterion.teacherOnly;
  const firstRoundRemainder = hasFirstRound ? countFirstRoundRemainder(answers) : 0;
  const newlyShown = answers.filter(
    (answer) => firstRoundRemainder === 0 && isUnapproved(answer.cell) && !isExposed(answer),
  );
  if (newlyShown.length > 0)
    recordCriterionExposure(
      store,
      criterionId,
      newlyShown.map(({ essayId }) => essayId),
    );

  const pickedIds =
    shouldRank && firstRoundRemainder > 0
      ? await rankAnswers(services, assignment, question, answers, firstRoundRemainder)
      : [];
  const groups = sortAnswerGroups(buildAnswerGroups(answers, firstRoundRemainder === 0), pickedIds);
  return {
    rubricVersionId: assignment.rubric.versionId,
    groups: groups.map(toGroupView),
    firstRoundRemainder,
    isRanked: !shouldRank || firstRoundRemainder === 0 || pickedIds.length > 0,
  };
}

/** One decision for a group. An absent `value` or `comment` is left as it is; null and '' take them back. */
export function markAnswers(
  { store, scheduler }: ScoringServices,
  selection: AnswerSelection & { value?: number | null; comment?: string },
): void {
  const { value, comment } = selection;
  const { assignment, question, criterion } = loadCriterion(store, selection);
  const error = typeof value === 'number' && validateMark(criterion, value);
  if (error) throw new UserError(error);
  const responses = selectResponses(question, selection.essayIds);
  const [visibilities, loadText] = [loadScoreVisibilities(store, assignment.id), createTextLoader(store)];
  // One member's score gives away the group's, so agreement gets that member's mark, which is not blind.
  const shownId = selection.essayIds.find((id) => visibilities.get(id) === 'shown');
  const countedId = shownId ?? selection.essayIds[0];
  store.transaction(() => {
    if (shownId !== undefined) recordScoreExposure(store, shownId);
    for (const { id: versionId, answer } of responses) {
      if (comment !== undefined) {
        const passage = getCommentPassage(loadText(versionId).text, answer);
        updateAnswerComment(store, { versionId, criterionId: criterion.id, ...passage }, comment);
      }
      if (value === undefined) continue;
      const mark = { versionId, criterion, value, origin: 'teacher' as const, isRepeat: versionId !== countedId };
      insertMark(store, assignment, mark, TEACHER_ID);
      if (value === null) deleteCriterionApproval(store, versionId, criterion.id);
    }
  });
  if (value !== undefined) scheduler.scheduleRefit(assignment.id);
}

/** Moves answers, and any with the same text, out of their group or back into it. Their marks stay. */
export function separateAnswers(
  { store, scheduler }: ScoringServices,
  selection: AnswerSelection & { isSeparated: boolean },
): void {
  const { question } = loadCriterion(store, selection);
  const loadText = createTextLoader(store);
  const getText = (response: Question['responses'][number]): string => getResponseText(loadText(response.id), response);
  const texts = new Set(selectResponses(question, selection.essayIds).map(getText));
  store.transaction(() => {
    for (const { id } of question.responses.filter((response) => texts.has(getText(response))))
      updateAnswerSeparated(store, id, question.title, selection.isSeparated);
  });
  scheduler.scheduleRefit(selection.id);
}

/** Approves the scores that were on screen beside their answers. */
export function approveAnswers(
  { store }: StoreService,
  selection: CriterionSelection & { rubricVersionId: number; shown: ShownScore[] },
): void {
  const { assignment, question, criterion } = loadCriterion(store, selection);
  checkShownRubric(assignment.rubric, selection.rubricVersionId);
  const exposedKeys = loadExposedCellKeys(store, assignment.id);
  const blankIds = new Set(question.responses.flatMap(({ id, isBlank }) => (isBlank ? id : [])));
  const wasShown = (id: number): boolean => blankIds.has(id) || exposedKeys.has(getCellKey(id, criterion.id));
  const scores = planCriterionApproval(
    assignment.rubric,
    criterion,
    loadGrades(store, assignment),
    selection.shown,
    wasShown,
  );
  const model = loadCurrentModel(store, assignment.id);
  store.transaction(() => {
    for (const score of scores) insertApproval(store, model!.id, score);
  });
}
