import { z } from 'zod';
import type { AppServices } from '../app/application.ts';
import type { FileChoice } from '../app/dialogs.ts';

export interface Method<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  input: Schema;
  run(services: AppServices, input: z.output<Schema>): Output;
}

export function defineMethod<Schema extends z.ZodType, Output>(
  input: Schema,
  run: (services: AppServices, input: z.output<Schema>) => Output,
): Method<Schema, Output> {
  return { input, run };
}

export const assignmentIdSchema = z.object({ id: z.number().int() });
/** `classId` restricts the method to one of the assignment's classes. */
export const classScopeSchema = assignmentIdSchema.extend({ classId: z.number().int().optional() });
export const essayIdSchema = z.object({ essayId: z.number().int() });
export const cellIdSchema = essayIdSchema.extend({ criterionId: z.number().int() });

/** Calls `callback` with the path that the user selects. Returns null if the dialog is cancelled. */
export async function withChosenFile<Result>(
  { dialogs }: AppServices,
  choice: FileChoice,
  callback: (path: string) => Promise<Result>,
): Promise<Result | null> {
  const [path] = await dialogs.chooseFiles(choice);
  return path ? callback(path) : null;
}
