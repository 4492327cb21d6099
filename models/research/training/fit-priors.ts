// Fits the scorer's priors: for each genre and trait, a ridge regression over many prompts' standardised scores; and
// for each genre, trees for what that leaves.
import { Matrix } from 'ml-matrix';
import type { ScoredPrompt } from '../evaluation/scored-prompts.ts';
import { misspell } from '../evaluation/attacks.ts';
import { createRandom } from '../../math/random.ts';
import type { Analyse } from '../../scorer/analyse.ts';
import { MAX_Z_SCORE } from '../../scorer/class-space.ts';
import { centreEmbeddings, buildTreeRows } from '../../scorer/peers.ts';
import {
  anchorPrior,
  INPUTS,
  computeInputs,
  computeInputStatistics,
  type Anchor,
  type GenrePriors,
  type Input,
  type Prior,
  type PriorGenre,
} from '../../scorer/priors.ts';
import { unpackEssayFeatures, type EssayFeatures } from '../../scorer/essay-features.ts';
import { computeMoments, solveRidge, standardise, type Moments } from '../../scorer/ridge.ts';
import { ERROR_INVARIANT_TRAITS, findNearestTrait, TRAITS, type Trait } from '../../scorer/traits.ts';
import { fitTrees, type Sample } from '../../scorer/trees.ts';
import { clamp, dot, mean, sum, variance } from '../../math/statistics.ts';

/** What one prompt contributes. */
export interface PromptSummary extends Pick<Anchor, 'centre' | 'spread'> {
  id: string;
  /** ELLIPSE is rated for language alone, so it counts as a genre of its own. */
  genre: string;
  /** How far added spelling errors move each standardised input. */
  errorShift: number[];
  /** The essays as the trees see them in classes, with their standardised overall scores. */
  samples: Omit<Sample, 'weight'>[];
  traits: Map<Trait, Moments & Pick<Anchor, 'meanFraction' | 'fractionStdDev'>>;
}

const OTHER_GENRE_WEIGHT = 0.3;
const PENALTY = 0.15;

/**
 * Spelling affects every trait in ASAP's marks. These inputs are excluded from traits about ideas, so that criteria
 * differ.
 */
const SURFACE_ERRORS: Input[] = ['misspellings', 'lowerCaseStarts', 'conventions', 'grammar', 'syntax', 'phraseology'];
/** Length likewise affects ASAP's conventions marks, so ELLIPSE gets more weight for that trait. */
const ELLIPSE_WEIGHT: Partial<Record<Trait, number>> = { overall: 0, conventions: 2 };

const ERROR_PENALTY = 2;
const MISSPELLED_COUNT = 12;
const CLASS_SIZE = 150;
/** Every prompt weighs as this many essays. */
const PROMPT_WEIGHT = 1500;

export async function summarisePrompt(
  { id, genre, sources, scales, essays }: ScoredPrompt,
  analyse: Analyse,
): Promise<PromptSummary> {
  const featureBlobs = essays.map(({ featureBlob }) => unpackEssayFeatures(featureBlob));
  const inputs = computeInputs(featureBlobs, sources);
  const { centre, spread } = computeInputStatistics(inputs);
  const zScores = inputs.map((row) =>
    INPUTS.map((_, index) =>
      clamp(((row[index] ?? 0) - centre[index]) / (spread[index] || 1), -MAX_Z_SCORE, MAX_Z_SCORE),
    ),
  );
  const traits = Object.entries(scales).map(([name, allowed]) => {
    const scored = [...essays.keys()].filter((essay) => essays[essay].scores[name] !== undefined);
    const fractions = scored.map(
      (essay) => (essays[essay].scores[name]! - allowed[0]) / (allowed.at(-1)! - allowed[0]),
    );
    const moments = computeMoments(
      scored.map((essay) => zScores[essay]),
      standardise(fractions),
    );
    return [
      findNearestTrait(name)!,
      { ...moments, meanFraction: mean(fractions), fractionStdDev: Math.sqrt(variance(fractions)) },
    ] as const;
  });
  const targets = standardise(essays.map(({ scores }) => scores.overall ?? 0));
  const classes =
    id === 'ellipse'
      ? []
      : [...Map.groupBy(essays.keys(), (essay) => essay % Math.round(essays.length / CLASS_SIZE)).values()];
  const samples = classes.flatMap((members) => {
    const memberFeatures = members.map((essay) => featureBlobs[essay]);
    const rows = buildTreeRows(
      memberFeatures,
      centreEmbeddings(memberFeatures, memberFeatures.length),
      members.map((essay) => zScores[essay]),
      memberFeatures.length,
    );
    return rows.map((row, index) => ({ row, target: targets[members[index]] }));
  });
  const random = createRandom(2);
  const misspelled: EssayFeatures[] = [];
  for (const { text } of essays.slice(0, MISSPELLED_COUNT))
    misspelled.push(unpackEssayFeatures((await analyse(misspell(text, random))).featureBlob));
  const [before, after] = [inputs.slice(0, MISSPELLED_COUNT), computeInputs(misspelled, sources)].map(
    (rows) => computeInputStatistics(rows).centre,
  );
  const errorShift = INPUTS.map((_, index) => (after[index] - before[index]) / (spread[index] || 1));
  return { id, genre: id === 'ellipse' ? id : genre, centre, spread, errorShift, samples, traits: new Map(traits) };
}

