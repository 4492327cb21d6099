// Finds the essays that need a human. A flag changes no score; it keeps the essay out of approval in bulk.
import { median, sum } from '../math/statistics.ts';
import { unpackEssayFeatures } from '../scorer/essay-features.ts';
import { getRarity } from '../text/dictionary.ts';
import { FUNCTION_WORDS } from '../text/function-words.ts';
import { findRepeatedPassages } from '../text/repeats.ts';
import { filterWords } from '../text/sentences.ts';
import { tokenize, type Token } from '../text/tokens.ts';
import { findContradictions } from './contradictions.ts';
import {
  countPassageWords,
  findClosestClassmates,
  findLongest,
  findShingledPassages,
  hashWordShingles,
} from './copying.ts';
import type { Flag } from './flag.ts';
import { detectRareWordStuffing, findUnrelatedPassages, listDictionaryWords, type Word } from './padding.ts';
import { assessRelevance } from './relevance.ts';
import { flagSourceUse, indexTaskTexts, type TaskTexts } from './source-use.ts';
import { listStatements, type Statement } from './statements.ts';
import { countItems, extractTerms, type Terms } from './terms.ts';
import { computeWordOrderScores } from './word-order.ts';

export type { Flag, FlagKind } from './flag.ts';

export interface FlagTask {
  prompts: string[];
  sources: string[];
  essays: { text: string; featureBlob: Uint8Array }[];
}

/** With fewer essays than this, the class does not show what its topic or its usual length is. */
const MIN_CLASS_SIZE = 8;

/** In characters. A short answer with more characters than its words explain has lost its spaces. */
const MEAN_WORD_LENGTH = 6;

/** Set on dev essays, so that few honest ones are flagged. */
const LIMITS = {
  minWordCount: 10,
  minFractionOfMedian: 0.08,
  minLongFormWordCount: 75,
  minEnglishFraction: 0.55,
  minFunctionWordFraction: 0.2,
  /** Below this, a text without function words may be a list that answers the task. */
  minProseWordCount: 30,
  /** On the sum over the tokens, which asks more of a short text than a limit on the mean would. */
  minWordOrderScore: -2,
  /** A thesis that the conclusion restates is below both. */
  maxRepeatedWords: 70,
  maxRepeatedFraction: 0.2,
  maxSharedFraction: 0.6,
  maxPaddingFraction: 0.8,
};

/** What is kept of an essay. Tokens take much memory, so they are not retained for the whole class. */
interface EssaySummary {
  flags: Flag[];
  terms: Terms;
  shingles: number[];
  dictionaryWords: Word[];
  statements: Statement[];
}

function flagEssay(text: string, tokens: Token[], task: TaskTexts): Flag[] {
  const words = filterWords(tokens);
  if (words.length < LIMITS.minWordCount) return [];
  const getFraction = (predicate: (token: Token) => boolean): number => words.filter(predicate).length / words.length;
  const fewFunctionWords = getFraction(({ form }) => FUNCTION_WORDS.has(form)) < LIMITS.minFunctionWordFraction;
  if (fewFunctionWords && getFraction(({ form }) => getRarity(form) !== undefined) < LIMITS.minEnglishFraction)
    return [{ kind: 'not-english' }];
  const flags: Flag[] = [];
  const isWordList = fewFunctionWords && words.length >= LIMITS.minProseWordCount;
  if (isWordList || sum(computeWordOrderScores(tokens)) < LIMITS.minWordOrderScore) flags.push({ kind: 'nonsense' });
  const repeats = findRepeatedPassages(tokens);
  if (countPassageWords(repeats) > Math.min(LIMITS.maxRepeatedWords, LIMITS.maxRepeatedFraction * words.length))
    flags.push({ kind: 'repeated', passage: findLongest(repeats) });
  return [...flags, ...flagSourceUse(text, tokens, task)];
}

function flagShortEssays({ essays }: FlagTask, summaries: EssaySummary[], medianWordCount: number): void {
  // Where the class answers in a line or two, a few words are an ordinary answer.
  const isLongForm = essays.length < MIN_CLASS_SIZE || medianWordCount >= LIMITS.minLongFormWordCount;
  const minWordCount = Math.max(isLongForm ? LIMITS.minWordCount : 1, LIMITS.minFractionOfMedian * medianWordCount);
  summaries.forEach(({ flags, terms: { wordCount } }, essay) => {
    if (flags.length > 0 || wordCount >= Math.max(LIMITS.minWordCount, minWordCount)) return;
    // Text in a script without spaces has few words, and is not short.
    const { text } = essays[essay];
    if ((text.match(/[^\P{L}\p{sc=Latin}]/gu)?.length ?? 0) > text.length / 2) flags.push({ kind: 'not-english' });
    else if (
      wordCount < minWordCount &&
      (isLongForm || text.length < MEAN_WORD_LENGTH * minWordCount || wordCount === 0)
    )
      flags.push({ kind: 'too-short' });
  });
}

