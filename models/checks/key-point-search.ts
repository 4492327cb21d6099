// Selects the few segments of a response that the matcher reads for a key point, by comparing terms.
import { clamp, dot, dotFloat32, sum } from '../math/statistics.ts';
import { getRarity } from '../text/dictionary.ts';
import type { Segment } from './key-point-segments.ts';
import { getStemWeight, type Term } from './key-point-terms.ts';
import type { Matcher } from './matcher.ts';

const SEARCH = {
  /** Multiplies the weight of a term that the prompt has, since repeating the prompt shows nothing. */
  promptTermFactor: 0.3,
  /** The cosines of two word vectors that count as no match and as a full match. */
  minCosine: 0.15,
  maxCosine: 0.65,
  /** The matcher's passage has at most this many tokens, unless the best segment alone has more. */
  maxContextTokens: 56,
  /** In a response of more than `minEssayTokens`, a further segment must add this coverage. That saves matcher calls. */
  minEssayCoverageGain: 0.15,
  minEssayTokens: 300,
  /** How far a segment's own coverage counts when it adds nothing to the segments already selected. */
  repeatFactor: 0.25,
};
const MISSPELLING_SIMILARITY = 0.9;
const MIN_BIGRAM_OVERLAP = 0.6;

export interface SearchResult {
  /** By descending relevance. Empty only for a response without words. */
  segments: Segment[];
  /** The weighted fraction of the key point's terms that the first segment has, with partial credit for related words. */
  segmentCoverage: number;
  /** The same for all of `segments`, and for the whole response. */
  contextCoverage: number;
  responseCoverage: number;
  /** `responseCoverage` with equal stems only. */
  stemCoverage: number;
}

function listBigrams(word: string): Set<string> {
  return new Set(Array.from({ length: word.length + 1 }, (_, index) => ` ${word} `.slice(index, index + 2)));
}

/** Whether `word` is in no dictionary and has most of the letter pairs of `target` (Dice's coefficient). */
function isMisspelling(word: string, target: string): boolean {
  if (word[0] !== target[0] || target.length < 4 || Math.abs(word.length - target.length) > 2) return false;
  if (getRarity(word) !== undefined) return false;
  const [first, second] = [listBigrams(word), listBigrams(target)];
  return (2 * first.intersection(second).size) / (first.size + second.size) >= MIN_BIGRAM_OVERLAP;
}

/** From 0 to 1. */
export function computeTermSimilarity(matcher: Matcher, term: Term, target: Term): number {
  if (term.stem === target.stem) return 1;
  if (term.kind === 'number' || target.kind === 'number') return 0;
  if (isMisspelling(term.word, target.word)) return MISSPELLING_SIMILARITY;
  const cosine = dotFloat32(matcher.getWordVector(term.word), matcher.getWordVector(target.word));
  return clamp((cosine - SEARCH.minCosine) / (SEARCH.maxCosine - SEARCH.minCosine), 0, 1);
}

const computeMaxima = (a: number[], b: number[]): number[] => a.map((value, index) => Math.max(value, b[index]));

/** Greedily adds the segment that covers most of what is still uncovered. `rows` are the segments' term similarities. */
function selectSegments(segments: Segment[], rows: number[][], weights: number[]): number[] {
  const selected: number[] = [];
  let covered = weights.map(() => 0);
  const isEssay = sum(segments.map(({ tokens }) => tokens.length)) > SEARCH.minEssayTokens;
  let remainingTokens = SEARCH.maxContextTokens;
  for (;;) {
    let [bestIndex, bestGain] = [-1, -1];
    rows.forEach((row, index) => {
      if (selected.includes(index) || (selected.length > 0 && segments[index].tokens.length > remainingTokens)) return;
      const addedCoverage = dot(weights, computeMaxima(row, covered)) - dot(weights, covered);
      if (isEssay && selected.length > 0 && addedCoverage < SEARCH.minEssayCoverageGain) return;
      const gain = dot(weights, computeMaxima(row, covered)) + SEARCH.repeatFactor * dot(weights, row);
      if (gain > bestGain) [bestIndex, bestGain] = [index, gain];
    });
    if (bestIndex < 0) return selected;
    selected.push(bestIndex);
    covered = computeMaxima(covered, rows[bestIndex]);
    remainingTokens -= segments[bestIndex].tokens.length;
  }
}

export function searchSegments(
  matcher: Matcher,
  segments: Segment[],
  keyTerms: Term[],
  promptStems: Set<string>,
): SearchResult {
  const rawWeights = keyTerms.map(
    ({ stem }) => getStemWeight(stem) * (promptStems.has(stem) ? SEARCH.promptTermFactor : 1),
  );
  const weights = rawWeights.map((weight) => weight / sum(rawWeights));
  const zeros = weights.map(() => 0);
  const similaritiesByWord = new Map<string, number[]>();
  const getSimilarities = (term: Term): number[] => {
    const similarities =
      similaritiesByWord.get(term.word) ?? keyTerms.map((target) => computeTermSimilarity(matcher, term, target));
    similaritiesByWord.set(term.word, similarities);
    return similarities;
  };
  const rows = segments.map(({ terms }) => terms.map(getSimilarities).reduce(computeMaxima, zeros));
  const selected = selectSegments(segments, rows, weights);
  const termSimilarities = rows.reduce(computeMaxima, zeros);
  return {
    segments: selected.map((index) => segments[index]),
    segmentCoverage: dot(weights, rows[selected[0]] ?? zeros),
    contextCoverage: dot(weights, selected.map((index) => rows[index]).reduce(computeMaxima, zeros)),
    responseCoverage: dot(weights, termSimilarities),
    stemCoverage: dot(weights, termSimilarities.map(Math.floor)),
  };
}
