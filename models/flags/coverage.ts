// How much of the vocabulary that answers the task an essay uses. An answer to a neighbouring question shares the
// class's subject, but lacks the terms that the prompt asks about and that classmates answer with.
import { isGenericStem } from '../text/generic-words.ts';
import { countItems, getBackgroundRate, type ClassTerms } from './terms.ts';

/** Each is the weighted fraction of the class's common terms that the essay has. */
export interface Coverage {
  /** Stems that are commoner in the class than in the source or in essays at large. */
  stems: number;
  /** Those of them that are not the prompt's. */
  answerStems: number;
  /** Stems of the prompt. Without a prompt it is one. */
  promptStems: number;
  /** The square root of the fraction, for word pairs. */
  bigrams: number;
}

/** A term is common if at least this fraction of the class uses it, which is more than five essays of 30. */
const MIN_STEM_FRACTION = 0.2;
const MIN_BIGRAM_FRACTION = 0.18;
/** Any text about the source is expected to use a stem at this fraction of the source's own rate. */
const SOURCE_RATE_FRACTION = 0.5;
/** A weight that every essay covers. It evens out the fractions in a class that shares few terms, as with stories. */
const PSEUDO_WEIGHTS = { stems: 0.3, promptStems: 0.3, bigrams: 0.1 };

/** Weights each of `commonTerms` by `getWeight`, given the fraction of the class that uses it, the essay left out. */
function computeCoveredFraction<Term>(
  commonTerms: [term: Term, documentFrequency: number][],
  essayTerms: Pick<Set<Term>, 'has'>,
  classSize: number,
  pseudoWeight: number,
  getWeight: (fraction: number, term: Term) => number,
): number {
  let [covered, total] = [pseudoWeight, pseudoWeight];
  for (const [term, documentFrequency] of commonTerms) {
    const ownCount = Number(essayTerms.has(term));
    const weight = getWeight((documentFrequency - ownCount) / classSize, term);
    covered += ownCount * weight;
    total += weight;
  }
  return covered / total;
}

export function computeCoverage({
  essays,
  prompt,
  source,
  documentFrequencies,
  medianWordCount,
}: ClassTerms): Coverage[] {
  const classSize = essays.length;
  const commonStems = [...documentFrequencies].filter(
    ([stem, count]) => count >= MIN_STEM_FRACTION * classSize && (prompt.stemCounts.has(stem) || !isGenericStem(stem)),
  );
  const promptStems = commonStems.filter(([stem]) => prompt.stemCounts.has(stem));
  const answerStems = commonStems.filter(([stem]) => !prompt.stemCounts.has(stem));
  const commonBigrams = [...countItems(essays.values().flatMap(({ bigrams }) => bigrams))].filter(
    ([, count]) => count >= MIN_BIGRAM_FRACTION * classSize,
  );
  const getExpectedFraction = (rate: number): number => -Math.expm1(-rate * Math.max(1, medianWordCount));
  const getStemWeight = (fraction: number, stem: string): number => {
    const sourceRate = (SOURCE_RATE_FRACTION * (source.stemCounts.get(stem) ?? 0)) / (source.wordCount + 1);
    return fraction * Math.max(0, fraction - getExpectedFraction(Math.max(getBackgroundRate(stem), sourceRate)));
  };
  const getPromptStemWeight = (fraction: number, stem: string): number =>
    fraction * Math.sqrt(Math.max(0, Math.log(fraction / getExpectedFraction(getBackgroundRate(stem)))));

  return essays.map(({ stemCounts, bigrams }) => ({
    stems: computeCoveredFraction(commonStems, stemCounts, classSize, PSEUDO_WEIGHTS.stems, getStemWeight),
    answerStems: computeCoveredFraction(answerStems, stemCounts, classSize, PSEUDO_WEIGHTS.stems, getStemWeight),
    promptStems: computeCoveredFraction(
      promptStems,
      stemCounts,
      classSize,
      PSEUDO_WEIGHTS.promptStems,
      getPromptStemWeight,
    ),
    bigrams: Math.sqrt(
      computeCoveredFraction(
        commonBigrams,
        new Set(bigrams),
        classSize,
        PSEUDO_WEIGHTS.bigrams,
        (fraction) => fraction ** 1.5,
      ),
    ),
  }));
}
