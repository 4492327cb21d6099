import type { Genre } from '../../../models/scorer/genre.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import type { ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { loadRubricWithTrainedModel } from '../../store/trained-models.ts';
import { loadCheckedInputs } from './checked-inputs.ts';
import { distilCriteria } from './distil-criteria.ts';
import type { ScoringServices } from './scheduler.ts';

/** `loadCheckedInputs`, after any essays that an earlier reader analysed have been analysed again. */
export async function loadUpdatedScoringInputs(
  { store, workers, scheduler }: ScoringServices,
  assignmentId: number,
): Promise<ScoringInputs[]> {
  await scheduler.updateReadings(assignmentId);
  return loadCheckedInputs({ store, workers }, assignmentId, scheduler.readerVersion);
}

/** The assignment's rubric with the weights learned from its marks and its trained model, for reuse in another class. */
export async function getLearnedRubric(
  services: ScoringServices,
  assignmentId: number,
): Promise<{ genre: Genre; rubric: Rubric }> {
  const questionInputs = await loadUpdatedScoringInputs(services, assignmentId);
  const [{ assignment }] = questionInputs;
  const criteria = await distilCriteria(services, questionInputs);
  const { trained } = loadRubricWithTrainedModel(services.store, assignment);
  return {
    genre: assignment.genre,
    rubric: {
      name: assignment.rubric.name,
      criteria: criteria.map((criterion) => ({ ...criterion, id: undefined })),
      trained,
    },
  };
}
