import { computeRubricKey, HIGHLIGHTS_KEY, type TrainedModel } from '../../domain/training/trained-model.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment, loadAssignmentSummaries } from '../../store/assignments.ts';
import { countMarkedVersions, loadRaterNames } from '../../store/marks.ts';
import { loadServedAssignmentIds, loadTrainedModels, updateActiveModel } from '../../store/trained-models.ts';
import type { StoreService } from '../services.ts';
import { getUpgradeNotice } from './upgrade-notice.ts';

/** A rubric, with the assignments and raters whose marks are available for training. */
export interface TrainableRubric {
  key: string;
  name: string;
  criteria: string[];
  assignments: { id: number; title: string; classes: string[]; sample: boolean; markedCount: number }[];
  raters: { id: number; name: string }[];
}

export interface TrainedModelSummary extends Pick<TrainedModel, 'id' | 'createdAt' | 'network' | 'outcome'> {
  /** The assignments that chose it. */
  assignmentIds: number[];
  upgradeNotice: string | undefined;
}

/** The rubric of the newest assignment comes first. */
export function listTrainableRubrics({ store }: StoreService): TrainableRubric[] {
  const assignmentIds = new Set(loadAssignmentSummaries(store).map(({ id }) => id));
  const assignments = [...assignmentIds].map((id) => loadAssignment(store, id));
  return [...Map.groupBy(assignments, ({ rubric }) => computeRubricKey(rubric))].map(([key, group]) => {
    const ratersById = new Map(group.flatMap(({ id }) => loadRaterNames(store, id)).map((rater) => [rater.id, rater]));
    return {
      key,
      name: group[0].rubric.name,
      criteria: group[0].rubric.criteria.map(({ name }) => name),
      assignments: group.map(({ id, title, classes, sample }) => ({
        id,
        title,
        classes,
        sample,
        markedCount: countMarkedVersions(store, id),
      })),
      raters: [...ratersById.values()].sort((a, b) => a.id - b.id),
    };
  });
}

export function listTrainedModels({ store }: StoreService, key: string): TrainedModelSummary[] {
  return loadTrainedModels(store, key).map((model) => {
    const { id, createdAt, network, outcome } = model;
    return {
      id,
      assignmentIds: loadServedAssignmentIds(store, id),
      createdAt,
      network,
      outcome,
      upgradeNotice: getUpgradeNotice(store, model),
    };
  });
}

/** Chooses a model for one assignment. A null `modelId` restores the shipped model. */
export function activateModel(
  { store }: StoreService,
  assignmentId: number,
  key: string,
  modelId: number | null,
): void {
  const { rubric } = loadAssignment(store, assignmentId);
  if (key !== HIGHLIGHTS_KEY && key !== computeRubricKey(rubric))
    throw new UserError(`That model was trained on another rubric than “${rubric.name}”.`);
  updateActiveModel(store, assignmentId, key, modelId);
}
