import { needsSource, type NetworkName } from '../../../models/networks/names.ts';
import type { CriterionTask } from '../../../models/scorer/fit.ts';
import { getCriterionOutput, type TunedModel, type NetworkOutputs } from '../../../models/tuning/tuned-model.ts';
import type { TuningOutcome } from '../../../models/tuning/outcome.ts';
import { getSourceText, type Assignment } from '../assignments/assignment.ts';
import { isReversed } from '../rubrics/direction.ts';
import type { Rubric, TrainedCriterion } from '../rubrics/rubric.ts';
import { getBounds } from '../rubrics/scale.ts';
import { getUsablePrior } from './training-record.ts';

export const HIGHLIGHTS_KEY = '';

/** Equal for rubrics with the same name, criteria, bounds and directions, whatever the wording of their levels. */
export function computeRubricKey({ name, criteria }: Rubric): string {
  const scales = criteria.map((criterion) => [
    criterion.name.toLowerCase(),
    ...Object.values(getBounds(criterion)),
    ...(isReversed(criterion) ? ['lowest'] : []),
  ]);
  return JSON.stringify([name.toLowerCase(), scales.sort()]);
}

export interface TrainedModel {
  id: number;
  kind: TunedModel['kind'];
  hash: string;
  createdAt: string;
  /** Null if the network gave no improvement, and for highlights. */
  network: NetworkName | null;
  outcome: TuningOutcome;
  /** In the order of the network's outputs. */
  criteria: TrainedCriterion[];
}

export interface NewTrainedModel extends Pick<TrainedModel, 'network' | 'outcome' | 'criteria'> {
  /** The training record. */
  essays: string[];
  weights: Uint8Array | null;
}

export interface TrainedModelOutputs {
  modelId: number;
  /** By version id: the network's outputs, and whether the essay was in the training set. */
  essays: Map<number, { outputs: NetworkOutputs | null; isTrainingEssay: boolean }>;
  criteria: TrainedModel['criteria'];
}

/**
 * Adds the trained model's prior and network scores to `criterion`. The prior is omitted if a marked essay was in the
 * training set: the scorer already has that mark, and agreement must be measured on held-out predictions. The
 * rubric's own prior is then used, subject to `getUsablePrior`.
 */
export function applyTrainedModel(
  criterion: CriterionTask,
  essayIds: number[],
  trained?: TrainedModelOutputs,
): CriterionTask {
  const criterionIndex =
    trained?.criteria.findIndex(({ name }) => name.toLowerCase() === criterion.name.toLowerCase()) ?? -1;
  const rubricPrior = getUsablePrior(criterion.learned, criterion.marks.filter((mark) => mark !== undefined).length);
  if (!trained || criterionIndex < 0) return { ...criterion, learned: rubricPrior };
  const essays = essayIds.map((id) => trained.essays.get(id));
  const overlaps = essays.some((essay, index) => essay?.isTrainingEssay && criterion.marks[index] !== undefined);
  return {
    ...criterion,
    learned: (overlaps ? undefined : trained.criteria[criterionIndex].learned) ?? rubricPrior,
    networkScores: essays.map((essay) => getCriterionOutput(essay?.outputs, criterionIndex)),
  };
}

/** Whether `model` has a network that can run on the essays of `assignment`. */
export function canRunOn({ kind, network }: TrainedModel, assignment: Assignment): boolean {
  if (kind === 'highlights') return assignment.genre !== 'narrative';
  return network !== null && (!needsSource(network) || getSourceText(assignment) !== undefined);
}
