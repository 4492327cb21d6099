// Which sentence of the source each sentence of an essay draws on, by the words that the two share. That finds the
// sentence far more often than the co-attention network does (see docs/networks.md), and needs no marks.
import { sum } from '../math/statistics.ts';
import { splitSentences, filterWords } from '../text/sentences.ts';
import { isTopicWord, getStem } from '../text/stems.ts';
import { tokenize, type Token } from '../text/tokens.ts';

interface Offsets {
  /** End exclusive. */
  start: number;
  end: number;
}

export interface SourceLink extends Offsets {
  source: Offsets;
}

/** Below these limits, shared words indicate only a common topic. */
const MIN_SHARED_WORDS = 2;
const MIN_SIMILARITY = 0.2;
const BIGRAM_WEIGHT = 0.5;

const getOffsets = (sentence: Token[]): Offsets => ({ start: sentence[0].start, end: sentence.at(-1)!.end });
const isBigram = (term: string): boolean => term.includes(' ');

/** The stems of its topic words, and each pair of neighbouring words. */
function extractTerms(sentence: Token[]): Set<string> {
  const stems = filterWords(sentence).map(({ form }) => getStem(form));
  return new Set([
    ...sentence.filter(isTopicWord).map(({ form }) => getStem(form)),
    ...stems.slice(1).map((stem, index) => `${stems[index]} ${stem}`),
  ]);
}

/** By the cosine of the sentences' terms, each weighted by how few of the source's sentences have it. */
export function linkToSource(text: string, source: string): SourceLink[] {
  const sentences = splitSentences(tokenize(source));
  const terms = sentences.map(extractTerms);
  const postings = Map.groupBy(
    terms.flatMap((sentenceTerms, sentence) => [...sentenceTerms].map((term) => ({ term, sentence }))),
    ({ term }) => term,
  );
  const getSquaredWeight = (term: string): number =>
    ((isBigram(term) ? BIGRAM_WEIGHT : 1) * Math.log(1 + sentences.length / (postings.get(term)?.length ?? 1))) ** 2;
  const computeNorm = (sentenceTerms: Set<string>): number => Math.sqrt(sum([...sentenceTerms].map(getSquaredWeight)));
  const norms = terms.map(computeNorm);

  return splitSentences(tokenize(text)).flatMap((sentence) => {
    const sentenceTerms = extractTerms(sentence);
    const norm = computeNorm(sentenceTerms);
    const shared = Map.groupBy(
      [...sentenceTerms].flatMap((term) => postings.get(term) ?? []),
      (posting) => posting.sentence,
    );
    let best: { index?: number; similarity: number } = { similarity: MIN_SIMILARITY };
    for (const [index, sharedTerms] of shared) {
      if (sharedTerms.filter(({ term }) => !isBigram(term)).length < MIN_SHARED_WORDS) continue;
      const similarity = sum(sharedTerms.map(({ term }) => getSquaredWeight(term))) / norm / norms[index];
      if (similarity > best.similarity) best = { index, similarity };
    }
    return best.index === undefined ? [] : [{ ...getOffsets(sentence), source: getOffsets(sentences[best.index]) }];
  });
}
