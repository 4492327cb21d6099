import { z } from 'zod';
import { roundToHundredths } from '../rubrics/scale.ts';
import type { Lateness } from './lateness.ts';

const areDistinct = (values: number[]): boolean => new Set(values).size === values.length;

/** A zod error option whose message appends the rejected value to `rule`. */
const withValue = (rule: string): { error: (issue: { input?: unknown }) => string } => ({
  error: ({ input }) => (typeof input === 'number' ? `${rule}, not ${input}` : rule),
});

const PERCENT_ERROR = withValue('A total must be worth from 0 to 200 percent');
const PENALTY_ERROR = withValue('The late penalty must be from 0 to 100 percentage points a day');
const DAYS_LATE_ERROR = withValue('“Days late” must be a whole number from 0 up');

export const gradingPolicySchema = z.object({
  /**
   * A piecewise linear map from `share`, the fraction of the rubric's points, to a percentage. Empty means
   * proportional. Fractions remain valid when the rubric's total changes.
   */
  curve: z
    .array(
      z.object({
        share: z
          .number('Every percentage needs its points')
          .min(0, 'Points cannot be below 0')
          .max(1, 'Points cannot exceed the rubric’s total'),
        percent: z.number(PERCENT_ERROR).min(0, PERCENT_ERROR).max(200, PERCENT_ERROR),
      }),
    )
    .refine((curve) => areDistinct(curve.map(({ share }) => share)), 'The same points are given two percentages')
    .default([]),
  letters: z
    .array(
      z.object({
        letter: z.string().trim().min(1, 'Every boundary needs a letter'),
        from: z.number('Every letter needs its lowest percentage'),
      }),
    )
    .refine((letters) => areDistinct(letters.map(({ from }) => from)), 'Two letters start at the same percentage')
    .default(Object.entries({ A: 90, B: 80, C: 70, D: 60, F: 0 }).map(([letter, from]) => ({ letter, from }))),
  /** Percentage points deducted for each day late. */
  latePenalty: z.number(PENALTY_ERROR).min(0, PENALTY_ERROR).max(100, PENALTY_ERROR).default(0),
  /** The teacher's own total may exceed the rubric's maximum. */
  allowsExtraCredit: z.boolean().default(false),
});
export type GradingPolicy = z.infer<typeof gradingPolicySchema>;

export interface Adjustment extends Lateness {
  excused: boolean;
}

export const daysLateSchema = z.number(DAYS_LATE_ERROR).int(DAYS_LATE_ERROR).min(0, DAYS_LATE_ERROR);

/** An absent field is left unchanged. */
export const adjustmentEditSchema = z
  .object({
    /** Null returns to the lateness that the files give. */
    daysLate: daysLateSchema.nullable(),
    excused: z.boolean(),
    totalOverride: z.number('“My total” must be a number').nullable(),
  })
  .partial();
export type AdjustmentEdit = z.infer<typeof adjustmentEditSchema>;

export interface FinalGrade {
  /** Rubric points, before any late penalty, rounded to two decimals. */
  total: number | null;
  /** Rounded to two decimals. Null for excused work, while there is no total, and while `needsDaysLate`. */
  percent: number | null;
  /** `percent` before rounding, for conversion to another scale. */
  exactPercent: number | null;
  /** The letter for `percent`, so that the two always agree as shown. */
  letter: string | null;
}

export const NO_FINAL_GRADE: FinalGrade = { total: null, percent: null, exactPercent: null, letter: null };

function applyCurve({ curve }: GradingPolicy, share: number): number {
  // The endpoints default to 0% and 100%.
  const defaultEndpoints = [
    { share: 0, percent: 0 },
    { share: 1, percent: 100 },
  ].filter((endpoint) => !curve.some((point) => point.share === endpoint.share));
  const points = [...curve, ...defaultEndpoints].sort((a, b) => a.share - b.share);
  const upperIndex = points.findIndex((point) => point.share >= share);
  const [low, high] = upperIndex < 0 ? points.slice(-2) : points.slice(Math.max(0, upperIndex - 1));
  return low.percent + ((high.percent - low.percent) * (share - low.share)) / (high.share - low.share);
}

const getLetter = ({ letters }: GradingPolicy, percent: number): string | null =>
  letters.toSorted((a, b) => b.from - a.from).find(({ from }) => percent >= from)?.letter ?? null;

/** The late penalty applies to an unknown number of days, so the essay has no percentage until the teacher enters one. */
export const needsDaysLate = ({ latePenalty }: GradingPolicy, { lateQuestion, excused }: Adjustment): boolean =>
  latePenalty > 0 && Boolean(lateQuestion) && !excused;

/** `maxTotal` and `exactTotal` must be unrounded. */
export function computeFinalGrade(
  policy: GradingPolicy,
  maxTotal: number,
  exactTotal: number | null,
  adjustment: Adjustment,
): FinalGrade {
  const { daysLate, excused } = adjustment;
  if (exactTotal === null) return NO_FINAL_GRADE;
  const total = roundToHundredths(exactTotal);
  if (excused || maxTotal <= 0 || needsDaysLate(policy, adjustment)) return { ...NO_FINAL_GRADE, total };
  const exactPercent = Math.max(0, applyCurve(policy, exactTotal / maxTotal) - policy.latePenalty * daysLate);
  const percent = roundToHundredths(exactPercent);
  return { total, percent, exactPercent, letter: getLetter(policy, percent) };
}

/** The grade of missing work that the teacher gave a zero. No curve raises it. */
export function computeZeroGrade(policy: GradingPolicy): FinalGrade {
  return { total: 0, percent: 0, exactPercent: 0, letter: getLetter(policy, 0) };
}
