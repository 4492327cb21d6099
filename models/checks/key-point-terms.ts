// The content words, names and numbers by which a key point is compared with a sentence.
import { getBackgroundFrequencies } from '../scorer/word-frequencies.ts';
import { FUNCTION_WORDS, parseWordSet } from '../text/function-words.ts';
import { getStem } from '../text/stems.ts';
import { tokenize, type Token } from '../text/tokens.ts';

export interface Term {
  /** Lower case; for a number, its value in digits. */
  word: string;
  stem: string;
  kind: 'word' | 'name' | 'number';
  /** The offset of its first token. The words of one name share it. */
  start: number;
  /** The forms of the adjacent tokens. Empty at either end of the text. */
  previousForm: string;
  nextForm: string;
}

const NUMBER_WORDS = new Map([
  ...[
    ...parseWordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
      sixteen seventeen eighteen nineteen`),
  ].map((word, index) => [word, index] as const),
  ...[...parseWordSet('twenty thirty forty fifty sixty seventy eighty ninety')].map(
    (word, index) => [word, 10 * (index + 2)] as const,
  ),
]);
const MULTIPLIERS = new Map(Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));
const UNIT_SYMBOLS = new Map(Object.entries({ '%': 'percent', $: 'dollars' }));
/** Added to each stem's background frequency per million. */
const SMOOTHING_FREQUENCY = 30;
/** A stem with this frequency per million has about no weight. */
const MAX_FREQUENCY = 10_000;
const MIN_WEIGHT = 0.1;

/** Reads the number that starts at `tokens[from]`, such as "60,000", "2.5 million" or "sixty-four". `to` is exclusive. */
function parseNumber(text: string, tokens: Token[], from: number): { digits: string; to: number } | undefined {
  const { kind, form, start, end } = tokens[from];
  const digits = kind === 'number' ? text.slice(start, end).replace(/[^\d.:]/g, '') : NUMBER_WORDS.get(form);
  if (digits === undefined) return undefined;
  let [value, to] = [Number(digits), from + 1];
  if (Number.isNaN(value)) return { digits: String(digits), to };
  const unitIndex = tokens[to]?.form === '-' ? to + 1 : to;
  const units = NUMBER_WORDS.get(tokens[unitIndex]?.form) ?? Infinity;
  if (kind !== 'number' && value >= 20 && units < 10) [value, to] = [value + units, unitIndex + 1];
  while (MULTIPLIERS.has(tokens[to]?.form)) value *= MULTIPLIERS.get(tokens[to++].form)!;
  // "One" alone is mostly a pronoun.
  return form === 'one' && value === 1 ? undefined : { digits: String(Number(value.toPrecision(12))), to };
}

/** `tokens` are tokens of `text`. */
export function listTerms(text: string, tokens: Token[] = tokenize(text)): Term[] {
  const terms: Term[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { kind, form, start, end } = tokens[index];
    const surface = text.slice(start, end).toLowerCase();
    const previousForm = tokens[index - 1]?.form ?? '';
    const number = parseNumber(text, tokens, index);
    if (number) index = number.to - 1;
    const nextForm = tokens[index + 1]?.form ?? '';
    if (number) {
      const unit = UNIT_SYMBOLS.get(surface[0]) ?? UNIT_SYMBOLS.get(surface.at(-1)!);
      terms.push({
        word: number.digits,
        stem: number.digits,
        kind: 'number',
        start,
        previousForm,
        nextForm: unit ?? nextForm,
      });
      if (unit) terms.push({ word: unit, stem: getStem(unit), kind: 'word', start, previousForm: form, nextForm });
    } else if (kind === 'name') {
      for (const word of surface.split(/[\s-]+/))
        terms.push({ word, stem: getStem(word), kind, start, previousForm, nextForm });
    } else if (
      kind === 'word' &&
      form !== "'s" &&
      !FUNCTION_WORDS.has(form) &&
      !/^(?:never|cannot|.*n't)$/.test(form)
    ) {
      terms.push({ word: form, stem: getStem(form) || form, kind, start, previousForm, nextForm });
    }
  }
  return terms;
}

/** The inverse frequency of `stem` in student writing, from MIN_WEIGHT to 1. */
export function getStemWeight(stem: string): number {
  const frequency = (getBackgroundFrequencies().get(stem) ?? 0) + SMOOTHING_FREQUENCY;
  return Math.max(MIN_WEIGHT, Math.log(MAX_FREQUENCY / frequency) / Math.log(MAX_FREQUENCY / SMOOTHING_FREQUENCY));
}
