// Gives an unmarked answer the mark of the marked answers in its group.
import type { CriterionTask } from '../scorer/criterion-task.ts';
import { areMarksAdmissible, listMarks, summariseMarks } from '../scorer/duplicates.ts';
import { findNearestIndex, type Estimate } from '../scorer/estimate.ts';
import type { AnswerSpace } from './answer-space.ts';

/**
 * The probability that a teacher marks an answer differently if it has the same terms in another spelling, or if it
 * repeats other words of the question. The latter is the rate on the train and dev questions.
 */
const ERROR_PROBABILITIES = { respelled: 0.04, restated: 0.08 };

/** By unmarked student of `students`, who share a group. The nearest wording decides, by its upper median mark. */
export function copyMarks(
  { texts, answers, isTerse }: AnswerSpace,
  { allowed, marks, admissibleScores }: CriterionTask,
  students: number[],
): Map<number, Estimate> {
  const tiers: [getKey: (student: number) => string, minErrorProbability: number][] = [
    [(student) => texts[student], 0],
    [(student) => answers[student].surfaceKey, 0],
    [(student) => answers[student].terms.map(({ key }) => key).join(' '), ERROR_PROBABILITIES.respelled],
    [() => '', isTerse ? ERROR_PROBABILITIES.respelled : ERROR_PROBABILITIES.restated],
  ];
  const estimates = new Map<number, Estimate>();
  for (const [getKey, minErrorProbability] of tiers) {
    for (const members of Map.groupBy(students, getKey).values()) {
      const values = listMarks(members, marks).map((mark) => allowed[findNearestIndex(allowed, mark)]);
      if (values.length === 0) continue;
      const estimate = summariseMarks(values, minErrorProbability);
      for (const student of members) {
        const isAdmissible = areMarksAdmissible(values, admissibleScores?.[student]);
        if (marks[student] === undefined && isAdmissible && !estimates.has(student)) estimates.set(student, estimate);
      }
    }
  }
  return estimates;
}
