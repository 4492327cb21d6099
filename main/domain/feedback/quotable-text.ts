// The sentences of an essay that a draft may quote.
import type { SpanType } from '../../../models/reader/reading.ts';
import type { FindingPassage } from '../../../models/scorer/measure.ts';
import { listQuotableSentences } from '../../../models/scorer/statements.ts';
import type { Highlight } from '../submissions/highlights.ts';

const MAX_QUOTED_WORDS = 40;
const SHORTENED_WORD_COUNT = 25;
/** Bounds a quotation of a text that has no spaces. */
const MAX_QUOTED_LENGTH = 400;

export interface Sentence extends FindingPassage {
  text: string;
  wordCount: number;
  /** The number of possible errors in it. */
  errorCount: number;
  /** It begins a paragraph other than the first. */
  opensParagraph: boolean;
}

/** `text` in quotation marks, on one line, and shortened if it is long. */
export function quoteText(text: string): string {
  const words = text.trim().split(/\s+/);
  const shown = (words.length > MAX_QUOTED_WORDS ? words.slice(0, SHORTENED_WORD_COUNT) : words).join(' ');
  const isShortened = words.length > MAX_QUOTED_WORDS || shown.length > MAX_QUOTED_LENGTH;
  return `“${shown.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}${isShortened ? '…' : ''}”`;
}

export const isQuotedWhole = ({ wordCount }: Sentence): boolean => wordCount <= MAX_QUOTED_WORDS;

/** Whether `sentence` is capitalised and punctuated as one, and short enough to be quoted whole. */
export const isWellFormed = ({ text, wordCount }: Sentence): boolean =>
  wordCount <= MAX_QUOTED_WORDS && /^["“]?\p{Lu}/u.test(text) && /[.!?)"”]$/.test(text);

/** No sentence is offered again once it has been quoted, so a draft never both praises and faults one. */
export class QuotableText {
  readonly #text: string;
  readonly #spans: Highlight[];
  #sentences: Sentence[];

  /** `errors` are possible errors of spelling, punctuation or grammar. */
  constructor(text: string, sentences: FindingPassage[], spans: Highlight[], errors: FindingPassage[] = []) {
    this.#text = text;
    this.#spans = spans;
    this.#sentences = listQuotableSentences(text, sentences, { start: 0, end: text.length }).map(
      ({ start, end }, index) => ({
        start,
        end,
        text: text.slice(start, end),
        wordCount: text.slice(start, end).split(/\s+/).length,
        errorCount: errors.filter((error) => error.start >= start && error.start < end).length,
        opensParagraph: index > 0 && /\n\s*$/.test(text.slice(Math.max(0, start - 8), start)),
      }),
    );
  }

  get sentences(): Sentence[] {
    return this.#sentences;
  }

  /** Most confident first. A span that the teacher created has no `confidence`, and counts as 1. */
  listSpans(type: SpanType): Highlight[] {
    return this.#spans.filter((span) => span.type === type).sort((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1));
  }

  listSentencesIn(passage: FindingPassage): Sentence[] {
    return listQuotableSentences(this.#text, this.#sentences, passage) as Sentence[];
  }

  /** The first sentence of the most confident span that has one, of the first of `types` that has such a span. */
  findSpanSentence(...types: SpanType[]): Sentence | undefined {
    for (const span of types.flatMap((type) => this.listSpans(type))) {
      const [sentence] = this.listSentencesIn(span);
      if (sentence && sentence.wordCount <= MAX_QUOTED_WORDS) return sentence;
    }
    return undefined;
  }

  /** The span that follows `passage`. */
  findNextSpan({ end }: FindingPassage): Highlight | undefined {
    return this.#spans.find(({ start }) => start >= end);
  }

  findSentenceAround({ start }: FindingPassage): Sentence | undefined {
    return this.#sentences.find((sentence) => sentence.start <= start && start < sentence.end);
  }

  /** The first of the sentences with the highest positive `getScore`, among those that can be quoted whole. */
  findBestSentence(getScore: (sentence: Sentence) => number): Sentence | undefined {
    let best: { sentence?: Sentence; score: number } = { score: 0 };
    for (const sentence of this.#sentences) {
      const score = sentence.wordCount <= MAX_QUOTED_WORDS ? getScore(sentence) : 0;
      if (score > best.score) best = { sentence, score };
    }
    return best.sentence;
  }

  /** The text that follows `passage`. */
  getTextAfter({ end }: FindingPassage, length: number): string {
    return this.#text.slice(end, end + length);
  }

  /** Quotes `passage`, and withdraws the sentences that it overlaps. */
  quote({ start, end }: FindingPassage): string {
    this.#sentences = this.#sentences.filter((sentence) => sentence.end <= start || sentence.start >= end);
    return quoteText(this.#text.slice(start, end));
  }
}
