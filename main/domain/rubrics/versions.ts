// Relates the versions of one rubric to each other.
import { findQuestionIndex } from '../assignments/answers.ts';
import { inferBestEnd, isReversed } from './direction.ts';
import type { Criterion, Rubric, StoredCriterion } from './rubric.ts';
import { getBounds } from './scale.ts';

/**
 * Assigns stable ids to the criteria of an edited `rubric`. A criterion without one of the `knownCriteria` ids takes
 * the id of a known criterion of the same name, so restoring a deleted criterion restores its marks.
 */
export function assignCriterionIds(rubric: Rubric, knownCriteria: Pick<StoredCriterion, 'id' | 'name'>[]): Rubric {
  const usedIds = new Set<number>();
  const claimId = (matches: (known: (typeof knownCriteria)[number]) => boolean): number | undefined => {
    const id = knownCriteria.find((known) => !usedIds.has(known.id) && matches(known))?.id;
    if (id !== undefined) usedIds.add(id);
    return id;
  };
  const retainedIds = rubric.criteria.map(({ id }) => claimId((known) => known.id === id));
  const criteria = rubric.criteria.map((criterion, index) => ({
    ...criterion,
    id: retainedIds[index] ?? claimId(({ name }) => name.toLowerCase() === criterion.name.toLowerCase()),
  }));
  return { ...rubric, criteria };
}

/**
 * Whether a score means the same on two versions of a criterion. Another question, or labels that change ends, change its meaning. Saying
 * which end is best, by a choice or by first labels, does not.
 */
export function hasSameScale(a: Criterion, b: Criterion): boolean {
  const [boundsA, boundsB] = [a, b].map(getBounds);
  const [endA, endB] = [a, b].map(inferBestEnd);
  const isRelabelled = endA !== undefined && endB !== undefined && endA !== endB && isReversed(a) !== isReversed(b);
  const isOtherQuestion = a.question && b.question && findQuestionIndex([a.question], b.question) < 0;
  return (
    !isOtherQuestion && a.id === b.id && boundsA.min === boundsB.min && boundsA.max === boundsB.max && !isRelabelled
  );
}

/** A prediction depends on which end was best when it was made, unlike a mark, which the teacher gave. */
export const hasSameScaleAndDirection = (a: Criterion, b: Criterion): boolean =>
  hasSameScale(a, b) && isReversed(a) === isReversed(b);

/** Whether every criterion that two versions of a rubric share has the same best end. */
export const haveSameDirections = (a: Criterion[], b: Criterion[]): boolean =>
  a.every((first) => b.every((second) => first.id !== second.id || isReversed(first) === isReversed(second)));

const serialiseContent = ({ name, criteria }: Rubric): string =>
  JSON.stringify([
    name,
    criteria.map((criterion) => [
      criterion.name,
      criterion.question,
      criterion.questionText || undefined,
      criterion.weight,
      !criterion.holistic,
      !criterion.teacherOnly,
      criterion.best,
      criterion.checks,
      criterion.keyPoints ?? [],
      criterion.learned,
      criterion.levels
        .toSorted((a, b) => a.points - b.points)
        .map((level) => [level.points, level.minPoints, level.label, level.description]),
    ]),
  ]);

/** Compares everything but stored ids, the levels' comments and the trained model. */
export const haveSameContent = (a: Rubric, b: Rubric): boolean => serialiseContent(a) === serialiseContent(b);