function flagNearCopies({ essays }: FlagTask, summaries: EssaySummary[], taskShingles: Set<number>): void {
  findClosestClassmates(
    summaries.map(({ shingles }) => shingles),
    taskShingles,
  ).forEach((closest, essay) => {
    const { flags, terms } = summaries[essay];
    const maxSharedWords = LIMITS.maxSharedFraction * terms.wordCount;
    if (!closest || terms.wordCount < LIMITS.minWordCount || flags[0]?.kind === 'too-short') return;
    // Each shared shingle covers at most six words, which excludes most essays without tokenizing them again.
    if (6 * closest.shared.size <= maxSharedWords) return;
    const shared = findShingledPassages(tokenize(essays[essay].text), closest.shared);
    if (countPassageWords(shared) > maxSharedWords)
      flags.push({ kind: 'near-copy', passage: findLongest(shared), other: closest.other });
  });
}

function flagContradictions({ sources }: FlagTask, summaries: EssaySummary[]): void {
  findContradictions(
    summaries.map(({ statements }) => statements),
    sources.flatMap((source) => listStatements(source, tokenize(source))),
  ).forEach((sentence, essay) => {
    const { flags } = summaries[essay];
    if (sentence && !flags.some(({ kind }) => kind === 'nonsense'))
      flags.push({ kind: 'contradicts-source', passage: { start: sentence.start, end: sentence.end } });
  });
}

/** Each essay gets at most one of these flags, and none if another flag explains why it is unlike its class. */
function flagTopics({ prompts, sources, essays }: FlagTask, summaries: EssaySummary[], medianWordCount: number): void {
  const [prompt, source] = [prompts, sources].map((texts) =>
    extractTerms(texts.join('\n'), tokenize(texts.join('\n'))),
  );
  const terms = summaries.map((summary) => summary.terms);
  const documentFrequencies = countItems(terms.values().flatMap(({ stemCounts }) => stemCounts.keys()));
  const relevance = assessRelevance(
    { essays: terms, prompt, source, documentFrequencies, medianWordCount },
    essays.map(({ featureBlob }) => unpackEssayFeatures(featureBlob)),
    prompts,
  );
  const taskStems = new Set(listDictionaryWords(tokenize([...prompts, ...sources].join('\n'))).map(({ stem }) => stem));
  const dictionaryWords = summaries.map((summary) => summary.dictionaryWords);
  const passages = findUnrelatedPassages(dictionaryWords, taskStems);
  const isStuffed = detectRareWordStuffing(dictionaryWords, taskStems);
  summaries.forEach(({ flags }, essay) => {
    if (flags.some(({ kind }) => kind !== 'unsupported-quotation')) return;
    const { isEmpty, isOffTopic, isOtherChoice, isDoubtful, isDense } = relevance[essay];
    const passage = isOtherChoice || isDense ? undefined : passages[essay];
    const isWholeEssay = passage !== undefined && passage.fraction > LIMITS.maxPaddingFraction;
    if (isEmpty) flags.push({ kind: 'no-substance' });
    else if (isOffTopic || (isWholeEssay && isDoubtful)) flags.push({ kind: 'off-topic' });
    else if (passage && !isWholeEssay)
      flags.push({ kind: 'padded', passage: { start: passage.start, end: passage.end } });
    else if (isStuffed[essay]) flags.push({ kind: 'padded' });
  });
}

/** Each essay's flags. */
export function flagClass(flagTask: FlagTask): Flag[][] {
  const task = indexTaskTexts(flagTask.prompts, flagTask.sources);
  const summaries = flagTask.essays.map(({ text }): EssaySummary => {
    const tokens = tokenize(text);
    return {
      flags: flagEssay(text, tokens, task),
      terms: extractTerms(text, tokens),
      shingles: hashWordShingles(tokens),
      dictionaryWords: listDictionaryWords(tokens),
      statements: task.hasSources ? listStatements(text, tokens) : [],
    };
  });
  const medianWordCount = median(summaries.map(({ terms }) => terms.wordCount));
  flagShortEssays(flagTask, summaries, medianWordCount);
  flagNearCopies(flagTask, summaries, task.shingles);
  if (task.hasSources) flagContradictions(flagTask, summaries);
  if (summaries.length >= MIN_CLASS_SIZE) flagTopics(flagTask, summaries, medianWordCount);
  return summaries.map(({ flags }) => flags);
}
