// The rankings of general quality among which a criterion's marks choose.
import { computePearson } from '../math/agreement.ts';
import { normaliseLogOdds } from '../math/log-odds.ts';
import type { ClassSpace } from './class-space.ts';
import { INPUTS, type Prior } from './priors.ts';
import { ERROR_INVARIANT_TRAITS, IDEA_TRAITS, type Trait } from './traits.ts';
import { computeVaguenessPenalties } from './vagueness.ts';

interface Ranking {
  /** By essay, standardised within the class. */
  ranking: number[];
  /** The part of `ranking` that is linear in the inputs' z-scores. */
  inputWeights: number[];
  /** By essay: the part of `ranking` that comes from substance and vagueness. */
  substanceParts: number[];
}

export interface Candidate extends Ranking {
  /** Relative to the other candidates'. */
  probability: number;
}

// These constants were chosen on ASAP's dev folds (`few-marks --part dev`).

/** Prior probabilities. `trait` is the prior that the criterion's name suggests, and `plus…` are mixtures with it. */
const PROBABILITIES = {
  trait: 0.9,
  language: 0.1,
  plusLanguage: 0.3,
  plusLength: 0.3,
  plusPeers: 0.7,
  plusSubstance: 0.4,
  plusSubstanceFromSource: 1.5,
  /** Length alone, only for a row that key points lead. Chosen with `content-rows --part dev`. */
  length: 1,
  /** The teacher gives vague essays full credit. */
  withoutVagueness: 0.05,
};
const SUBSTANCE_WEIGHT = 0.7;
const PEER_WEIGHT = 0.4;
/** With more marks the Gaussian process can correct any candidate, so their evidence is capped. */
const MAX_EVIDENCE_MARKS = 40;
/** Scales r² in a candidate's likelihood, so that a perfect correlation has finite log odds. */
const MAX_EXPLAINED_VARIANCE = 0.9;
const LENGTH_INDEX = INPUTS.indexOf('letters');

/** `base` plus `weight` times `other`, rescaled to the variance of `base`. */
function mixRankings(base: Ranking, other: Ranking, weight: number, classSize: number): Ranking {
  const r = computePearson(base.ranking.slice(0, classSize), other.ranking.slice(0, classSize)) ?? 0;
  const scale = 1 / Math.sqrt(1 + weight ** 2 + 2 * weight * Math.max(0, r));
  const mix = (key: keyof Ranking): number[] =>
    base[key].map((value, index) => scale * (value + weight * other[key][index]));
  return { ranking: mix('ranking'), inputWeights: mix('inputWeights'), substanceParts: mix('substanceParts') };
}

function penaliseVagueness(candidate: Candidate, vagueness: number[], classSize: number): Candidate {
  const penalties = computeVaguenessPenalties(candidate.ranking, vagueness, classSize);
  const addPenalties = (values: number[]): number[] => values.map((value, essay) => value + penalties[essay]);
  return {
    ...candidate,
    ranking: addPenalties(candidate.ranking),
    substanceParts: addPenalties(candidate.substanceParts),
  };
}

export function buildCandidates(
  space: ClassSpace,
  prior: Prior,
  trait: Trait,
  vagueness: number[],
  isLedByKeyPoints: boolean,
): Candidate[] {
  const zeros = space.zScores.map(() => 0);
  const toRanking = (source: Prior): Ranking => ({
    ranking: space.computeRanking(source),
    inputWeights: space.getUnitWeights(source),
    substanceParts: zeros,
  });
  const own = { ...toRanking(prior), probability: PROBABILITIES.trait };
  const language = ERROR_INVARIANT_TRAITS.includes(trait) ? undefined : toRanking(space.priors.traits.syntax);
  const candidates = [own, ...(language ? [{ ...language, probability: PROBABILITIES.language }] : [])];
  if (!IDEA_TRAITS.includes(trait)) return candidates;

  const addMixture = (other: Ranking, weight: number, probability: number): number =>
    candidates.push({ ...mixRankings(own, other, weight, space.classSize), probability });
  const length = {
    ranking: space.zScores.map((row) => row[LENGTH_INDEX]),
    inputWeights: INPUTS.map((_, input) => Number(input === LENGTH_INDEX)),
    substanceParts: zeros,
  };
  if (language) addMixture(language, 1, PROBABILITIES.plusLanguage);
  addMixture(length, 1, PROBABILITIES.plusLength);
  if (isLedByKeyPoints) candidates.push({ ...length, probability: PROBABILITIES.length });
  const noWeights = INPUTS.map(() => 0);
  const substance = { ranking: space.substance, inputWeights: noWeights, substanceParts: space.substance };
  const isFromSource = space.genre === 'source-based';
  addMixture(substance, SUBSTANCE_WEIGHT, PROBABILITIES[isFromSource ? 'plusSubstanceFromSource' : 'plusSubstance']);
  addMixture(
    { ranking: space.peerQuality, inputWeights: noWeights, substanceParts: zeros },
    PEER_WEIGHT,
    PROBABILITIES.plusPeers,
  );
  return [
    ...candidates.map((candidate) => penaliseVagueness(candidate, vagueness, space.classSize)),
    { ...own, probability: PROBABILITIES.withoutVagueness },
  ];
}

/** Each candidate's posterior probability, from the likelihood of a non-negative linear fit to `marks`. */
export function computeCandidatePosteriors(candidates: Candidate[], essays: number[], marks: number[]): number[] {
  const degreesOfFreedom = Math.max(0, Math.min(marks.length, MAX_EVIDENCE_MARKS) - 2);
  return normaliseLogOdds(
    candidates.map(({ probability, ranking }) => {
      const r = Math.max(
        0,
        computePearson(
          marks,
          essays.map((essay) => ranking[essay]),
        ) ?? 0,
      );
      return Math.log(probability) - (degreesOfFreedom / 2) * Math.log(1 - MAX_EXPLAINED_VARIANCE * r ** 2);
    }),
  );
}

export function averageRankings(candidates: Candidate[], weights: number[]): number[] {
  return candidates[0].ranking.map((_, essay) =>
    candidates.reduce((total, { ranking }, index) => total + weights[index] * ranking[essay], 0),
  );
}
