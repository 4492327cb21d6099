import { z } from 'zod';
import { getMissingParts } from '../app/marking/absences.ts';
import {
  correctCheck,
  getEssayChecks,
  proposeKeyPointsFromAnswer,
  proposeKeyPointsFromMarks,
} from '../app/marking/checks.ts';
import { WHOLE_TEXT } from '../domain/assignments/questions.ts';
import { listCheckOptions } from '../domain/checks/check-labels.ts';
import { readCriterion } from '../domain/checks/criterion-reading.ts';
import { criterionSchema } from '../domain/rubrics/rubric.ts';
import { assignmentIdSchema, defineMethod, essayIdSchema } from './method.ts';

const modelAnswerSchema = z
  .string()
  .trim()
  .min(1, 'Paste the model answer first')
  .max(20_000, 'A model answer can have at most 20,000 characters');

export const checkMethods = {
  listCheckOptions: defineMethod(z.void(), listCheckOptions),
  readCriterion: defineMethod(criterionSchema, (_, criterion) => readCriterion(criterion)),
  proposeKeyPointsFromAnswer: defineMethod(z.object({ modelAnswer: modelAnswerSchema }), (services, { modelAnswer }) =>
    proposeKeyPointsFromAnswer(services, modelAnswer),
  ),
  proposeKeyPointsFromMarks: defineMethod(
    assignmentIdSchema.extend({ criterionId: z.number().int().optional() }),
    (services, { id, criterionId }) => proposeKeyPointsFromMarks(services, id, criterionId),
  ),

  getEssayChecks: defineMethod(essayIdSchema, (services, { essayId }) => getEssayChecks(services, essayId)),
  getMissingParts: defineMethod(essayIdSchema, (services, { essayId }) => getMissingParts(services, essayId)),
  correctCheck: defineMethod(
    essayIdSchema.extend({ question: z.string().optional(), key: z.string(), value: z.number().nullable() }),
    (services, { essayId, question = WHOLE_TEXT, key, value }) =>
      correctCheck(services, { versionId: essayId, question, key }, value),
  ),
};
