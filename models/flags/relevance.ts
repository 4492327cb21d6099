// Finds essays that say nothing particular, or that answer another question than their class does.
import { clamp, dotFloat32, median } from '../math/statistics.ts';
import { FEATURES, type EssayFeatures } from '../scorer/essay-features.ts';
import { computeSubstance } from '../scorer/substance.ts';
import { computeCoverage, type Coverage } from './coverage.ts';
import { isGenericStem } from '../text/generic-words.ts';
import { getBackgroundRate, type ClassTerms, type Terms } from './terms.ts';

export interface Relevance {
  isEmpty: boolean;
  isOffTopic: boolean;
  /** It is on a topic that the task offers or that many classmates chose, though most of the class is on another. */
  isOtherChoice: boolean;
  /** The evidence for another topic is short of a flag, but enough to confirm other evidence. */
  isDoubtful: boolean;
  /** It is shorter than most, and much denser in the particulars that its classmates share. */
  isDense: boolean;
}

/**
 * A logistic regression on dev essays, with answers to related prompts as positives. `densityRatio`, `promptStems` and the
 * intercept are adjusted on dev probes, at the same rate of flags on real answers. Each input but `logWordCount` and
 * `densityRatio` is a difference from the class's median.
 */
const OFF_TOPIC_WEIGHTS = {
  intercept: -16.2,
  logWordCount: 2.1,
  // A concise answer lacks terms, but is dense in the class's particulars.
  densityRatio: -5,
  stems: -8.1,
  promptStems: -4.9,
  /** The higher of the coverages of the prompt's stems and of the answer's: either shows that the essay is on topic. */
  bestStems: -2.6,
  bigrams: -7.5,
  similarity: -7.1,
  genericFraction: -6.4,
  // Weak or misspelt writing lacks terms even when it is on topic.
  conventions: 2.65,
  misspellings: -17.8,
};
const EMPTINESS_WEIGHTS = { densityRatio: -0.3, conventions: 0.08 };
const LIMITS = {
  /** Beyond this, more words do not make a missing term more surprising. */
  maxEvidenceWordCount: 150,
  maxFluencyLogOdds: 5.2,
  maxEvidenceDensityRatio: 2,
  /** An essay is never off topic unless its three coverages together lie this far below the class's. */
  minCoverageDeficit: 0.25,
  /** An essay with the prompt's terms to within this of the class addresses the task, however original it is. */
  maxPromptDeficit: 0.05,
  /** An essay this far from its class is off topic however weak its language is. */
  far: { minWordCount: 60, similarityDeficit: 0.28, coverageDeficit: 0.55 },
  /** A concise answer skips the prompt's terms, but has the answer's at this multiple of the class's density. */
  minConciseDensity: 2,
  /** An answer that retells a source in its own words lacks the class's phrases, but has its particulars and a similar embedding. */
  paraphrase: { minDensityRatio: 0.68, maxSimilarityDeficit: 0.15 },
  minDenseRatio: 1.3,
  minDoubtfulLogOdds: -2,
  minEmptyWordCount: 60,
  minEmptyFractionOfMedian: 0.45,
  maxEmptinessScore: 0.58,
  /** A topic that more than this fraction of the class shares is taken to be allowed. */
  maxMinorityFraction: 0.25,
  /** An essay has peers if its nearest classmates are at most this much less similar than is usual. */
  maxPeerDeficit: 0.1,
  /** A stem of the prompt is an essay's topic if it has this multiple of its background rate there. */
  minChoiceRateRatio: 10,
};
const MAX_SAMPLE_SIZE = 200;
const PEER_COUNT = 2;
const GENERIC_PSEUDO_COUNT = 5;

