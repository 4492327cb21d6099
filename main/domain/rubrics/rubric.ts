import { z } from 'zod';
import { NETWORKS } from '../../../models/networks/names.ts';
import { MAX_QUESTIONS } from '../assignments/answers.ts';
import { checksSchema, keyPointsSchema } from '../checks/check.ts';

/** For each question, and for the whole text. */
const MAX_CRITERIA = 40;
const MAX_TOTAL_CRITERIA = 150;
export const MAX_LEVELS = 101;

const pointsSchema = z.number().min(-1000).max(1000);
const areDistinct = (values: unknown[]): boolean => new Set(values).size === values.length;

const levelSchema = z
  .object({
    points: pointsSchema,
    /** The lower bound of a level that is a range; `points` is then the upper bound. */
    minPoints: pointsSchema.optional(),
    label: z.string().trim().default(''),
    description: z.string().trim().default(''),
    /** The teacher's own words, for the feedback of everyone at this level. No score depends on it. */
    comment: z.string().trim().max(2000, 'A level’s comment can have at most 2,000 characters').optional(),
  })
  .refine((level) => (level.minPoints ?? level.points) <= level.points, 'A range must run from low to high');

export const scaleEndSchema = z.enum(['highest', 'lowest']);
export type ScaleEnd = z.infer<typeof scaleEndSchema>;

const weightSchema = z.number().min(-1e6).max(1e6);
const learnedSchema = z.object({
  marks: z.number().int(),
  level: weightSchema,
  inputs: z.record(z.string(), z.tuple([weightSchema, weightSchema, weightSchema])),
  checks: z.object({ slope: weightSchema, centre: weightSchema }).optional(),
  /** The creation time of each assignment that contributed marks. Erasing a student of one deletes these weights. */
  from: z.array(z.string()).optional(),
  /** The training record. Absent from weights that release 0.1.0 learned, and from any derived from those. */
  essays: z.array(z.hash('sha256')).optional(),
  /** See `getLearnedEnd`. */
  best: z.literal('lowest').optional(),
});

const changeSchema = z.object({ before: z.number(), after: z.number() });

/** A trained model, as serialised in the rubric's file. */
const trainedSchema = z.object({
  criteria: z.array(
    z.object({
      name: z.string(),
      min: pointsSchema,
      max: pointsSchema,
      best: learnedSchema.shape.best,
      learned: learnedSchema.optional(),
    }),
  ),
  /** The training record. Release 0.1.0 wrote content hashes instead of text keys. */
  essays: z.array(z.hash('sha256')),
  outcome: changeSchema.extend({
    device: z.string(),
    learnedFrom: z.number().int(),
    heldOut: z.number().int(),
    pValue: z.number().optional(),
    exact: changeSchema.optional(),
    besideMarks: changeSchema.optional(),
  }),
  network: z.object({ name: z.enum(NETWORKS), weights: z.base64() }).optional(),
});
export type TrainedCriterion = z.infer<typeof trainedSchema>['criteria'][number];

export const criterionSchema = z.object({
  /** Stable across the versions of a rubric. Absent until the rubric is stored. */
  id: z.number().int().optional(),
  name: z.string().trim().min(1, 'Every criterion needs a name'),
  /** The title of the question whose answer it scores. Without one, it scores the whole submission. */
  question: z.string().trim().max(5000, 'A question can have at most 5,000 characters').optional(),
  /** The question as the students had it, where `question` is only a short title. */
  questionText: z.string().trim().max(5000, 'A question can have at most 5,000 characters').optional(),
  /** A percentage if the weights add up to 100, else a multiplier of this criterion's points. */
  weight: z.number().positive().optional(),
  /** A holistic criterion is the total itself. */
  holistic: z.boolean().optional(),
  /** Excluded from model scoring, as for citation style. */
  teacherOnly: z.boolean().optional(),
  /** The best end of the scale, if the teacher chose it. See `getBestEnd`. */
  best: scaleEndSchema.optional(),
  /** The teacher's own list. Without one, checks are proposed from the wording. See `listChecks`. */
  checks: checksSchema.optional(),
  /** What a good answer says. */
  keyPoints: keyPointsSchema.optional(),
  /** The weights learned from the marks of earlier classes. */
  learned: learnedSchema.optional(),
  levels: z
    .array(levelSchema)
    .min(2, 'Every criterion needs at least two levels')
    .max(MAX_LEVELS)
    .refine((levels) => areDistinct(levels.map((level) => level.points)), 'Two levels have the same points'),
});

export const rubricSchema = z.object({
  name: z.string().trim().min(1, 'The rubric needs a name'),
  criteria: z
    .array(criterionSchema)
    .min(1, 'A rubric needs at least one criterion')
    .refine(
      (criteria) => new Set(criteria.flatMap(({ question }) => question || [])).size <= MAX_QUESTIONS,
      `A worksheet can have at most ${MAX_QUESTIONS} questions`,
    )
    .refine(
      (criteria) =>
        [...Map.groupBy(criteria, ({ question }) => question ?? '').values()].every(
          ({ length }) => length <= MAX_CRITERIA,
        ),
      `A rubric can have at most ${MAX_CRITERIA} criteria, or that many for each question of a worksheet`,
    )
    .max(MAX_TOTAL_CRITERIA, `A worksheet can have at most ${MAX_TOTAL_CRITERIA} criteria in all`)
    .refine(
      (criteria) => areDistinct(criteria.map(({ name }) => name.toLowerCase())),
      'Two criteria have the same name',
    )
    .refine(
      (criteria) => criteria.filter(({ holistic }) => holistic).length <= 1,
      'Only one criterion can be the overall score',
    ),
  trained: trainedSchema.optional(),
});

export type Rubric = z.infer<typeof rubricSchema>;
export type Criterion = Rubric['criteria'][number];
export type Level = Criterion['levels'][number];

export type StoredCriterion = Criterion & { id: number };

/** One version of a rubric, with each criterion's levels from low to high. */
export interface StoredRubric extends Rubric {
  versionId: number;
  criteria: StoredCriterion[];
}
