// Minimum Bayes risk decoding: selects the spans with the most expected matches, which the Viterbi path does not.
import type { Range } from '../text/clauses.ts';
import { getBeginTag, getInsideTag, TAG_COUNT, type Lattice } from './crf.ts';
import { SPAN_TYPES } from './reading.ts';

/** A clause range that might be a span. */
export interface Candidate extends Range {
  type: number;
  /** The probability that exactly this range is a true span of `type`. */
  exactProbability: number;
  /** The probability that a true span of `type` shares at least half of both spans' words with this one. */
  matchProbability: number;
}

const MIN_PROBABILITY = 0.002;
/** The weight of `exactProbability`, which stops spans from growing to exploit the half-overlap rule. */
const EXACT_BONUS = 0.15;

function enumerateCandidates(lattice: Lattice, type: number): Candidate[] {
  const { length, forward, backward } = lattice;
  const candidates: Candidate[] = [];
  for (let from = 0; from < length; from++) {
    let tag = getBeginTag(type);
    let weight = forward[from * TAG_COUNT + tag];
    // The probability that a span begins at `from` and includes clause `to - 1`.
    let survivalProbability = weight * backward[from * TAG_COUNT + tag];
    for (let to = from + 1; survivalProbability >= MIN_PROBABILITY; to++) {
      weight = to < length ? weight * lattice.step(to, tag, getInsideTag(type)) : 0;
      tag = getInsideTag(type);
      const nextSurvivalProbability = to < length ? weight * backward[to * TAG_COUNT + tag] : 0;
      if (survivalProbability - nextSurvivalProbability >= MIN_PROBABILITY)
        candidates.push({
          from,
          to,
          type,
          exactProbability: survivalProbability - nextSurvivalProbability,
          matchProbability: 0,
        });
      survivalProbability = nextSurvivalProbability;
    }
  }
  return candidates;
}

/** `wordCounts` is indexed by clause. */
export function findCandidates(lattice: Lattice, wordCounts: number[]): Candidate[] {
  const wordOffsets = [0];
  for (const count of wordCounts) wordOffsets.push(wordOffsets.at(-1)! + count);
  const countWords = (from: number, to: number): number => wordOffsets[to] - wordOffsets[from];
  return SPAN_TYPES.flatMap((_, type) => {
    const candidates = enumerateCandidates(lattice, type);
    candidates.forEach((first, index) => {
      first.matchProbability += first.exactProbability;
      for (let next = index + 1; next < candidates.length && candidates[next].from < first.to; next++) {
        const second = candidates[next];
        const shared = countWords(second.from, Math.min(first.to, second.to));
        if (2 * shared < Math.max(countWords(first.from, first.to), countWords(second.from, second.to))) continue;
        first.matchProbability += second.exactProbability;
        second.matchProbability += first.exactProbability;
      }
    });
    return candidates.filter(({ from, to }) => countWords(from, to) > 0);
  });
}

/** The non-overlapping subset with the greatest total gain above each type's threshold. */
export function chooseSpans(candidates: Candidate[], clauseCount: number, thresholds: number[]): Candidate[] {
  const endingAt = Map.groupBy(candidates, ({ to }) => to);
  const best = new Float64Array(clauseCount + 1);
  const last = new Array<Candidate | undefined>(clauseCount + 1);
  for (let end = 1; end <= clauseCount; end++) {
    best[end] = best[end - 1];
    for (const candidate of endingAt.get(end) ?? []) {
      const gain =
        best[candidate.from] +
        candidate.matchProbability +
        EXACT_BONUS * candidate.exactProbability -
        thresholds[candidate.type];
      if (gain > best[end]) [best[end], last[end]] = [gain, candidate];
    }
  }
  const chosen: Candidate[] = [];
  for (let end = clauseCount; end > 0; end = last[end]?.from ?? end - 1) if (last[end]) chosen.push(last[end]!);
  return chosen.reverse();
}