function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dotFloat32(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Each unit vector's cosine similarity to the sum of the others. */
function computeCentroidSimilarities(units: Float32Array[]): number[] {
  const total = new Float32Array(units[0].length);
  for (const unit of units) unit.forEach((value, index) => (total[index] += value));
  return units.map((unit) => dotFloat32(unit, normalise(total.map((value, index) => value - unit[index]))));
}

/** Each unit vector's cosine similarity to its second nearest classmate. */
function computePeerSimilarities(units: Float32Array[]): number[] {
  const sample = units.filter((_, index) => index % Math.ceil(units.length / MAX_SAMPLE_SIZE) === 0);
  return units.map(
    (unit) =>
      sample
        .filter((other) => other !== unit)
        .map((other) => dotFloat32(unit, other))
        .sort((a, b) => b - a)[PEER_COUNT - 1],
  );
}

/** The fraction of the essay's distinct stems, other than the prompt's, that would fit any subject. */
function computeGenericFraction({ stemCounts }: Terms, prompt: Terms): number {
  const stems = [...stemCounts.keys()].filter((stem) => !prompt.stemCounts.has(stem));
  return stems.filter(isGenericStem).length / (stems.length + GENERIC_PSEUDO_COUNT);
}

/** How many topic stems of the prompts the essay repeats although most of the class does not use them. */
function countChoiceStems(
  { stemCounts, wordCount }: Terms,
  { prompt, documentFrequencies, essays }: ClassTerms,
): number {
  return [...stemCounts].filter(
    ([stem, count]) =>
      count >= Math.max(2, LIMITS.minChoiceRateRatio * getBackgroundRate(stem) * wordCount) &&
      prompt.stemCounts.has(stem) &&
      !isGenericStem(stem) &&
      documentFrequencies.get(stem)! <= essays.length / 3,
  ).length;
}

/** An essay's measures. Those of `offsets` are differences from the class's median. */
interface Comparison {
  wordCount: number;
  genericFraction: number;
  /** The density of its substance, as a multiple of the class's median. */
  densityRatio: number;
  /** Accomplices raise each other's density with the words that they add, so only a short essay counts as dense. */
  isShort: boolean;
  isParaphrase: boolean;
  addressesPrompt: boolean;
  offsets: Record<
    keyof Coverage | 'similarity' | 'peerSimilarity' | 'genericFraction' | 'conventions' | 'misspellings',
    number
  >;
}

function compareWithClass(classTerms: ClassTerms, features: EssayFeatures[], prompts: string[]): Comparison[] {
  const { essays, prompt, source, medianWordCount } = classTerms;
  const units = features.map(({ embedding }) => normalise(embedding));
  const [similarities, peerSimilarities] = [computeCentroidSimilarities(units), computePeerSimilarities(units)];
  const rows = computeCoverage(classTerms).map((coverage, essay): Comparison['offsets'] => ({
    ...coverage,
    similarity: similarities[essay],
    peerSimilarity: peerSimilarities[essay],
    genericFraction: computeGenericFraction(essays[essay], prompt),
    conventions: features[essay].features[FEATURES.indexOf('conventions')],
    misspellings: features[essay].features[FEATURES.indexOf('misspellings')],
  }));
  const allOffsets = rows.map((row) => ({ ...row }));
  for (const name of Object.keys(rows[0]) as (keyof Comparison['offsets'])[]) {
    const centre = median(rows.map((row) => row[name]));
    for (const offsets of allOffsets) offsets[name] -= centre;
  }
  const hasPromptStems = rows.some(({ promptStems }) => promptStems < 1 - LIMITS.maxPromptDeficit);
  const densities = computeSubstance(features, features.length, prompts).map(({ density }) => density);
  const medianDensity = median(densities) || 1;
  return allOffsets.map((offsets, essay) => ({
    wordCount: essays[essay].wordCount,
    genericFraction: rows[essay].genericFraction,
    densityRatio: densities[essay] / medianDensity,
    isShort: essays[essay].wordCount < medianWordCount,
    isParaphrase:
      source.wordCount > 0 &&
      densities[essay] > LIMITS.paraphrase.minDensityRatio * medianDensity &&
      offsets.similarity > -LIMITS.paraphrase.maxSimilarityDeficit,
    addressesPrompt: hasPromptStems && offsets.promptStems > -LIMITS.maxPromptDeficit,
    offsets,
  }));
}

const isDense = ({ isShort, densityRatio }: Comparison): boolean => isShort && densityRatio > LIMITS.minDenseRatio;

/** Long, fluent and generic, with few of the particulars that classmates give. */
function isEmpty({ wordCount, genericFraction, densityRatio, offsets }: Comparison, medianWordCount: number): boolean {
  const score =
    genericFraction +
    offsets.genericFraction +
    EMPTINESS_WEIGHTS.densityRatio * densityRatio +
    EMPTINESS_WEIGHTS.conventions * clamp(offsets.conventions, -1, 1.5);
  const minWordCount = Math.max(LIMITS.minEmptyWordCount, LIMITS.minEmptyFractionOfMedian * medianWordCount);
  return wordCount >= minWordCount && score > LIMITS.maxEmptinessScore;
}

function computeOffTopicLogOdds({ wordCount, densityRatio, isShort, offsets }: Comparison): number {
  const weights = OFF_TOPIC_WEIGHTS;
  const fluency = weights.conventions * offsets.conventions + weights.misspellings * offsets.misspellings;
  return (
    weights.intercept +
    weights.logWordCount * Math.log(Math.min(wordCount, LIMITS.maxEvidenceWordCount)) +
    weights.densityRatio * Math.min(densityRatio, isShort ? LIMITS.maxEvidenceDensityRatio : 1) +
    weights.stems * offsets.stems +
    weights.promptStems * offsets.promptStems +
    weights.bestStems * Math.max(offsets.promptStems, offsets.answerStems) +
    weights.bigrams * offsets.bigrams +
    weights.similarity * offsets.similarity +
    weights.genericFraction * offsets.genericFraction +
    Math.min(LIMITS.maxFluencyLogOdds, fluency)
  );
}

/** Any one of these clears an essay, so that being short, original or differently worded is no reason for a flag. */
function isOnTopic({ densityRatio, addressesPrompt, isParaphrase, offsets }: Comparison): boolean {
  const { stems, answerStems, promptStems, bigrams } = offsets;
  const isConcise = answerStems > -LIMITS.maxPromptDeficit && densityRatio > LIMITS.minConciseDensity;
  return addressesPrompt || isConcise || isParaphrase || stems + promptStems + bigrams >= -LIMITS.minCoverageDeficit;
}

function isOffClassTopic(comparison: Comparison): boolean {
  const { wordCount, offsets } = comparison;
  const isFar =
    wordCount >= LIMITS.far.minWordCount &&
    !isDense(comparison) &&
    offsets.similarity < -LIMITS.far.similarityDeficit &&
    offsets.stems + offsets.bigrams < -LIMITS.far.coverageDeficit;
  return !isOnTopic(comparison) && (isFar || computeOffTopicLogOdds(comparison) > 0);
}

export function assessRelevance(classTerms: ClassTerms, features: EssayFeatures[], prompts: string[]): Relevance[] {
  const { essays, medianWordCount } = classTerms;
  const comparisons = compareWithClass(classTerms, features, prompts);
  const hasPeers = ({ offsets }: Comparison): boolean => offsets.peerSimilarity > -LIMITS.maxPeerDeficit;
  const isTopicPopular =
    comparisons.filter(isOffClassTopic).filter(hasPeers).length > LIMITS.maxMinorityFraction * essays.length;
  // A single prompt has incidental words, such as its examples, so one of them does not make a choice of topic.
  const minChoiceStemCount = prompts.length > 1 ? 1 : 2;

  return comparisons.map((comparison, essay) => {
    const isSuspect = isOffClassTopic(comparison);
    const isOtherChoice =
      isSuspect &&
      ((isTopicPopular && hasPeers(comparison)) || countChoiceStems(essays[essay], classTerms) >= minChoiceStemCount);
    return {
      isEmpty: isEmpty(comparison, medianWordCount),
      isOffTopic: isSuspect && !isOtherChoice,
      isOtherChoice,
      isDoubtful: !isOnTopic(comparison) && computeOffTopicLogOdds(comparison) > LIMITS.minDoubtfulLogOdds,
      isDense: isDense(comparison),
    };
  });
}
