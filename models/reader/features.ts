// The reader's inputs besides word pieces and encoder vectors. They are mostly independent of the topic.
import { dotFloat32 } from '../math/statistics.ts';
import type { PreparedText, Range } from '../text/clauses.ts';
import { getRarity, RARITY_LEVELS } from '../text/dictionary.ts';
import type { Token } from '../text/tokens.ts';

export const TOKEN_FEATURE_COUNT = 16;
export const CLAUSE_FEATURE_COUNT = 32;

/** The fraction of an essay's tokens that counts as its opening, and as its ending. */
const EDGE_FRACTION = 0.17;
/** At most this many clauses represent the opening, the ending or the neighbourhood, which keeps the cost linear. */
const EDGE_CLAUSE_COUNT = 8;

const getTokenStem = (token: Token): string => token.form.replace(/s$/, '').slice(0, 6);
const logScale = (count: number): number => Math.log1p(count) / 2;

/** [tokens, TOKEN_FEATURE_COUNT]: letter case, spelling, rarity and repetition. */
export function computeTokenFeatures(tokens: Token[]): Float32Array {
  const stems = tokens.map(getTokenStem);
  const occurrences = new Map<string, { count: number; first: number; last: number }>();
  stems.forEach((key, index) => {
    const occurrence = occurrences.get(key);
    occurrences.set(key, { count: (occurrence?.count ?? 0) + 1, first: occurrence?.first ?? index, last: index });
  });
  const edge = tokens.length * EDGE_FRACTION;
  const features = new Float32Array(tokens.length * TOKEN_FEATURE_COUNT);
  tokens.forEach((token, index) => {
    const isWord = token.kind === 'word';
    const level = isWord && token.form !== "'s" ? getRarity(token.form) : 0;
    const { count, first, last } = occurrences.get(stems[index])!;
    const isContent = isWord && token.form.length > 3;
    const row = [
      token.letterCase === 'title' && !token.startsSentence,
      token.letterCase === 'upper',
      isWord && token.letterCase === 'lower' && (token.startsSentence || token.form === 'i'),
      token.kind === 'mark',
      token.kind === 'mark' ? token.spaceBefore : !token.spaceBefore,
      token.startsSentence,
      token.startsParagraph,
      level === undefined,
      (level ?? 0) > 0,
      (2 * (level ?? 0)) / RARITY_LEVELS,
      isWord ? Math.min(token.form.length, 14) / 7 : 0,
      isContent ? logScale(Math.min(count, 30) - 1) : 0,
      isContent && first === index,
      isContent && last === index,
      isContent && first < edge && first !== index,
      isContent && last > tokens.length - edge && last !== index,
    ];
    features.set(row.map(Number), index * TOKEN_FEATURE_COUNT);
  });
  return features;
}

/** Each clause's mean vector, at unit length. */
function computeClauseDirections(clauses: Range[], vectors: Int8Array, width: number): Float32Array[] {
  return clauses.map(({ from, to }) => {
    const sum = new Float32Array(width);
    for (let row = from * width; row < to * width; row += width) {
      for (let column = 0; column < width; column++) sum[column] += vectors[row + column];
    }
    const length = Math.sqrt(dotFloat32(sum, sum)) || 1;
    for (let column = 0; column < width; column++) sum[column] /= length;
    return sum;
  });
}

/** For each clause, the clause range of its sentence or paragraph, and that range's index. */
function groupClauses(starts: boolean[]): (Range & { number: number })[] {
  let group = { from: 0, to: 0, number: -1 };
  return starts.map((isStart, index) => {
    if (isStart || index === 0) group = { from: index, to: index, number: group.number + 1 };
    group.to = index + 1;
    return group;
  });
}

/**
 * [clauses, CLAUSE_FEATURE_COUNT]: a clause's position, and its similarity to the opening, the ending and its
 * neighbours.
 */
export function computeClauseFeatures({ tokens, clauses }: PreparedText, vectors: Int8Array): Float32Array {
  const count = clauses.length;
  const direction = computeClauseDirections(clauses, vectors, vectors.length / tokens.length);
  const sentences = groupClauses(clauses.map(({ from }) => tokens[from].startsSentence));
  const paragraphs = groupClauses(clauses.map(({ from }) => tokens[from].startsParagraph));
  const lastParagraph = paragraphs[count - 1].number;
  const countTokens = ({ from, to }: Range): number => (to > from ? clauses[to - 1].to - clauses[from].from : 0);
  const edge = Math.min(EDGE_CLAUSE_COUNT, Math.ceil(count / 4));

  const features = new Float32Array(count * CLAUSE_FEATURE_COUNT);
  clauses.forEach(({ from, to }, index) => {
    const [sentence, paragraph] = [sentences[index], paragraphs[index]];
    const computeMaxSimilarity = (first: number, end: number): number => {
      let maxSimilarity = 0;
      for (let other = Math.max(0, first); other < Math.min(count, end); other++) {
        if (other !== index) maxSimilarity = Math.max(maxSimilarity, dotFloat32(direction[index], direction[other]));
      }
      return maxSimilarity * 3;
    };
    const sentenceInParagraph = sentence.number - sentences[paragraph.from].number;
    const row = [
      (2 * from) / tokens.length - 1,
      logScale(Math.min(from, 1000) / 8),
      logScale(Math.min(tokens.length - to, 1000) / 8),
      logScale(Math.min(tokens.length, 1500)) - 3,
      logScale(to - from),
      index === sentence.from,
      index === sentence.to - 1,
      logScale(countTokens(sentence) / 4),
      sentence.number === 0,
      sentence.number === 1,
      sentence.to === count,
      lastParagraph === 0,
      logScale(Math.min(lastParagraph, 20)),
      ...(lastParagraph === 0
        ? new Array<number>(12).fill(0)
        : [
            index === paragraph.from,
            index === paragraph.to - 1,
            paragraph.number === 0,
            paragraph.number === 1,
            paragraph.number === lastParagraph,
            paragraph.number === lastParagraph - 1,
            sentenceInParagraph === 0,
            sentenceInParagraph === 1,
            sentence.to >= paragraph.to,
            (index - paragraph.from) / (paragraph.to - paragraph.from),
            logScale(countTokens({ from: paragraph.from, to: index }) / 8),
            logScale(countTokens({ from: index + 1, to: paragraph.to }) / 8),
          ]),
      computeMaxSimilarity(index - 1, index),
      computeMaxSimilarity(index + 1, index + 2),
      computeMaxSimilarity(index - EDGE_CLAUSE_COUNT, index - 1),
      computeMaxSimilarity(index + 2, index + EDGE_CLAUSE_COUNT + 1),
      computeMaxSimilarity(0, edge),
      computeMaxSimilarity(count - edge, count),
      computeMaxSimilarity(
        Math.max(edge, index + EDGE_CLAUSE_COUNT),
        Math.min(count - edge, index + 5 * EDGE_CLAUSE_COUNT),
      ),
    ];
    features.set(row.map(Number), index * CLAUSE_FEATURE_COUNT);
  });
  return features;
}
