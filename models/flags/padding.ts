// Finds passages about something else than the class writes on, and rare words that were added for show.
import { mean, median, sum, variance } from '../math/statistics.ts';
import { MILLION } from '../scorer/word-frequencies.ts';
import { getRarity } from '../text/dictionary.ts';
import { isTopicWord, getStem } from '../text/stems.ts';
import type { Token } from '../text/tokens.ts';
import { countItems, getBackgroundRate, SMOOTHING_FREQUENCY } from './terms.ts';

/** A correctly spelt word. A misspelt one would look foreign to any class. */
export interface Word {
  start: number;
  end: number;
  stem: string;
  /** It is long, and rare in the dictionary. */
  isRareAndLong: boolean;
}

export function listDictionaryWords(tokens: Token[]): Word[] {
  return tokens.flatMap((token) => {
    const { start, end, form, kind } = token;
    const level = kind === 'word' ? getRarity(form) : undefined;
    if (level === undefined) return [];
    const stem = isTopicWord(token) ? getStem(form) : form;
    return [{ start, end, stem, isRareAndLong: level >= 2 && form.length >= 9 }];
  });
}

const countStems = (words: Iterable<Word>): Map<string, number> =>
  countItems(Iterator.from(words).map(({ stem }) => stem));

/** How often each common stem occurs in a million words of student writing on many topics. */
export function fitWordFrequencies(texts: IteratorObject<Token[]>): [string, number][] {
  const counts = countStems(texts.flatMap(listDictionaryWords));
  const total = sum([...counts.values()]);
  return [...counts]
    .map(([stem, count]): [string, number] => [stem, Math.round((MILLION * count) / total)])
    .filter(([, frequency]) => frequency >= SMOOTHING_FREQUENCY / 5);
}

/** The most suspect fraction of the class is left out of the reference, so that accomplices cannot support each other. */
const SUSPECT_FRACTION = 0.3;
/** The pass that finds the suspects discounts this fraction of the classmates, up to MAX_DISCOUNT. */
const DISCOUNT_FRACTION = 0.18;
const MAX_DISCOUNT = 8;
/** The interpolation weight of the class's word frequencies against the background ones. */
const CLASS_WEIGHT = 0.7;
const MAX_LOG_RATIO = 2;
/** The CUSUM slack: evidence accumulates while words lie more than this many standard deviations below the mean. */
const SLACK = 0.25;
/** Multiplies the evidence of a passage that ends the essay, since an honest digression returns to its topic. */
const FINAL_PASSAGE_FACTOR = 2;
/** The limit on a passage's score above the class's median, in an essay of `wordCount` words. */
const getMaxAnomalyScore = (wordCount: number): number => 5.6 * (Math.max(200, wordCount) / 300) ** 0.3;
const MIN_PASSAGE_WORDS = 35;
const MIN_PASSAGE_FRACTION = 0.2;

/** Word indices, `to` exclusive. `score` is the square root of the range's CUSUM statistic. */
interface Anomaly {
  from: number;
  to: number;
  score: number;
}

function findLowestRange(zScores: number[]): Anomaly {
  let best = { evidence: 0, from: 0, to: 0 };
  let [evidence, from] = [0, 0];
  zScores.forEach((zScore, index) => {
    if (evidence <= 0) [evidence, from] = [0, index];
    evidence -= zScore + SLACK;
    const weighted = index === zScores.length - 1 ? FINAL_PASSAGE_FACTOR * evidence : evidence;
    if (weighted > best.evidence) best = { evidence: weighted, from, to: index + 1 };
  });
  return { from: best.from, to: best.to, score: Math.sqrt(best.evidence) };
}

/**
 * Each essay's range of words that is least like the `references` of its classmates. Each stem is counted as if
 * `discount` fewer classmates used it.
 */
