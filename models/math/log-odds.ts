import { clamp, sum } from './statistics.ts';

/** Keeps log odds finite. */
const MIN_PROBABILITY = 1e-3;

export function toLogOdds(probability: number): number {
  const bounded = clamp(probability, MIN_PROBABILITY, 1 - MIN_PROBABILITY);
  return Math.log(bounded / (1 - bounded));
}

export const toProbability = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The softmax function. */
export function normaliseLogOdds(logOdds: number[]): number[] {
  const odds = logOdds.map((value) => Math.exp(value - Math.max(...logOdds)));
  return odds.map((value) => value / sum(odds));
}
