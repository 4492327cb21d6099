import { z } from 'zod';
import { approveInBulk, previewBulkApproval } from '../app/agreement/bulk-approval.ts';
import { countInvalidatedOverrides, previewTotalScale } from '../app/assignments/rubric-preview.ts';
import { approveCriterion, approveEssay, withdrawApproval } from '../app/marking/approval.ts';
import { correctHighlights, getSourceLinks, openEssay, openOriginal } from '../app/marking/essay.ts';
import { getGrade, saveAdjustment } from '../app/marking/grades.ts';
import { saveMark } from '../app/marking/marks.ts';
import { explainScores, exposeScores, revealScores } from '../app/marking/model-scores.ts';
import { pickEssays, suggestEssays } from '../app/marking/suggestions.ts';
import { adjustmentEditSchema } from '../domain/grades/final-grade.ts';
import { rubricSchema } from '../domain/rubrics/rubric.ts';
import { highlightsSchema } from '../domain/submissions/highlights.ts';
import { assignmentIdSchema, cellIdSchema, defineMethod, essayIdSchema } from './method.ts';

const essaySelectionSchema = assignmentIdSchema.extend({ essayIds: z.array(z.number().int()) });
const shownScoresSchema = essayIdSchema.extend({ scores: z.array(z.number()) });
/** One criterion of an essay, or all of them. */
const essayScopeSchema = cellIdSchema.partial({ criterionId: true });
const rubricEditSchema = assignmentIdSchema.extend({ rubric: rubricSchema });

export const markingMethods = {
  getEssay: defineMethod(essayIdSchema, (services, { essayId }) => openEssay(services, essayId)),
  getSourceLinks: defineMethod(essayIdSchema, (services, { essayId }) => getSourceLinks(services, essayId)),
  openOriginal: defineMethod(essayIdSchema, (services, { essayId }) => openOriginal(services, essayId)),
  correctHighlights: defineMethod(
    essayIdSchema.extend({ spans: highlightsSchema.nullable() }),
    (services, { essayId, spans }) => correctHighlights(services, essayId, spans),
  ),

  pickEssays: defineMethod(assignmentIdSchema, (services, { id }) => pickEssays(services, id)),
  suggestEssays: defineMethod(
    assignmentIdSchema.extend({ count: z.number().int().min(1) }),
    async (services, { id, count }) => (await suggestEssays(services, id, count)).map((grade) => grade.id),
  ),
  saveMark: defineMethod(
    cellIdSchema.extend({ value: z.number().nullable(), origin: z.enum(['suggested', 'random', 'teacher']) }),
    (services, mark) => saveMark(services, mark),
  ),
  getGrade: defineMethod(essayIdSchema, (services, { essayId }) => getGrade(services, essayId)),
  saveAdjustment: defineMethod(
    essayIdSchema.extend({ adjustment: adjustmentEditSchema }),
    (services, { essayId, adjustment }) => saveAdjustment(services, essayId, adjustment),
  ),

  previewTotalScale: defineMethod(rubricEditSchema, (services, { id, rubric }) =>
    previewTotalScale(services, id, rubric),
  ),
  countInvalidatedOverrides: defineMethod(rubricEditSchema, (services, { id, rubric }) =>
    countInvalidatedOverrides(services, id, rubric),
  ),

  exposeScores: defineMethod(essaySelectionSchema.omit({ id: true }), (services, { essayIds }) =>
    exposeScores(services, essayIds),
  ),
  revealScores: defineMethod(essayScopeSchema, (services, { essayId, criterionId }) =>
    revealScores(services, essayId, criterionId),
  ),
  explainScores: defineMethod(essayScopeSchema, (services, { essayId, criterionId }) =>
    explainScores(services, essayId, criterionId),
  ),
  approveEssay: defineMethod(
    shownScoresSchema.extend({ rubricVersionId: z.number().int() }),
    (services, { rubricVersionId, ...shown }) => approveEssay(services, shown, rubricVersionId),
  ),
  approveCriterion: defineMethod(
    cellIdSchema.extend({ score: z.number(), rubricVersionId: z.number().int() }),
    (services, { rubricVersionId, ...shown }) => approveCriterion(services, shown, rubricVersionId),
  ),
  previewBulkApproval: defineMethod(essaySelectionSchema, (services, { id, essayIds }) =>
    previewBulkApproval(services, id, essayIds),
  ),
  approveInBulk: defineMethod(
    assignmentIdSchema.extend({ rubricVersionId: z.number().int(), shown: z.array(shownScoresSchema) }),
    (services, { id, shown, rubricVersionId }) => approveInBulk(services, id, shown, rubricVersionId),
  ),
  withdrawApproval: defineMethod(essayScopeSchema, (services, { essayId, criterionId }) =>
    withdrawApproval(services, essayId, criterionId),
  ),
};
