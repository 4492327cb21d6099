import { z } from 'zod';
import { applyWordingDraft, getRubricDraft, saveRubricDraft } from '../app/assignments/rubric-drafts.ts';
import { eraseFromTrash, listTrash, restoreFromTrash } from '../app/history/trash.ts';
import { revertStep } from '../app/history/undo.ts';
import { rubricDraftSchema } from '../domain/history/rubric-draft.ts';
import { TRASH_KINDS } from '../domain/history/trash.ts';
import { assignmentIdSchema, defineMethod } from './method.ts';

const trashKeySchema = z.object({ kind: z.enum(TRASH_KINDS), id: z.number().int() });

export const historyMethods = {
  undoStep: defineMethod(z.void(), (services) => revertStep(services, 'undo')),
  redoStep: defineMethod(z.void(), (services) => revertStep(services, 'redo')),

  listTrash: defineMethod(z.void(), listTrash),
  restoreFromTrash: defineMethod(trashKeySchema, restoreFromTrash),
  eraseFromTrash: defineMethod(z.array(trashKeySchema), eraseFromTrash),

  getRubricDraft: defineMethod(assignmentIdSchema, (services, { id }) => getRubricDraft(services, id)),
  saveRubricDraft: defineMethod(
    assignmentIdSchema.extend({ draft: rubricDraftSchema.nullable() }),
    (services, { id, draft }) => saveRubricDraft(services, id, draft),
  ),
  discardRubricDraft: defineMethod(assignmentIdSchema, (services, { id }) => saveRubricDraft(services, id, null)),
  applyWordingDraft: defineMethod(assignmentIdSchema, (services, { id }) => applyWordingDraft(services, id)),
};