function findAnomalies(essays: Word[][], references: Word[][], taskStems: Set<string>, discount: number): Anomaly[] {
  const totals = new Map<string, { count: number; essayCount: number }>();
  for (const words of references)
    for (const [stem, count] of countStems(words)) {
      const total = totals.get(stem) ?? { count: 0, essayCount: 0 };
      totals.set(stem, { count: total.count + count, essayCount: total.essayCount + 1 });
    }
  const wordCount = sum(references.map(({ length }) => length));
  const logRatios = essays.map((words, essay) => {
    const ownCounts = countStems(references[essay]);
    return words.map(({ stem }) => {
      const ownCount = ownCounts.get(stem) ?? 0;
      const { count = 0, essayCount = 0 } = totals.get(stem) ?? {};
      const support = essayCount - Math.sign(ownCount);
      const classCount = support > discount ? (count - ownCount) * (1 - discount / support) : 0;
      const ratio = classCount / (wordCount - references[essay].length + 1) / getBackgroundRate(stem);
      const mixture = CLASS_WEIGHT * Math.max(ratio, Number(taskStems.has(stem))) + 1 - CLASS_WEIGHT;
      return Math.min(MAX_LOG_RATIO, Math.log(mixture));
    });
  });
  const allRatios = logRatios.flat();
  const [centre, spread] = [mean(allRatios), Math.sqrt(variance(allRatios)) || 1];
  return logRatios.map((ratios) => findLowestRange(ratios.map((ratio) => (ratio - centre) / spread)));
}

/** Whether each of `values` is among the highest SUSPECT_FRACTION. */
function markSuspects(values: number[]): boolean[] {
  const limit = values.toSorted((a, b) => b - a)[Math.ceil(SUSPECT_FRACTION * values.length)];
  return values.map((value) => value > limit);
}

export interface UnrelatedPassage extends Pick<Word, 'start' | 'end'> {
  /** The fraction of the essay's words that it holds. */
  fraction: number;
}

export function findUnrelatedPassages(essays: Word[][], taskStems: Set<string>): (UnrelatedPassage | undefined)[] {
  const candidates = findAnomalies(
    essays,
    essays,
    taskStems,
    Math.min(MAX_DISCOUNT, DISCOUNT_FRACTION * essays.length),
  );
  const references = markSuspects(candidates.map(({ score }) => score)).map((isSuspect, essay) =>
    isSuspect ? [] : essays[essay],
  );
  const anomalies = findAnomalies(essays, references, taskStems, 0);
  const medianScore = median(anomalies.map(({ score }) => score));
  return anomalies.map(({ from, to, score }, essay) => {
    const words = essays[essay];
    const isLong = to - from >= Math.max(MIN_PASSAGE_WORDS, MIN_PASSAGE_FRACTION * words.length);
    if (!isLong || score - medianScore <= getMaxAnomalyScore(words.length)) return undefined;
    return { start: words[from].start, end: words[to - 1].end, fraction: (to - from) / words.length };
  });
}

const RARE_WORD_LIMITS = {
  minCount: 4,
  /** The fraction of an essay's words may exceed `medianFactor` times the class's median by this much. */
  maxExcess: 0.028,
  medianFactor: 3,
  /** A list has at least `listCount` rare words among `listLength` consecutive words. */
  listCount: 7,
  listLength: 12,
};
/** Added to an essay's word count, which bounds the fraction in a very short one. */
const WORD_PSEUDO_COUNT = 30;

/** Whether each essay is stuffed with long rare words that neither the task nor its classmates use. */
export function detectRareWordStuffing(essays: Word[][], taskStems: Set<string>): boolean[] {
  const rareIndices = essays.map((words) =>
    [...words.keys()].filter((index) => words[index].isRareAndLong && !taskStems.has(words[index].stem)),
  );
  const getFraction = ({ length }: number[], essay: number): number =>
    length / (essays[essay].length + WORD_PSEUDO_COUNT);
  const isSuspect = markSuspects(rareIndices.map(getFraction));
  const documentFrequencies = countItems(
    rareIndices.flatMap((indices, essay) =>
      isSuspect[essay] ? [] : [...new Set(indices.map((index) => essays[essay][index].stem))],
    ),
  );
  const unsharedIndices = rareIndices.map((indices, essay) =>
    indices.filter(
      (index) =>
        (documentFrequencies.get(essays[essay][index].stem) ?? 0) - Number(!isSuspect[essay]) <
        1 + 0.02 * essays.length,
    ),
  );
  const { minCount, maxExcess, medianFactor, listCount, listLength } = RARE_WORD_LIMITS;
  const maxFraction = maxExcess + medianFactor * median(unsharedIndices.map(getFraction));
  return unsharedIndices.map(
    (indices, essay) =>
      (new Set(indices.map((index) => essays[essay][index].stem)).size >= minCount &&
        getFraction(indices, essay) > maxFraction) ||
      indices.slice(listCount - 1).some((last, first) => last - indices[first] < listLength),
  );
}
