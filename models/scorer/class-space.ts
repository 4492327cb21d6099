// A class's essays as points for the Gaussian process. Only the first `classSize` essays set its statistics.
import { clamp, dot, dotFloat32, mean, variance } from '../math/statistics.ts';
import { createBitSetKernel } from './bit-set-kernel.ts';
import type { Genre } from './genre.ts';
import { centreEmbeddings, buildTreeRows, getPeerQuality } from './peers.ts';
import { INPUTS, computeInputs, getShippedPriors, type GenrePriors, type Prior } from './priors.ts';
import { unpackEssayFeatures } from './essay-features.ts';
import { computeSubstance } from './substance.ts';
import { predictTrees } from './trees.ts';
import { computeVagueness, standardiseInClass } from './vagueness.ts';

export interface ClassTask {
  genre: Genre;
  /** The assignment's wording. An essay gains no substance by repeating it. */
  prompts?: string[];
  sources: string[];
  featureBlobs: Uint8Array[];
  /** Essays from this index on arrived late, and must not affect the others' scores. */
  classSize: number;
  /** Evaluation passes priors that were fitted without the prompt under test. */
  priors?: GenrePriors;
}

// These constants were chosen on ASAP's dev folds (`few-marks --part dev`).

/** The fraction of the marks' variance that each term of the kernel may explain. */
const KERNEL_VARIANCES = {
  general: 0.02,
  language: 0.03,
  curve: 0.02,
  inputs: 0.02,
  embedding: 0.12,
  grams: 0.08,
  stems: 0.1,
};
/**
 * Added to the `inputs` variance as marks grow to hundreds, which lets each input's weight depart further from the
 * prior.
 */
const EXTRA_INPUT_VARIANCE = 0.18;
/** The mark count at which half of EXTRA_INPUT_VARIANCE applies. */
const EXTRA_VARIANCE_MIDPOINT = 400;
/** The language direction is the grammar prior minus this multiple of the overall prior. */
const LANGUAGE_OVERLAP = 0.6;
/** In z-scores of overall quality. These basis functions let marks be a non-linear function of it. */
const RBF_CENTRES = [-2, -1, 0, 1, 2];
/** Inputs are clamped to this z-score, so that no extreme length or attack can dominate. */
export const MAX_Z_SCORE = 3.5;
/** The prior standard deviation counts as this many essays, which stabilises a very small class. */
const PRIOR_SAMPLE_SIZE = 3;
const PRIOR_RANKING_STD_DEV = 0.75;
/** The trees' weight rises linearly to one at this class size. */
const FULL_TRUST_CLASS_SIZE = 100;
const SUBSTANCE_PSEUDO_WEIGHT = 3;

export interface ClassSpace {
  genre: Genre;
  classSize: number;
  priors: GenrePriors;
  inputs: number[][];
  /** [essays, INPUTS], standardised within the class. */
  zScores: number[][];
  /** The standard deviation that each input was divided by. */
  spread: number[];
  /** By essay: the z-score of its total substance, and its vagueness from zero to one. */
  substance: number[];
  vagueness: number[];
  /** By essay: the z-score of the quality of the classmates that it resembles, shrunk in a small class. */
  peerQuality: number[];
  /** A prior's weights, scaled to give a standard deviation of one within the class. */
  getUnitWeights(prior: Prior): number[];
  /** A prior's value for every essay, standardised within the class. */
  computeRanking(prior: Prior): number[];
  kernel(a: number, b: number): number;
  /** Every essay's kernel with a weighted sum of essays. */
  project(essays: number[], weights: number[]): number[];
  /** The part of that projection which is linear in `standard`, as a weight for each input. */
  getInputWeights(essays: number[], weights: number[]): number[];
}

