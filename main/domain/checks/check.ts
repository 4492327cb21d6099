// A check is a measure, with the values that the levels of its criterion require.
import { z } from 'zod';
import { CITATION_RULES, COUNT_UNITS } from '../../../models/scorer/measure.ts';
import { SPAN_TYPES } from '../../../models/reader/reading.ts';

export const MAX_CHECKS = 12;
export const MAX_KEY_POINTS = 20;
const MAX_KEY_POINT_LENGTH = 400;
const MAX_TERMS = 100;

/**
 * The level with `points` is consistent with a response only if the check's value is within [`min`, `max`]. An element
 * counts as 1 if present and 0 if absent. A level without a requirement is consistent with any value.
 */
const requirementSchema = z.object({
  points: z.number(),
  min: z.number().min(0, 'A check’s number cannot be below 0').optional(),
  max: z.number().min(0, 'A check’s number cannot be below 0').optional(),
});
export type Requirement = z.infer<typeof requirementSchema>;

const commonShape = { requirements: z.array(requirementSchema).max(101).optional() };

export const checkSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('element'), element: z.enum(SPAN_TYPES), ...commonShape }),
  z.object({
    kind: z.literal('count'),
    unit: z.enum(COUNT_UNITS),
    terms: z.array(z.string().trim().min(1).max(100)).max(MAX_TERMS).optional(),
    ...commonShape,
  }),
  z.object({ kind: z.literal('citation'), rule: z.enum(CITATION_RULES), ...commonShape }),
]);

/** A check that a rubric stores. Key points are stored apart, as plain sentences. */
export type RubricCheck = z.infer<typeof checkSchema>;
export type Check = RubricCheck | { kind: 'key-point'; text: string; requirements?: undefined };

export const checksSchema = z.array(checkSchema).max(MAX_CHECKS, `A criterion can have at most ${MAX_CHECKS} checks`);

export const keyPointsSchema = z
  .array(z.string().trim().max(MAX_KEY_POINT_LENGTH, `A key point can have at most ${MAX_KEY_POINT_LENGTH} characters`))
  .transform((points) => [...new Set(points.filter(Boolean))])
  .refine((points) => points.length <= MAX_KEY_POINTS, `A criterion can have at most ${MAX_KEY_POINTS} key points`);
