// Passages of an essay that have the same words as a commented passage, or say the same.
import type { ParsedResponse } from '../checks/parsed-response.ts';
import { findOverlap, isLikely, type Passage } from '../checks/passages.ts';
import { listForms, listWords, type Word } from '../checks/words.ts';
import { sum } from '../math/statistics.ts';
import { getRarity } from '../text/dictionary.ts';
import { FUNCTION_WORDS } from '../text/function-words.ts';
import { isGenericStem } from '../text/generic-words.ts';
import { getStem } from '../text/stems.ts';

export const MAX_PHRASE_WORDS = 4;
const MIN_SHARED_STEMS = 3;
const COMMON_STEM_WEIGHT = 0.3;
const MIN_SUBJECT_SENTENCES = 4;
const NEGATION =
  /^(?:no|not|never|nothing|cannot|cant|wont|disagree|against|(?:do|does|did|is|are|was|were|should|would|could)nt)$/;

interface Statement {
  stems: Set<string>;
  isNegated: boolean;
  numbers: string;
}

export interface SimilarPassage extends Passage {
  /** The weighted Dice coefficient of the content words. */
  similarity: number;
}

function parseStatement(text: string): Statement {
  const forms = listForms(text);
  const stems = forms.filter((form) => !FUNCTION_WORDS.has(form) && !NEGATION.test(form)).map(getStem);
  return {
    stems: new Set(stems),
    isNegated: forms.some((form) => NEGATION.test(form)),
    numbers: listForms(text.replace(/\([^()]*\)|\bparagraph \d+/gi, ''))
      .filter((form) => /^\d/.test(form))
      .join(' '),
  };
}

/** `subjectStems` recur throughout the essay, so two sentences that share them need not say the same. */
function computeSimilarity(a: Statement, b: Statement, subjectStems: Set<string>): number {
  if (a.isNegated !== b.isNegated || a.numbers !== b.numbers) return 0;
  const shared = [...a.stems].filter((stem) => b.stems.has(stem));
  if (shared.length < MIN_SHARED_STEMS) return 0;
  const computeWeight = (stems: Iterable<string>): number =>
    sum(Array.from(stems, (stem) => (subjectStems.has(stem) || isGenericStem(stem) ? COMMON_STEM_WEIGHT : 1)));
  return (2 * computeWeight(shared)) / (computeWeight(a.stems) + computeWeight(b.stems));
}

export class PassageIndex {
  readonly #parsed: ParsedResponse;
  readonly #words: Word[];
  readonly #indicesByForm: Map<string, number[]>;
  readonly #statements: (Statement & Passage)[];
  readonly #subjectStems: Set<string>;

  constructor(parsed: ParsedResponse) {
    const quoted = parsed.quotationCandidates.filter(isLikely);
    const { proseLines } = parsed.layout;
    this.#parsed = parsed;
    this.#words = listWords(parsed.body).filter((word) => findOverlap(proseLines, word) && !findOverlap(quoted, word));
    this.#indicesByForm = Map.groupBy(this.#words.keys(), (index) => this.#words[index].form);
    this.#statements = [...parsed.sentences.filter((sentence) => findOverlap(proseLines, sentence)), ...quoted].map(
      ({ start, end }) => ({ start, end, ...parseStatement(parsed.getText({ start, end })) }),
    );
    const uses = Map.groupBy(
      this.#statements.flatMap(({ stems }) => [...stems]),
      (stem) => stem,
    );
    this.#subjectStems = new Set([...uses.keys()].filter((stem) => uses.get(stem)!.length >= MIN_SUBJECT_SENTENCES));
  }

  /** The sentence or quotation that is most like `text`, and agrees with it in negation and numbers. */
  findSimilar(text: string): SimilarPassage | undefined {
    const statement = parseStatement(text);
    let best: SimilarPassage | undefined;
    for (const other of this.#statements) {
      const similarity = computeSimilarity(statement, other, this.#subjectStems);
      if (similarity > (best?.similarity ?? 0)) best = { start: other.start, end: other.end, similarity };
    }
    return best;
  }

  /** The occurrences of the words of `phrase` outside quotations, in any letter case and punctuation. */
  listOccurrences(phrase: string): Passage[] {
    const forms = listForms(phrase);
    return (this.#indicesByForm.get(forms[0]) ?? [])
      .filter((index) => forms.every((form, offset) => this.#words.at(index + offset)?.form === form))
      .map((index) => ({ start: this.#words[index].start, end: this.#words[index + forms.length - 1].end }));
  }

  /**
   * An occurrence of `phrase`, letter for letter, that has the same fault if it has one. A correctly spelled word such
   * as "their" is wrong only in its context, so `nextWord` must follow it too.
   */
  findSameError(phrase: string, nextWord: string): Passage | undefined {
    const words = listWords(phrase);
    if (words.length === 0) return undefined;
    const surface = phrase.slice(words[0].start, words.at(-1)!.end);
    const isMisspelt = words.some(
      ({ start, end }) =>
        getRarity(phrase.slice(start, end).replaceAll('’', "'")) === undefined && /^\p{Ll}/u.test(phrase[start]),
    );
    const needsContext = !isMisspelt && (words.length === 1 || words.every(({ form }) => FUNCTION_WORDS.has(form)));
    return this.listOccurrences(needsContext ? `${surface} ${nextWord}` : surface)
      .map(({ start }) => ({ start, end: start + surface.length }))
      .find((passage) => this.#parsed.getText(passage) === surface && (!needsContext || nextWord !== ''));
  }
}