export function buildClassSpace(
  { genre, prompts, sources, featureBlobs: packed, classSize, priors = getShippedPriors(genre) }: ClassTask,
  markCount = 0,
): ClassSpace {
  const featureBlobs = packed.map(unpackEssayFeatures);
  const inputs = computeInputs(featureBlobs, sources);
  const computeShrunkStdDev = (values: number[], priorStdDev: number): number =>
    Math.sqrt(
      (classSize * variance(values.slice(0, classSize)) + PRIOR_SAMPLE_SIZE * priorStdDev ** 2) /
        (classSize + PRIOR_SAMPLE_SIZE),
    ) || 1;

  const spread: number[] = [];
  const columns = INPUTS.map((_, input) => {
    const values = inputs.map((row) => row[input] ?? 0);
    const centre = mean(values.slice(0, classSize));
    spread[input] = computeShrunkStdDev(values, priors.spread[input]);
    return values.map((value) => clamp((value - centre) / spread[input], -MAX_Z_SCORE, MAX_Z_SCORE));
  });
  const zScores = featureBlobs.map((_, essay) => columns.map((column) => column[essay]));
  const embeddings = centreEmbeddings(featureBlobs, classSize);
  // In a small class, peer features are noisy and unlike those that the trees were fitted on.
  const treeWeight = Math.min(1, classSize / FULL_TRUST_CLASS_SIZE);
  const treeRows = buildTreeRows(featureBlobs, embeddings, zScores, classSize);
  const corrections = treeRows.map((row) => treeWeight * predictTrees(priors.trees, row));
  const computeRawRanking = ({ weights, treeShare }: Prior): number[] =>
    zScores.map((row, essay) => dot(row, weights) + treeShare * corrections[essay]);
  const getUnitWeights = (prior: Prior): number[] => {
    const stdDev = computeShrunkStdDev(computeRawRanking(prior), PRIOR_RANKING_STD_DEV);
    return prior.weights.map((weight) => weight / stdDev);
  };

  // The directions among the inputs in which a teacher is most likely to differ from the prior.
  const general = getUnitWeights(priors.traits.overall);
  const language = getUnitWeights(priors.traits.grammar).map(
    (weight, input) => weight - LANGUAGE_OVERLAP * general[input],
  );
  const directions = [
    general.map((weight) => weight * Math.sqrt(KERNEL_VARIANCES.general)),
    language.map((weight) => weight * Math.sqrt(KERNEL_VARIANCES.language)),
  ];
  const inputScale = Math.sqrt(
    (KERNEL_VARIANCES.inputs + (EXTRA_INPUT_VARIANCE * markCount) / (markCount + EXTRA_VARIANCE_MIDPOINT)) /
      INPUTS.length,
  );
  const dense = embeddings.map((embedding, essay) => {
    const row = zScores[essay];
    const quality = dot(row, general);
    const head = [
      ...row.map((value) => value * inputScale),
      ...directions.map((direction) => dot(row, direction)),
      ...RBF_CENTRES.map((centre) => Math.sqrt(KERNEL_VARIANCES.curve / 2) * Math.exp(-((quality - centre) ** 2) / 2)),
    ];
    const point = new Float32Array(head.length + embedding.length);
    point.set(head);
    point.set(
      embedding.map((value) => value * Math.sqrt(KERNEL_VARIANCES.embedding)),
      head.length,
    );
    return point;
  });
  const grams = createBitSetKernel(
    featureBlobs.map((featureBlob) => featureBlob.grams),
    classSize,
    KERNEL_VARIANCES.grams,
    false,
  );
  const stems = createBitSetKernel(
    featureBlobs.map((featureBlob) => featureBlob.stems),
    classSize,
    KERNEL_VARIANCES.stems,
    true,
  );

  function sumDensePoints(essays: number[], weights: number[]): Float32Array {
    const total = new Float32Array(dense[0].length);
    essays.forEach((essay, index) => {
      for (let offset = 0; offset < total.length; offset++) total[offset] += weights[index] * dense[essay][offset];
    });
    return total;
  }

  const substance = computeSubstance(featureBlobs, classSize, prompts);
  const logSubstance = substance.map(({ total }) => Math.log(total + SUBSTANCE_PSEUDO_WEIGHT));
  return {
    genre,
    classSize,
    substance: standardiseInClass(logSubstance, classSize).map((value) => clamp(value, -MAX_Z_SCORE, MAX_Z_SCORE)),
    vagueness: computeVagueness(featureBlobs, classSize, prompts),
    peerQuality: standardiseInClass(treeRows.map(getPeerQuality), classSize).map((value) => treeWeight * value),
    priors,
    inputs,
    zScores,
    spread,
    getUnitWeights,
    computeRanking(prior) {
      const values = computeRawRanking(prior);
      const [centre, stdDev] = [mean(values.slice(0, classSize)), computeShrunkStdDev(values, PRIOR_RANKING_STD_DEV)];
      return values.map((value) => (value - centre) / stdDev);
    },
    kernel: (a, b) => dotFloat32(dense[a], dense[b]) + grams.product(a, b) + stems.product(a, b),
    project(essays, weights) {
      const [total, byGrams, byStems] = [
        sumDensePoints(essays, weights),
        grams.project(essays, weights),
        stems.project(essays, weights),
      ];
      return dense.map((point, essay) => dotFloat32(point, total) + byGrams[essay] + byStems[essay]);
    },
    getInputWeights(essays, weights) {
      const total = sumDensePoints(essays, weights);
      return INPUTS.map((_, input) =>
        directions.reduce(
          (sum, direction, index) => sum + direction[input] * total[INPUTS.length + index],
          inputScale * total[input],
        ),
      );
    },
  };
}
