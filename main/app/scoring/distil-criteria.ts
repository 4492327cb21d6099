import type { StoredCriterion } from '../../domain/rubrics/rubric.ts';
import { buildDistillationTask, buildLearnedCriteria } from '../../domain/scoring/learned-rubric.ts';
import type { ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { loadAssignmentCreatedAt } from '../../store/assignments.ts';
import { loadTextKeys } from '../../store/text-keys.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** The assignment's criteria, each with the weights that its marks taught. */
export async function distilCriteria(
  { store, workers }: StoreService & WorkersService,
  questionInputs: ScoringInputs[],
): Promise<StoredCriterion[]> {
  const [{ assignment }] = questionInputs;
  const textKeys = loadTextKeys(store, assignment.id);
  const createdAt = loadAssignmentCreatedAt(store, assignment.id);
  const learnedCriteria = new Map<number, StoredCriterion>();
  for (const inputs of questionInputs) {
    // The short-answer scorer has no weights, only its marked answers, and those do not leave the class.
    const hasWeights = inputs.markIds.length > 0 && !inputs.question.isScoredAsAnswers;
    const weights = hasWeights ? await workers.run('distilPriors', buildDistillationTask(inputs)) : [];
    buildLearnedCriteria(inputs, weights, createdAt, textKeys).forEach((criterion, index) => {
      const { id } = inputs.question.criteria[index];
      learnedCriteria.set(id, { ...criterion, id });
    });
  }
  return assignment.rubric.criteria.map(({ id }) => learnedCriteria.get(id)!);
}
