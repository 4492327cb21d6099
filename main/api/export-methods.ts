import { z } from 'zod';
import type { AppServices } from '../app/application.ts';
import { exportClassPdf, exportFeedback, getOutdatedWarning } from '../app/export/feedback.ts';
import { fillGradebook, saveGradebook, type FilledGradebook } from '../app/export/gradebook.ts';
import { exportGrades } from '../app/export/grades.ts';
import { exportRubric, exportTrainedRubric } from '../app/export/rubrics.ts';
import { FEEDBACK_FORMATS } from '../domain/feedback/export-notes.ts';
import { DEFAULT_EXPORT_COLUMNS, EXPORT_COLUMNS } from '../domain/grades/grade-table.ts';
import { UserError } from '../errors.ts';
import { assignmentIdSchema, classScopeSchema, defineMethod } from './method.ts';

const gradebookSchema = classScopeSchema.extend({
  column: z.number().int().optional(),
  maximum: z.number().positive('The maximum must be above zero').optional(),
  filledTitle: z.string().optional(),
  includeUnapproved: z.boolean(),
});

function fillChosenGradebook(
  services: AppServices,
  { id, ...options }: z.infer<typeof gradebookSchema>,
): Promise<FilledGradebook> {
  const path = services.session.gradebookPath;
  if (!path) throw new UserError('Choose your gradebook first.');
  return fillGradebook(services, id, { ...options, path });
}

export const exportMethods = {
  exportGrades: defineMethod(
    classScopeSchema.extend({
      format: z.enum(['csv', 'xlsx']),
      columns: z.array(z.enum(EXPORT_COLUMNS)).default(DEFAULT_EXPORT_COLUMNS),
      includeUnapproved: z.boolean().default(false),
    }),
    (services, { id, ...options }) => {
      // Unapproved scores are always labelled.
      const columns = options.includeUnapproved ? [...options.columns, 'by' as const] : options.columns;
      return exportGrades(services, id, { ...options, columns }, services.dialogs.chooseSavePath);
    },
  ),
  getOutdatedWarning: defineMethod(
    classScopeSchema.extend({ includeUnapproved: z.boolean(), labels: z.record(z.string(), z.string()).optional() }),
    (services, { id, labels, ...scope }) => getOutdatedWarning(services, id, scope, labels),
  ),
  exportFeedback: defineMethod(
    classScopeSchema.extend({ format: z.enum(FEEDBACK_FORMATS), includeUnapproved: z.boolean() }),
    (services, { id, ...options }) => exportFeedback(services, id, options, services.dialogs.chooseSavePath),
  ),
  exportClassPdf: defineMethod(
    classScopeSchema.extend({ includeUnapproved: z.boolean() }),
    (services, { id, ...scope }) => exportClassPdf(services, id, scope, services.dialogs.chooseSavePath),
  ),
  exportRubric: defineMethod(assignmentIdSchema, (services, { id }) =>
    exportRubric(services, id, services.dialogs.chooseSavePath),
  ),
  exportTrainedRubric: defineMethod(assignmentIdSchema, (services, { id }) =>
    exportTrainedRubric(services, id, services.dialogs.chooseSavePath),
  ),

  chooseGradebook: defineMethod(z.void(), async ({ dialogs, session }) => {
    const [path] = await dialogs.chooseFiles('gradebook');
    session.gradebookPath = path ?? session.gradebookPath;
    return path !== undefined;
  }),
  previewGradebook: defineMethod(
    gradebookSchema,
    async (services, input) => (await fillChosenGradebook(services, input)).preview,
  ),
  saveGradebook: defineMethod(gradebookSchema, async (services, input) =>
    saveGradebook(await fillChosenGradebook(services, input), services.dialogs.chooseSavePath),
  ),
};
