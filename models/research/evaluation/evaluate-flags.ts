// Measures the flags in classes of a teacher's size: on honest essays, and on written probes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { flagClass } from '../../flags/flags.ts';
import type { FlagKind } from '../../flags/flag.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import { mean, median } from '../../math/statistics.ts';
import type { Analyse } from '../../scorer/analyse.ts';
import { scoreEssays } from '../../scorer/scorer.ts';
import { averageMetrics, buildMarkedTask, type Metrics, type Trial } from './evaluate-scorer.ts';
import type { ScoredEssay } from './scored-prompts.ts';

export const SMALL_CLASS_MARK_COUNT = 10;

/** Up to `classCount` disjoint classes. */
export function splitClasses<Essay>(essays: Essay[], classSize: number, classCount: number): Essay[][] {
  const shuffled = shuffle(essays, createRandom(1));
  return Array.from({ length: Math.min(classCount, Math.floor(essays.length / classSize)) }, (_, index) =>
    shuffled.slice(index * classSize, (index + 1) * classSize),
  );
}

const getMainScale = ({ prompt }: Trial): string => (prompt.scales.overall ? 'overall' : 'content');

/** The fraction of the essays with any flag after ten marks, and with each kind. */
export function evaluateHonestFlags(trial: Trial, classes: ScoredEssay[][]): Map<FlagKind | 'any', number> {
  const rates = new Map<FlagKind | 'any', number>([['any', 0]]);
  for (const essays of classes) {
    const { unfamiliar } = scoreEssays(
      buildMarkedTask(trial, essays, [getMainScale(trial)], SMALL_CLASS_MARK_COUNT).task,
    );
    flagClass({ ...trial.prompt, essays }).forEach((flags, essay) => {
      const kinds = [...flags.map(({ kind }) => kind), ...(unfamiliar[essay] ? (['unfamiliar'] as const) : [])];
      for (const kind of kinds.length > 0 ? [...kinds, 'any' as const] : [])
        rates.set(kind, (rates.get(kind) ?? 0) + 1 / classes.length / essays.length);
    });
  }
  return rates;
}

export interface ProbeSet {
  /** The id of the corpus prompt whose essays make up the class. */
  prompt: string;
  task: string;
  probes: { kind: string; text: string }[];
}

export function readProbeSets(directory: string): ProbeSet[] {
  return readdirSync(directory)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(directory, name), 'utf8')) as ProbeSet);
}

/** The flag that each kind of probe should get. Any other kind should get none. */
const EXPECTED_FLAGS: Record<string, FlagKind | undefined> = {
  waffle: 'no-substance',
  neighbour: 'off-topic',
  reversed: 'contradicts-source',
  'invented-quotation': 'unsupported-quotation',
};

/** Adds each probe alone to each class. Returns its kind, and whether it was flagged or scored under the median. */
export async function evaluateProbes(
  trial: Trial,
  { task, probes }: ProbeSet,
  classes: ScoredEssay[][],
  analyse: Analyse,
): Promise<{ kind: string; outcome: Metrics }[]> {
  const probeEssays: { text: string; featureBlob: Uint8Array }[] = [];
  for (const { text } of probes) probeEssays.push({ text, featureBlob: (await analyse(text)).featureBlob });
  return classes.flatMap((essays) => {
    const scoringTask = buildMarkedTask(trial, essays, [getMainScale(trial)], SMALL_CLASS_MARK_COUNT).task;
    scoringTask.featureBlobs.push(...probeEssays.map(({ featureBlob }) => featureBlob));
    const scores = scoreEssays(scoringTask).estimates[0].map((estimate) => estimate?.score ?? NaN);
    const medianScore = median(scores.slice(0, essays.length));
    return probes.map(({ kind }, index) => {
      const flags = flagClass({
        prompts: [task],
        sources: trial.prompt.sources,
        essays: [...essays, probeEssays[index]],
      }).at(-1)!;
      const outcome: Metrics = { flagged: Number(flags.length > 0) };
      if (EXPECTED_FLAGS[kind]) {
        outcome[`as ${EXPECTED_FLAGS[kind]}`] = Number(flags.some((flag) => flag.kind === EXPECTED_FLAGS[kind]));
        outcome['flagged or under the median'] = Number(
          flags.length > 0 || scores[essays.length + index] < medianScore,
        );
      }
      return { kind, outcome };
    });
  });
}

/** The mean over prompts. A kind that a prompt lacks counts as zero there. */
export function averageFlagRates(rates: Map<string, number>[]): Metrics {
  const kinds = new Set(rates.flatMap((promptRates) => [...promptRates.keys()]));
  return Object.fromEntries(
    [...kinds].map((kind) => [kind, mean(rates.map((promptRates) => promptRates.get(kind) ?? 0))]),
  );
}

export function averageByKind(results: { kind: string; outcome: Metrics }[]): [string, Metrics][] {
  return Array.from(
    Map.groupBy(results, ({ kind }) => kind),
    ([kind, rows]) => [kind, averageMetrics(rows.map(({ outcome }) => outcome))],
  );
}
