import { z } from 'zod';
import type { AppServices } from '../app/application.ts';
import { findOrCreateFinal } from '../app/assignments/finals.ts';
import { importText, openPastedRubric, openRubricFile, previewRubric } from '../app/import/documents.ts';
import {
  cancelImport,
  confirmImport,
  dismissProblems,
  openImport,
  openPastedImport,
  previewImport,
  reopenWithColumns,
  type PendingImport,
} from '../app/import/import-essays.ts';
import { importMarks } from '../app/import/import-marks.ts';
import { rubricChoicesSchema, rubricSourceSchema } from '../domain/rubrics/import/source.ts';
import { classChoicesSchema } from '../domain/students/import-classes.ts';
import { importEditsSchema, type ImportPreview } from '../domain/submissions/preview.ts';
import { UserError } from '../errors.ts';
import { assignmentIdSchema, defineMethod, withChosenFile } from './method.ts';

function getPendingImport({ session }: AppServices): PendingImport {
  if (!session.pendingImport) throw new UserError('That import is no longer open. Choose the files again.');
  return session.pendingImport;
}

function startPreview(services: AppServices, pending: PendingImport): ImportPreview {
  services.session.pendingImport = pending;
  return previewImport(services, pending);
}

/** Not an IPC method, because the renderer may not supply paths: they come from a dialog or from the preload. */
export async function previewPaths(
  services: AppServices,
  assignmentId: number,
  paths: string[],
): Promise<ImportPreview> {
  return startPreview(services, await openImport(services, assignmentId, { paths }));
}

export const importMethods = {
  chooseEssays: defineMethod(
    assignmentIdSchema.extend({ from: z.enum(['essay-directory', 'essay-files']) }),
    async (services, { id, from }) => {
      const paths = await services.dialogs.chooseFiles(from);
      return paths.length > 0 ? previewPaths(services, id, paths) : null;
    },
  ),
  pasteEssay: defineMethod(assignmentIdSchema.extend({ text: z.string() }), async (services, { id, text }) =>
    startPreview(services, await openPastedImport(services, id, text)),
  ),
  chooseColumn: defineMethod(
    z.object({ sheet: z.string(), part: z.enum(['essay', 'name', 'id']), column: z.number().int().min(-1) }),
    async (services, { sheet, part, column }) =>
      startPreview(services, await reopenWithColumns(services, getPendingImport(services), sheet, { [part]: column })),
  ),
  chooseQuestions: defineMethod(
    z.object({ sheet: z.string(), indexes: z.array(z.number().int().min(0)) }),
    async (services, { sheet, indexes }) =>
      startPreview(
        services,
        await reopenWithColumns(services, getPendingImport(services), sheet, { questions: [...new Set(indexes)] }),
      ),
  ),
  chooseImportClasses: defineMethod(
    z.object({ choices: classChoicesSchema, edits: importEditsSchema.default({}) }),
    (services, { choices, edits }) => {
      const pending = { ...getPendingImport(services), classChoices: choices };
      const preview = previewImport(services, pending, edits);
      services.session.pendingImport = pending;
      return preview;
    },
  ),
  previewImport: defineMethod(importEditsSchema, (services, edits) =>
    previewImport(services, getPendingImport(services), edits),
  ),
  confirmImport: defineMethod(importEditsSchema, (services, edits) => {
    const { stored } = confirmImport(services, getPendingImport(services), edits);
    services.session.pendingImport = undefined;
    return stored.map(({ outcome }) => outcome);
  }),
  /** Previews the pending files again, for the final of the assignment that they were chosen for. */
  redirectImportToFinal: defineMethod(z.void(), async (services) => {
    const pending = getPendingImport(services);
    const id = await findOrCreateFinal(services, pending.assignmentId);
    cancelImport(services);
    return { id, preview: startPreview(services, { ...pending, assignmentId: id }) };
  }),
  cancelImport: defineMethod(z.void(), (services) => {
    services.session.pendingImport = undefined;
    cancelImport(services);
  }),
  dismissProblems: defineMethod(assignmentIdSchema, (services, { id }) => dismissProblems(services, id)),

  importMarks: defineMethod(assignmentIdSchema, (services, { id }) =>
    withChosenFile(services, 'marks', (path) => importMarks(services, id, path)),
  ),
  chooseText: defineMethod(z.void(), (services) =>
    withChosenFile(services, 'document', (path) => importText(services, path)),
  ),
  chooseRubric: defineMethod(z.void(), (services) =>
    withChosenFile(services, 'rubric', (path) => openRubricFile(services, path)),
  ),
  pasteRubric: defineMethod(z.object({ html: z.string(), text: z.string() }), openPastedRubric),
  previewRubric: defineMethod(z.object({ source: rubricSourceSchema, choices: rubricChoicesSchema }), previewRubric),
};
