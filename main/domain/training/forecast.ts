// Estimates the duration and benefit of a training run before it starts.
import { z } from 'zod';
import { mean, sum } from '../../../models/math/statistics.ts';
import { needsSource, NETWORKS, type NetworkName } from '../../../models/networks/names.ts';
import { selectDefaultNetwork, estimateSeconds } from '../../../models/networks/plan.ts';
import { DEVICE_KINDS, type Device } from '../../../models/runtime/device.ts';
import type { MarkedExample, TrainingExample } from './examples.ts';

export const trainingSettingsSchema = z.object({
  network: z.enum(NETWORKS).optional(),
  epochs: z.number().int('The number of epochs must be whole').min(1).max(200).optional(),
  rate: z.number().positive('The learning rate must be above zero').max(0.1).optional(),
  device: z.enum(DEVICE_KINDS).optional(),
});
export type TrainingSettings = z.infer<typeof trainingSettingsSchema>;

export interface Forecast {
  essayCount: number;
  heldOutCount: number;
  seconds: number;
  /** `seconds` as display text. */
  durationText: string;
  /** Tells the teacher whether there are enough examples to improve the model. */
  message: string;
  /** False if training would be rejected; `message` then gives the reason. */
  isReady: boolean;
}

/** On fewer essays, no paired test can reach a p-value of 0.05. */
const MIN_HELD_OUT_COUNT = 5;
/** Fewer would leave under `MIN_HELD_OUT_COUNT` held out. */
const MIN_ESSAYS = { marked: 20, corrected: 20 };
const RECOMMENDED_ESSAYS = { marked: 100, corrected: 40 };
/** The analysis time on one core of a low-end computer, and the time to start a process and a device. */
const SECONDS_PER_WORD = 0.00022;
const STARTUP_SECONDS = 5;

const countExamples = (examples: TrainingExample[]): Pick<Forecast, 'essayCount' | 'heldOutCount'> => ({
  essayCount: examples.length,
  heldOutCount: examples.filter(({ heldOut }) => heldOut).length,
});
/** The reason to reject a run whose examples were nearly all learned from already. */
const checkHeldOutCount = (heldOutCount: number, verb: string): string | undefined =>
  heldOutCount < MIN_HELD_OUT_COUNT
    ? `This assignment’s rubric or model has already learned from ${heldOutCount === 0 ? 'all' : `all but ${heldOutCount}`} of these essays, so they cannot show that a new one is better. ${verb} at least ${MIN_HELD_OUT_COUNT - heldOutCount} more.`
    : undefined;
const estimateAnalysisSeconds = (examples: TrainingExample[]): number =>
  SECONDS_PER_WORD * sum(examples.map(({ wordCount }) => wordCount));

export function computeScoresForecast(
  examples: MarkedExample[],
  device: Device,
  { network: requestedNetwork, epochs }: TrainingSettings,
): Forecast & { network: NetworkName } {
  const { essayCount, heldOutCount } = countExamples(examples);
  const size = {
    essays: essayCount - heldOutCount,
    words: mean(examples.map(({ wordCount }) => wordCount)) || 0,
    epochs,
  };
  const hasSource = examples.every(({ assignment }) => assignment.sources.length > 0);
  const network = requestedNetwork ?? selectDefaultNetwork(device, { ...size, hasSource });
  const rejectionReason =
    essayCount < MIN_ESSAYS.marked
      ? `Training needs at least ${MIN_ESSAYS.marked} marked essays, and there are ${essayCount}. Each class already learns from its own marks as you give them.`
      : needsSource(network) && !hasSource
        ? 'Co-attention needs a source text for every assignment that it learns from.'
        : checkHeldOutCount(heldOutCount, 'Mark');
  const message =
    essayCount < RECOMMENDED_ESSAYS.marked
      ? `That can give a new class a better start. The result is surer from about ${RECOMMENDED_ESSAYS.marked}.`
      : 'That is enough to give a new class a good start. A class with many marks of its own gains little.';
  // A held-out essay needs no backward pass, so it counts as half an essay.
  const seconds =
    STARTUP_SECONDS +
    estimateAnalysisSeconds(examples.filter(({ isAnalysed }) => !isAnalysed)) +
    estimateSeconds(network, device, { ...size, essays: essayCount - heldOutCount / 2 });
  return {
    essayCount,
    heldOutCount,
    network,
    seconds,
    durationText: formatDuration(seconds),
    isReady: !rejectionReason,
    message: rejectionReason ?? message,
  };
}

export function computeHighlightsForecast(examples: TrainingExample[]): Forecast {
  const { essayCount, heldOutCount } = countExamples(examples);
  const rejectionReason =
    essayCount < MIN_ESSAYS.corrected
      ? `Correct the highlights of at least ${MIN_ESSAYS.corrected} essays first; you have done ${essayCount}.`
      : checkHeldOutCount(heldOutCount, 'Correct');
  const message =
    essayCount < RECOMMENDED_ESSAYS.corrected
      ? `It seldom gains from fewer than ${RECOMMENDED_ESSAYS.corrected}, and changes nothing unless it does.`
      : 'That is enough to learn a habit that runs through your corrections.';
  const seconds = STARTUP_SECONDS + 1.2 * estimateAnalysisSeconds(examples);
  return {
    essayCount,
    heldOutCount,
    seconds,
    durationText: formatDuration(seconds),
    isReady: !rejectionReason,
    message: rejectionReason ?? message,
  };
}

/** Rounds coarsely, because the forecast is imprecise. */
export function formatDuration(seconds: number): string {
  if (seconds < 50) return `about ${Math.max(10, 10 * Math.round(seconds / 10))} seconds`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 100) return minutes === 1 ? 'about a minute' : `about ${minutes} minutes`;
  return `about ${Math.round(minutes / 60)} hours`;
}
