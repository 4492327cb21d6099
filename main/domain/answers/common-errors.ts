import { isUnapproved } from '../grades/grade.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import { getExtremeMark } from '../rubrics/scale.ts';
import { getClusterKey, type ClassAnswer } from './answer-groups.ts';

const MAX_COMMON_ERRORS = 3;

export interface CriterionErrors {
  name: string;
  question: string;
  scoredCount: number;
  bestCount: number;
  blankIds: number[];
  /** The commonest answers below the best level. `essayIds[0]` wrote `text`. */
  wrongAnswers: { text: string; essayIds: number[]; isEstimate: boolean }[];
}

/** `answers` have no cell where the model's score is covered. */
export function findCommonErrors(criterion: Criterion, answers: ClassAnswer[]): CriterionErrors {
  const scored = answers.filter(({ cell }) => cell);
  const wrong = scored.filter(({ cell }) => cell!.score !== getExtremeMark(criterion, 'max'));
  const clusters = Map.groupBy(
    wrong.filter(({ text }) => text !== ''),
    getClusterKey,
  );
  return {
    name: criterion.name,
    question: criterion.question ?? '',
    scoredCount: scored.length,
    bestCount: scored.length - wrong.length,
    blankIds: answers.filter(({ text }) => text === '').map(({ essayId }) => essayId),
    wrongAnswers: [...clusters.values()]
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_COMMON_ERRORS)
      .map((members) => ({
        text: members[0].text,
        essayIds: members.map(({ essayId }) => essayId),
        isEstimate: members.every(({ cell }) => isUnapproved(cell)),
      })),
  };
}
