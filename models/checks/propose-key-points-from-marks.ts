// Selects the sentences whose content the high-marked essays share and the low-marked ones lack.
import { computePearson } from '../math/agreement.ts';
import { mean, sum } from '../math/statistics.ts';
import { getRarity } from '../text/dictionary.ts';
import { filterWords } from '../text/sentences.ts';
import { splitSegments, type Segment } from './key-point-segments.ts';
import { getStemWeight, listTerms } from './key-point-terms.ts';
import { tidyStatement } from './key-point-wording.ts';

export interface MarkedEssay {
  text: string;
  /** Higher is better. */
  score: number;
}

const MAX_PROPOSAL_COUNT = 6;
/** Only this many sentences are compared with every essay, which keeps the time linear in the class's length. */
const MAX_CANDIDATE_COUNT = 300;
/** The least summed weight of a sentence's stems that the prompt lacks. A rare stem weighs one. */
const MIN_STEM_WEIGHT = 1.5;
const MIN_WORD_COUNT = 4;
const MAX_TOKEN_COUNT = 36;
/** An essay shares a sentence if one of its own has this weighted fraction of the sentence's stems. */
const MIN_SHARED_COVERAGE = 0.4;
const MIN_CORRELATION = 0.15;
/** A sentence with this weighted fraction of its stems in the selected ones is a near duplicate. */
const MAX_REPEATED_COVERAGE = 0.4;
/** Multiplies a sentence's gain for each misspelling, and for an opening pronoun, whose referent is lost. */
const DEFECT_FACTOR = 0.6;
const OPENING_PRONOUN = /^(?:he|she|it|they|this|that|these|I)\b/i;

interface Candidate {
  segment: Segment;
  essayIndex: number;
  stems: string[];
}

function computeCoverage(stems: string[], present: Set<string>): number {
  return sum(stems.filter((stem) => present.has(stem)).map(getStemWeight)) / sum(stems.map(getStemWeight));
}

/** Greedy, so `candidates` come best first. */
function dropNearDuplicates(candidates: Candidate[]): Candidate[] {
  const selected: Candidate[] = [];
  const selectedStems = new Set<string>();
  for (const candidate of candidates) {
    if (computeCoverage(candidate.stems, selectedStems) >= MAX_REPEATED_COVERAGE) continue;
    if (selected.some(({ stems }) => computeCoverage(stems, new Set(candidate.stems)) >= MAX_REPEATED_COVERAGE))
      continue;
    selected.push(candidate);
    for (const stem of candidate.stems) selectedStems.add(stem);
  }
  return selected;
}

/** Empty if the marks are all equal, or if no sentence's content goes with higher marks. */
export function selectDistinguishingSentences(essays: MarkedEssay[], prompts: string[]): string[] {
  const promptStems = new Set(listTerms(prompts.join('\n')).map(({ stem }) => stem));
  const scores = essays.map(({ score }) => score);
  const meanScore = mean(scores);
  const sentences = essays.map(({ text }, essayIndex) =>
    splitSegments(text).map((segment) => {
      const stemSet = new Set(segment.terms.map(({ stem }) => stem)).difference(promptStems);
      return { segment, essayIndex, stemSet, stems: [...stemSet] };
    }),
  );
  const essaysByStem = new Map<string, Set<number>>();
  for (const { stems, essayIndex } of sentences.flat())
    for (const stem of stems) essaysByStem.set(stem, (essaysByStem.get(stem) ?? new Set<number>()).add(essayIndex));
  const stemGains = new Map(
    [...essaysByStem].map(([stem, indices]) => [stem, sum([...indices].map((index) => scores[index] - meanScore))]),
  );
  const isUnique = (stem: string): boolean => essaysByStem.get(stem)?.size === 1;

  /** A name that only one student uses is personal, and must not enter a rubric that the teacher may share. */
  const isEligible = ({ segment, essayIndex, stems }: Candidate): boolean =>
    scores[essayIndex] > meanScore &&
    sum(stems.map(getStemWeight)) >= MIN_STEM_WEIGHT &&
    filterWords(segment.tokens).length >= MIN_WORD_COUNT &&
    segment.tokens.length <= MAX_TOKEN_COUNT &&
    !segment.text.endsWith('?') &&
    !segment.terms.some(({ kind, stem }) => kind === 'name' && isUnique(stem));

  /** The sentence's own essay is left out, so that a sentence that no one else shares gains nothing. */
  const computeGain = ({ segment, essayIndex, stems }: Candidate): number => {
    const coverages = sentences
      .toSpliced(essayIndex, 1)
      .map((others) => others.reduce((best, { stemSet }) => Math.max(best, computeCoverage(stems, stemSet)), 0));
    const otherScores = scores.toSpliced(essayIndex, 1);
    const sharedCount = coverages.filter(
      (coverage, index) => coverage >= MIN_SHARED_COVERAGE && otherScores[index] > meanScore,
    ).length;
    const correlation = computePearson(otherScores, coverages) ?? 0;
    if (correlation < MIN_CORRELATION) return 0;
    const misspellings = segment.terms.filter(
      ({ kind, word, stem }) => kind === 'word' && isUnique(stem) && getRarity(word) === undefined,
    );
    const defectCount = misspellings.length + Number(OPENING_PRONOUN.test(tidyStatement(segment.text)));
    return correlation * Math.log1p(sharedCount) * DEFECT_FACTOR ** defectCount;
  };

  const rankCandidates = (candidates: Candidate[], getGain: (candidate: Candidate) => number): Candidate[] =>
    candidates
      .map((candidate) => ({ candidate, gain: getGain(candidate) }))
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => b.gain - a.gain)
      .map(({ candidate }) => candidate);
  const shortlist = rankCandidates(sentences.flat().filter(isEligible), ({ stems }) =>
    mean(stems.map((stem) => getStemWeight(stem) * stemGains.get(stem)!)),
  ).slice(0, MAX_CANDIDATE_COUNT);
  return dropNearDuplicates(rankCandidates(shortlist, computeGain))
    .slice(0, MAX_PROPOSAL_COUNT)
    .map(({ segment }) => tidyStatement(segment.text));
}
