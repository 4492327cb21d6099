import { z } from 'zod';
import { forecastHighlights, forecastScores } from '../app/training/forecast.ts';
import { activateModel, listTrainableRubrics, listTrainedModels } from '../app/training/models.ts';
import { importPastEssays } from '../app/training/past-essays.ts';
import { exampleSelectionSchema } from '../domain/training/examples.ts';
import { trainingSettingsSchema } from '../domain/training/forecast.ts';
import { assignmentIdSchema, defineMethod, withChosenFile } from './method.ts';

const planSchema = z.object({ selection: exampleSelectionSchema, settings: trainingSettingsSchema });
const modelKeySchema = z.object({ key: z.string() });

/** A run outlives the call that starts it. `getTrainingRun` reports its result or error. */
const detachRun = (run: Promise<unknown>): void => void run.catch(() => undefined);

export const trainingMethods = {
  listTrainableRubrics: defineMethod(z.void(), listTrainableRubrics),
  importPastEssays: defineMethod(assignmentIdSchema, (services, { id }) =>
    withChosenFile(services, 'marks', (path) => importPastEssays(services, id, path)),
  ),
  forecastScores: defineMethod(planSchema, (services, { selection, settings }) =>
    forecastScores(services, selection, settings),
  ),
  forecastHighlights: defineMethod(assignmentIdSchema, (services, { id }) => forecastHighlights(services, id)),

  trainScores: defineMethod(planSchema, ({ trainer }, { selection, settings }) =>
    detachRun(trainer.trainScores(selection, settings)),
  ),
  trainHighlights: defineMethod(assignmentIdSchema, ({ trainer }, { id }) => detachRun(trainer.trainHighlights(id))),
  getTrainingRun: defineMethod(z.void(), ({ trainer }) => trainer.currentRun),
  cancelTraining: defineMethod(z.void(), ({ trainer }) => trainer.cancel()),

  listTrainedModels: defineMethod(modelKeySchema, (services, { key }) => listTrainedModels(services, key)),
  activateModel: defineMethod(
    assignmentIdSchema.extend({ ...modelKeySchema.shape, modelId: z.number().int().nullable() }),
    (services, { id, key, modelId }) => activateModel(services, id, key, modelId),
  ),
};
