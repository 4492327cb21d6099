import { z } from 'zod';
import { createFinal, getProposedFinalTitle, linkDraft, listDraftCandidates } from '../app/assignments/finals.ts';
import { startNewYear } from '../app/assignments/new-year.ts';
import { exposeDraftScores, getDraftComparison } from '../app/insight/draft-comparison.ts';
import { exportMarkbook, getMarkbook } from '../app/insight/markbook.ts';
import { assignmentDetailsSchema } from '../domain/assignments/assignment.ts';
import { newYearSchema } from '../domain/assignments/new-year.ts';
import { assignmentIdSchema, defineMethod, essayIdSchema } from './method.ts';

const classIdSchema = z.object({ classId: z.number().int() });

export const yearMethods = {
  proposeFinalTitle: defineMethod(assignmentIdSchema, (services, { id }) => getProposedFinalTitle(services, id)),
  createFinal: defineMethod(
    assignmentIdSchema.extend({ title: assignmentDetailsSchema.shape.title.optional() }),
    (services, { id, title }) => createFinal(services, id, title),
  ),
  listDraftCandidates: defineMethod(assignmentIdSchema, (services, { id }) => listDraftCandidates(services, id)),
  linkDraft: defineMethod(
    assignmentIdSchema.extend({ draftId: z.number().int().nullable() }),
    (services, { id, draftId }) => linkDraft(services, id, draftId),
  ),
  getDraftComparison: defineMethod(essayIdSchema, (services, { essayId }) => getDraftComparison(services, essayId)),
  exposeDraftScores: defineMethod(essayIdSchema, (services, { essayId }) => exposeDraftScores(services, essayId)),

  getMarkbook: defineMethod(classIdSchema, (services, { classId }) => getMarkbook(services, classId)),
  exportMarkbook: defineMethod(
    classIdSchema.extend({ format: z.enum(['csv', 'xlsx']) }),
    (services, { classId, format }) => exportMarkbook(services, classId, format, services.dialogs.chooseSavePath),
  ),

  startNewYear: defineMethod(newYearSchema, startNewYear),
};