function poolMoments(parts: { moments: Moments; weight: number }[]): Moments {
  const total = sum(parts.map(({ weight }) => weight));
  const average = (key: keyof Moments): Matrix =>
    parts.map(({ moments, weight }) => Matrix.mul(moments[key], weight / total)).reduce((a, b) => a.add(b));
  return { inputs: average('inputs'), target: average('target') };
}

const averageByInput = (prompts: PromptSummary[], key: 'centre' | 'spread' | 'errorShift'): number[] =>
  INPUTS.map((_, index) => mean(prompts.map((prompt) => prompt[key][index])));

export function fitPriors(prompts: PromptSummary[], genre: PriorGenre): GenrePriors {
  const ownGenre = prompts.filter((prompt) => prompt.genre === genre);

  function fitTrait(trait: Trait, priorMeans: number[]): Prior {
    const promptsWithTrait = prompts.filter(({ traits }) => traits.has(trait));
    const getPromptWeight = (prompt: PromptSummary): number =>
      prompt.genre === 'ellipse' ? (ELLIPSE_WEIGHT[trait] ?? 1) : prompt.genre === genre ? 1 : OTHER_GENRE_WEIGHT;
    const isExcluded = (input: Input): boolean =>
      ERROR_INVARIANT_TRAITS.includes(trait) && SURFACE_ERRORS.includes(input);
    const fromEllipse = promptsWithTrait.every((prompt) => prompt.genre === 'ellipse');
    const moments = poolMoments(
      promptsWithTrait.map((prompt) => ({ moments: prompt.traits.get(trait)!, weight: getPromptWeight(prompt) })),
    );
    if (ERROR_INVARIANT_TRAITS.includes(trait)) {
      // Other inputs fall with spelling too, so the prior's whole response to added errors is penalised.
      const shift = Matrix.columnVector(averageByInput(prompts, 'errorShift'));
      moments.inputs.add(shift.mmul(shift.transpose()).mul(ERROR_PENALTY));
    }
    const weights = solveRidge(
      moments,
      INPUTS.map((input) => (isExcluded(input) ? 1e6 : PENALTY)),
      priorMeans.map((weight, index) => (fromEllipse || isExcluded(INPUTS[index]) ? 0 : weight)),
    );
    const anchors = fromEllipse ? promptsWithTrait : ownGenre;
    const scores = anchors.map(({ traits }) => traits.get(trait) ?? traits.get('overall')!);
    const column = Matrix.columnVector(weights);
    const anchored = anchorPrior(weights, {
      centre: averageByInput(anchors, 'centre'),
      spread: averageByInput(anchors, 'spread'),
      rankingStdDev: Math.sqrt(mean(scores.map(({ inputs }) => column.dot(inputs.mmul(column))))),
      meanFraction: mean(scores.map(({ meanFraction }) => meanFraction)),
      fractionStdDev: mean(scores.map(({ fractionStdDev }) => fractionStdDev)),
    });
    return { ...anchored, treeShare: fromEllipse || trait === 'conventions' ? 0 : 1 };
  }

  const overall = fitTrait(
    'overall',
    INPUTS.map(() => 0),
  );
  const traits = TRAITS.map((trait) => [trait, trait === 'overall' ? overall : fitTrait(trait, overall.weights)]);
  const samples = prompts.flatMap((prompt) =>
    prompt.samples.map(({ row, target }) => ({
      row,
      target: target - dot(overall.weights, row),
      weight: ((prompt.genre === genre ? 1 : OTHER_GENRE_WEIGHT) * PROMPT_WEIGHT) / prompt.samples.length,
    })),
  );
  const usableInputs = [...samples[0].row.keys()].filter((index) => !SURFACE_ERRORS.includes(INPUTS[index]));
  return {
    trees: fitTrees(samples, usableInputs, createRandom(1)),
    spread: averageByInput(ownGenre, 'spread').map((value) => Number(value.toPrecision(4))),
    traits: Object.fromEntries(traits) as GenrePriors['traits'],
  };
}
