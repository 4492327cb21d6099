// The choices with which a new year starts.
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { assignmentDetailsSchema, type AssignmentSummary } from './assignment.ts';

export const newYearSchema = z.object({
  /** Appended to the names of last year's classes. */
  label: z
    .string()
    .trim()
    .min(1, 'Last year needs a name, such as 2026–27')
    .max(50, 'Last year’s name can have at most 50 characters'),
  /** `name` is that of the class that takes over from `classId`. */
  classes: z
    .array(z.object({ classId: z.number().int(), name: assignmentDetailsSchema.shape.classes.element }))
    .min(1, 'Choose at least one class'),
});
export type NewYear = z.infer<typeof newYearSchema>;

export interface ClassSuccession {
  classId: number;
  oldName: string;
  archivedName: string;
  newName: string;
}

/** Throws if a class is gone, or if two classes would have one name. */
export function planSuccessions({ label, classes }: NewYear, summaries: AssignmentSummary[]): ClassSuccession[] {
  const names = new Map(summaries.map(({ classId, className }) => [classId, className]));
  const successions = classes.map(({ classId, name }) => {
    const oldName = names.get(classId);
    if (oldName === undefined) throw new UserError('One of those classes no longer exists.');
    names.delete(classId);
    return {
      classId,
      oldName,
      archivedName: oldName.endsWith(`(${label})`) ? oldName : `${oldName} (${label})`,
      newName: name,
    };
  });
  const takenNames = new Set([...names.values()].map((name) => name.toLowerCase()));
  for (const name of successions.flatMap(({ archivedName, newName }) => [archivedName, newName])) {
    if (takenNames.has(name.toLowerCase()))
      throw new UserError(`Two classes would be called “${name}”. Choose another name.`);
    takenNames.add(name.toLowerCase());
  }
  return successions;
}
