// Describes the result of a training run for the teacher.
import type { MetricChange, TuningOutcome } from '../../../models/tuning/outcome.ts';

export interface TrainingResult {
  outcome: TuningOutcome;
  /** The new model scored significantly better on the held-out essays, and is now active. */
  replaced: boolean;
  /** The new model includes its network. */
  networkKept: boolean;
  headline: string;
  sentences: string[];
}

/** A model that is no better replaces the current one at most this often. */
const MAX_P_VALUE = 0.05;

const formatKappa = (value: number): string => value.toFixed(2);
const formatPercent = (fraction: number): string => `${Math.round(100 * fraction)}%`;
const describeChange = ({ before, after }: MetricChange, formatValue: (value: number) => string): string =>
  formatValue(before) === formatValue(after)
    ? `stayed at ${formatValue(after)}`
    : `went from ${formatValue(before)} to ${formatValue(after)}`;

export function describeTrainingResult(outcome: TuningOutcome, networkKept: boolean): TrainingResult {
  const { learnedFrom, heldOut, exact, besideMarks, before, after, pValue = 1 } = outcome;
  const replaced = after > before && pValue <= MAX_P_VALUE;
  const isInconclusive = after > before && !replaced;
  const metricSentences =
    exact && besideMarks
      ? [
          `For a new class with no marks yet, agreement with you (QWK) ${describeChange(outcome, formatKappa)}, and scores exactly like yours ${describeChange(exact, formatPercent)}.`,
          networkKept
            ? `For a class that has all those marks itself, the network joins in, and agreement ${describeChange(besideMarks, formatKappa)}.`
            : `The gain is from weighing what you value. The network added nothing to that, and was left out.`,
        ]
      : [`The match with your highlights (F1) ${describeChange(outcome, formatPercent)}.`];
  return {
    outcome,
    replaced,
    networkKept: replaced && networkKept,
    headline: replaced
      ? 'The new model did better, and is now in use for the assignment.'
      : isInconclusive
        ? 'The new model did better only by what luck could give, so nothing has changed.'
        : 'The new model did no better, so nothing has changed.',
    sentences: [
      `It learned from ${learnedFrom} essays, and was tried on ${heldOut} others.`,
      ...metricSentences.slice(0, replaced ? undefined : 1),
      ...(isInconclusive ? ['With more essays to try it on, a real gain would show. Add some, and train again.'] : []),
    ],
  };
}
