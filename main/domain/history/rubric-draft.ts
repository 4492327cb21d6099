import { z } from 'zod';
import { isReversed } from '../rubrics/direction.ts';
import { rubricSchema, type Rubric } from '../rubrics/rubric.ts';

/** A draft has the shape of a `Rubric`, but any field may be empty or out of range. */
export const rubricDraftSchema = z
  .looseObject({ criteria: z.array(z.looseObject({ levels: z.array(z.looseObject({})) })) })
  .transform((draft) => draft as unknown as Rubric);

/** Everything in a valid rubric that can change a total or invalidate a mark. */
function serialiseScoring({ criteria, trained }: Rubric): string {
  const withoutWording = criteria.map((criterion) => ({
    ...criterion,
    name: undefined,
    questionText: undefined,
    checks: undefined,
    keyPoints: undefined,
    isReversed: isReversed(criterion),
    levels: criterion.levels.map((level) => ({ ...level, description: undefined, comment: undefined })),
  }));
  return JSON.stringify([withoutWording, trained]);
}

/** Returns the parsed `draft` if it is complete and differs from `current` only in names, descriptions, comments and checks. */
export function parseWordingEdit(current: Rubric, draft: Rubric): Rubric | undefined {
  const [parsedCurrent, parsedDraft] = [current, draft].map((rubric) => rubricSchema.safeParse(rubric).data);
  if (!parsedCurrent || !parsedDraft) return undefined;
  return serialiseScoring(parsedCurrent) === serialiseScoring(parsedDraft) ? parsedDraft : undefined;
}
