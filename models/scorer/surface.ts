// Count features of an essay. They exclude paragraphs, because ASAP, which the priors are fitted on, has none. The
// numbers added to counts are pseudo-counts, and the minima cap outliers.
import { mean, variance } from '../math/statistics.ts';
import { getRarity } from '../text/dictionary.ts';
import { CONNECTIVES, FUNCTION_WORDS } from '../text/function-words.ts';
import { splitSentences, filterWords } from '../text/sentences.ts';
import type { Token } from '../text/tokens.ts';

export const SURFACE_FEATURES = [
  'words',
  'letters',
  'distinctWords',
  'distinctTopicWords',
  'distinctRareWords',
  'sentences',
  'commas',
  'connectives',
  'quotations',
  'sentenceLength',
  'sentenceVariety',
  'runOns',
  'openingVariety',
  'wordLength',
  'longWords',
  'rareWords',
  'wordVariety',
  'misspellings',
  'lowerCaseStarts',
  'commaRate',
  'richPunctuation',
  'chaining',
  'firstPerson',
  'names',
] as const;
export type SurfaceFeature = (typeof SURFACE_FEATURES)[number];

// Saved rubrics hold weights on these features, so a changed definition needs a new feature name.
const VARIETY_WINDOW = 40;
const MAX_WORD_LETTERS = 14;
const LONG_WORD_LETTERS = 7;
const RUN_ON_WORDS = 35;

/**
 * The fraction of words absent from the previous VARIETY_WINDOW. Unlike a type-token ratio, it does not fall with
 * length.
 */
function computeWordVariety(forms: string[]): number {
  const lastSeen = new Map<string, number>();
  const novelForms = forms.filter((form, index) => {
    const gap = index - (lastSeen.get(form) ?? -Infinity);
    lastSeen.set(form, index);
    return gap > VARIETY_WINDOW;
  });
  return (novelForms.length + 7) / (forms.length + 10);
}

export function computeSurfaceFeatures(tokens: Token[]): Record<SurfaceFeature, number> {
  const wordTokens = filterWords(tokens);
  const forms = wordTokens.filter(({ kind }) => kind === 'word').map(({ form }) => form);
  const dictionaryForms = forms.filter((form) => getRarity(form) !== undefined);
  const distinct = [...new Set(dictionaryForms)];
  const sentences = splitSentences(tokens)
    .map(filterWords)
    .filter((words) => words.length > 0);
  const lengths = sentences.length > 0 ? sentences.map((words) => words.length) : [0];
  const countMarks = (pattern: RegExp): number =>
    tokens.filter(({ kind, form }) => kind === 'mark' && pattern.test(form)).length;
  const countWhere = <Item>(items: Item[], predicate: (item: Item) => boolean): number =>
    items.filter(predicate).length;
  // The pseudo-count bounds the rate in a very short text.
  const toRate = (occurrenceCount: number): number => Math.sqrt(occurrenceCount / (wordTokens.length + 10));
  const letterCount = forms.reduce((total, form) => total + Math.min(form.length, MAX_WORD_LETTERS), 0);
  return {
    words: Math.log(wordTokens.length + 20),
    letters: Math.log(letterCount + 5 * (wordTokens.length - forms.length) + 100),
    distinctWords: Math.log(new Set(forms).size + 15),
    distinctTopicWords: Math.log(countWhere(distinct, (form) => !FUNCTION_WORDS.has(form)) + 8),
    distinctRareWords: Math.log(countWhere(distinct, (form) => getRarity(form)! > 0) + 3),
    sentences: Math.log(sentences.length + 2),
    commas: Math.log(countMarks(/^,$/) + 2),
    connectives: Math.log(countWhere(distinct, (form) => CONNECTIVES.has(form)) + 1),
    quotations: Math.log(Math.min(countMarks(/^"$/), 12) + 2),
    sentenceLength: Math.log(Math.min(mean(lengths), 60) + 5),
    sentenceVariety: Math.log(Math.min(Math.sqrt(variance(lengths)), 20) + 3),
    runOns: toRate(lengths.reduce((total, length) => total + Math.max(0, length - RUN_ON_WORDS), 0)),
    openingVariety: computeWordVariety(sentences.map(([first]) => first.form)),
    wordLength: (letterCount + 40) / (forms.length + 10),
    longWords: toRate(countWhere(dictionaryForms, (form) => form.length >= LONG_WORD_LETTERS)),
    rareWords: toRate(countWhere(distinct, (form) => getRarity(form)! > 0)),
    wordVariety: computeWordVariety(forms),
    misspellings: toRate(forms.length - dictionaryForms.length),
    lowerCaseStarts: toRate(
      countWhere(
        wordTokens,
        ({ kind, letterCase, startsSentence, form }) =>
          kind === 'word' && letterCase === 'lower' && (startsSentence || form === 'i'),
      ),
    ),
    commaRate: toRate(countMarks(/^,$/)),
    richPunctuation: toRate(countMarks(/^[;:(?!]/)),
    chaining: toRate(countWhere(forms, (form) => /^(?:and|so|then|but|because|like)$/.test(form))),
    firstPerson: toRate(countWhere(forms, (form) => /^(?:i|me|my|i'm)$/.test(form))),
    names: toRate(wordTokens.length - forms.length),
  };
}
