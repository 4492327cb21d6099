// Which essays or answers the teacher is asked to mark.
import type { SuggestTask } from '../../../models/scorer/suggest.ts';
import { isSettled, type ClassAnswer } from '../../domain/answers/answer-groups.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import type { Question } from '../../domain/assignments/questions.ts';
import type { Grade } from '../../domain/grades/grade.ts';
import { getSuggestionState } from '../../domain/grades/progress.ts';
import { countMissingPicks, isPicked, isUndecided } from '../../domain/grades/score-visibility.ts';
import type { ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { buildAnswerTask, buildEssaySuggestTask } from '../../domain/scoring/suggestion-tasks.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { insertScoreVisibility, loadScoreVisibilities } from '../../store/score-visibility.ts';
import type { Workers } from '../../workers/workers.ts';
import { loadUpdatedScoringInputs } from '../scoring/learned-rubric.ts';
import { listMissingReadings } from '../scoring/readings.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import { loadScoringInputs } from '../scoring/scoring-inputs.ts';
import { listGrades } from './grades.ts';
import { findKnownVersionIds } from './known-texts.ts';

type SuggestionState = SuggestTask['states'][number];

/**
 * The ids of up to `count` of `statesById` whose marks would settle most, best first. It ranks by the questions with short
 * answers if there are any, and else by the first question.
 */
async function rankVersions(
  workers: Workers,
  questionInputs: ScoringInputs[],
  statesById: Map<number, SuggestionState>,
  count: number,
): Promise<number[]> {
  const shortInputs = questionInputs.filter(({ question }) => question.isScoredAsAnswers);
  const readyIds = new Set(
    (shortInputs.length > 0 ? shortInputs : [questionInputs[0]]).flatMap(({ essayIds }) => essayIds),
  );
  const ids = [...statesById.keys()].filter((id) => readyIds.has(id));
  if (ids.length === 0) return [];
  const states = ids.map((id) => statesById.get(id)!);
  const indexes = await (shortInputs.length > 0
    ? workers.run('suggestAnswers', {
        questions: shortInputs.map((inputs) => buildAnswerTask(inputs, ids)),
        states,
        count,
      })
    : workers.run('suggestEssays', { ...buildEssaySuggestTask(questionInputs[0], ids), states, count }));
  return indexes.map((index) => ids[index]);
}

/** `rankVersions` for the `answers` to one question. It does not wait for checks. */
export function rankAnswers(
  { store, workers, scheduler }: ScoringServices,
  assignment: Assignment,
  { title }: Question,
  answers: ClassAnswer[],
  count: number,
): Promise<number[]> {
  const inputs = loadScoringInputs(store, assignment, scheduler.readerVersion).filter(
    ({ question }) => question.title === title,
  );
  const states = new Map<number, SuggestionState>(
    answers.map(({ essayId, cell }) => [essayId, isSettled(cell) ? 'marked' : 'open']),
  );
  return rankVersions(workers, inputs, states, count);
}

async function rankEssays(
  services: ScoringServices,
  assignmentId: number,
  grades: Grade[],
  count: number,
  getState: (grade: Grade) => SuggestionState,
): Promise<Grade[]> {
  const questionInputs = await loadUpdatedScoringInputs(services, assignmentId);
  // A mark on one of these would not count towards agreement.
  const knownIds = findKnownVersionIds(services.store, questionInputs[0].assignment);
  const states = new Map(
    grades.map((grade): [number, SuggestionState] => {
      const state = getState(grade);
      return [grade.id, state === 'open' && knownIds.has(grade.id) ? 'last-resort' : state];
    }),
  );
  const gradesById = new Map(grades.map((grade) => [grade.id, grade]));
  return (await rankVersions(services.workers, questionInputs, states, count)).map((id) => gradesById.get(id)!);
}

/** The essays whose marks would improve the model most, best first. Those that are picked for marking come first. */
export async function suggestEssays(services: ScoringServices, assignmentId: number, count: number): Promise<Grade[]> {
  await services.scheduler.updateReadings(assignmentId);
  const grades = listGrades(services, assignmentId);
  const visibilities = loadScoreVisibilities(services.store, assignmentId);
  return rankEssays(services, assignmentId, grades, count, (grade) =>
    isPicked(grade, visibilities) ? 'open' : getSuggestionState(grade, visibilities.get(grade.id) === 'shown'),
  );
}

/** Picks essays for marking from those that the class table has not shown, and lets it show the rest. */
export async function pickEssays(services: ScoringServices, assignmentId: number): Promise<void> {
  const { store, scheduler } = services;
  await scheduler.waitUntilIdle(assignmentId);
  const grades = listGrades(services, assignmentId);
  const visibilities = loadScoreVisibilities(store, assignmentId);
  const unanalysedIds = listMissingReadings(store, loadAssignment(store, assignmentId), scheduler.readerVersion);
  const undecided = grades.filter((grade) => isUndecided(grade, visibilities) && !unanalysedIds.has(grade.id));
  const candidates = new Set(undecided.filter(({ isFinalised }) => !isFinalised));
  const count = Math.min(candidates.size, countMissingPicks(grades, visibilities));
  // The ranking never returns an essay whose state is 'marked'.
  const getState = (grade: Grade): SuggestionState =>
    candidates.has(grade) ? getSuggestionState(grade, false) : 'marked';
  const picks = new Set(count > 0 ? await rankEssays(services, assignmentId, grades, count, getState) : []);
  store.transaction(() => {
    for (const grade of undecided) insertScoreVisibility(store, grade.id, picks.has(grade) ? 'covered' : 'shown');
  });
}
