import { z } from 'zod';
import { GENRES } from '../../../models/scorer/genre.ts';
import type { GradingPolicy } from '../grades/final-grade.ts';
import type { LocalTime } from '../grades/lateness.ts';
import type { StoredRubric } from '../rubrics/rubric.ts';
import type { AssignedClass } from '../students/roster.ts';

const textSchema = z.string().trim().max(1_000_000, 'A prompt or source can have at most a million characters');

export const assignmentDetailsSchema = z.object({
  title: z.string().trim().min(1, 'The assignment needs a title'),
  /** Class names. A class is created on first use of its name. */
  classes: z.array(z.string().trim().min(1, 'The class needs a name')).min(1, 'The assignment needs a class'),
  genre: z.enum(GENRES),
  prompts: z.array(textSchema),
  sources: z.array(textSchema),
});

export type AssignmentDetails = z.infer<typeof assignmentDetailsSchema>;

export interface Assignment extends AssignmentDetails {
  id: number;
  rubric: StoredRubric;
  /** Its essays are the model-written sample. */
  sample: boolean;
  policy: GradingPolicy;
  /** Parallel to `classes`. */
  assignedClasses: AssignedClass[];
  dueAt: LocalTime | null;
}

export interface AssignmentSummary {
  id: number;
  title: string;
  classId: number;
  className: string;
  /** The number of classes that the assignment is set for. */
  classCount: number;
  sample: number;
  archived: number;
  /** It was copied from the previous year, and has no essays yet. */
  isPlanned: boolean;
  /** When it was created, or when its latest essay was added. */
  activeAt: string;
}

/** All sources as one text, or undefined if the assignment has none. */
export const getSourceText = ({ sources }: Assignment): string | undefined => sources.join('\n\n') || undefined;

/** The title, followed by the name of the class if `classId` selects one of several. For file names and headings. */
export function getScopedTitle({ title, assignedClasses }: Assignment, classId?: number): string {
  const className = assignedClasses.find(({ id }) => id === classId)?.name;
  return className && assignedClasses.length > 1 ? `${title} - ${className}` : title;
}
