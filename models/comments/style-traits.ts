// Traits of sentences and words. Quotations are left out, since their style is not the writer's.
import { listQuoted } from '../checks/counts.ts';
import type { ParsedResponse } from '../checks/parsed-response.ts';
import { findOverlap, getMatchPassage, type Passage } from '../checks/passages.ts';
import { listForms } from '../checks/words.ts';
import { listWritingErrors, type WritingError } from '../checks/writing-errors.ts';
import { countMatches, countWords } from '../text/word-count.ts';
import type { StyleTrait, TraitDetector, TraitInputs } from './traits.ts';

/** Nearly every student's sentence of this length is a run-on. */
const MIN_RUN_ON_WORDS = 60;
const MIN_LONG_SENTENCE_WORDS = 50;
const MIN_LONG_PARAGRAPH_WORDS = 300;
const MIN_REPEATED_WORDS = 8;
const MAX_ABBREVIATION_LENGTH = 3;
const MAX_FRAGMENT_WORDS = 12;

const FINITE_VERB = String.raw`(?:is|are|was|were|ha(?:s|ve|d)|do(?:es)?|did|can|could|will|would|should|might|may|need|want|think|get|know|make)(?:n?['’]?t)?`;
const CLAUSE_START = String.raw`(?:(?:i|we|they|he|she|it|you|this|there) (?:(?:also|just|really) )?(?:${FINITE_VERB}|(?:help|make|get|need|want|give|show|mean|take)s)|(?:it|that|he|she|there)['’]s|(?:they|you|we)['’](?:re|ll))\b`;
const CLAUSE = new RegExp(String.raw`\b${CLAUSE_START}`, 'gi');
const SPLICE = new RegExp(String.raw`, ?(?:(?:however|therefore),? )?${CLAUSE_START}`, 'i');
const HAS_FINITE_VERB = new RegExp(String.raw`\b(?:${FINITE_VERB}|\w{2,5}['’](?:s|re))\b`, 'i');
/** Before a comma, these make a dependent clause or a report, which a main clause may follow. */
const SUBORDINATOR =
  /\b(?:if|when(?:ever)?|while|because|since|al?though|though|as|after|before|once|unless|whether|until|that|matter|whatever|whereas|not only|say|says|said|states?|stated|is$|example$|think$|believe$)\b|^(?:\w+,? )?(?:by|with|without|in|for|to|from|on|at|during|due|instead|even|according|\w+ing)\b/i;
const JOINING_WORD = /\b(?:and|but|so|or|because|then)\b/gi;
const FRAGMENT_START = /^(?:Which|Such as|Especially|As well as|Because|Even though|Although|Whereas)\b/;
const ANNOUNCEMENT =
  /\b(?:(?:in )?(?:this|my) (?:essay|paper|letter),? (?:i |will |is about)|i(?: a|['’])?m going to (?:tell|talk|explain|give|show|discuss)|i will (?:be )?(?:tell|talk|explain|discuss|show)|here are (?:my|some|the|a few|three) reasons|let me (?:tell|explain))/i;

/** The sentences of prose that have no quotation and satisfy `predicate`. */
function listOwnSentences(parsed: ParsedResponse, predicate: (text: string) => boolean): Passage[] {
  const quoted = listQuoted(parsed);
  return parsed.sentences.filter((sentence) => {
    const text = parsed.getText(sentence);
    const isOwn = findOverlap(parsed.layout.proseLines, sentence) && !findOverlap(quoted, sentence);
    return isOwn && !/["“”]/.test(text) && predicate(text);
  });
}

export function listOwnMatches(parsed: ParsedResponse, pattern: RegExp): Passage[] {
  const quoted = listQuoted(parsed);
  return Array.from(parsed.body.matchAll(pattern), getMatchPassage).filter(
    (passage) => findOverlap(parsed.layout.proseLines, passage) && !findOverlap(quoted, passage),
  );
}

export function listOwnErrors(parsed: ParsedResponse): WritingError[] {
  const { prompts, sources } = parsed.response;
  const sentences = parsed.sentences.filter((sentence) => findOverlap(parsed.layout.proseLines, sentence));
  return listWritingErrors(parsed.body, sentences, listQuoted(parsed), [...prompts, ...sources].join('\n'));
}

/** Whether a comma alone follows the sentence's first main clause, before another. */
function isCommaSplice(sentence: string): boolean {
  const match = SPLICE.exec(sentence);
  if (!match || /^, ?you (?:might|may)\b/.test(match[0])) return false;
  const first = sentence.slice(0, match.index).replace(/^[^,]{0,25}, /, '');
  return !first.includes(',') && countWords(first) >= 4 && HAS_FINITE_VERB.test(first) && !SUBORDINATOR.test(first);
}

function isRunOn(sentence: string): boolean {
  const wordCount = countWords(sentence);
  if (/[;:]/.test(sentence)) return false;
  // Many commas make a list.
  if (wordCount >= MIN_RUN_ON_WORDS) return countMatches(sentence, /,/g) < wordCount / 18;
  if (/^(?:\w+ ){0,2}(?:if|when)\b/i.test(sentence)) return false;
  const isUnpunctuated = wordCount >= 30 && countMatches(sentence, /,/g) <= Math.floor(wordCount / 45);
  return isUnpunctuated && countMatches(sentence, CLAUSE) >= 3 && countMatches(sentence, JOINING_WORD) >= 3;
}

function isFragment(sentence: string): boolean {
  if (!FRAGMENT_START.test(sentence) || !sentence.endsWith('.') || sentence.includes(',')) return false;
  return countWords(sentence) <= MAX_FRAGMENT_WORDS && !/^Because of\b/.test(sentence);
}

const sortFromLongest = (passages: Passage[]): Passage[] =>
  passages.sort((a, b) => b.end - b.start - (a.end - a.start));

/** A conclusion may restate the thesis, so the last paragraph is left out. */
function listRepetitions({ parsed }: TraitInputs): Passage[] {
  const seen = new Set<string>();
  const { paragraphs } = parsed.layout;
  const end = paragraphs.length > 1 ? paragraphs.at(-1)!.start : parsed.body.length;
  return listOwnSentences(parsed, (text) => {
    const forms = listForms(text);
    return forms.length >= MIN_REPEATED_WORDS && seen.size === seen.add(forms.join(' ')).size;
  }).filter(({ start }) => start < end);
}

/** A story may use any voice. */
const createVoiceDetector =
  (pattern: RegExp): TraitDetector =>
  ({ parsed, genre }) =>
    genre === 'narrative' ? [] : listOwnMatches(parsed, pattern);

export const STYLE_DETECTORS: Record<StyleTrait, TraitDetector> = {
  'run-on': ({ parsed }) => sortFromLongest(listOwnSentences(parsed, isRunOn)),
  'comma-splice': ({ parsed }) => listOwnSentences(parsed, isCommaSplice),
  'long-sentence': ({ parsed }) =>
    sortFromLongest(listOwnSentences(parsed, (text) => countWords(text) >= MIN_LONG_SENTENCE_WORDS)),
  'long-paragraph': ({ parsed }) =>
    parsed.layout.paragraphs
      .filter((paragraph) => countWords(parsed.getText(paragraph)) >= MIN_LONG_PARAGRAPH_WORDS)
      .flatMap((paragraph) => findOverlap(parsed.sentences, paragraph) ?? []),
  fragment: ({ parsed }) => listOwnSentences(parsed, isFragment),
  repetition: listRepetitions,
  announcement: ({ parsed }) => listOwnSentences(parsed, (text) => ANNOUNCEMENT.test(text)),
  'first-person': createVoiceDetector(/\b(?:I (?:think|believe|feel)|in my opinion)\b/gi),
  'second-person': createVoiceDetector(/(?<!thank )\byour?\b(?!['’])/gi),
  contraction: createVoiceDetector(
    /\b(?:\w{2,6}n['’]t|(?:it|that|there)['’]s|(?:they|you|we|I)['’](?:re|ll|ve|m))\b/gi,
  ),
  misspelling: ({ parsed }) =>
    listOwnErrors(parsed).filter(({ isSpelling, start, end }) => isSpelling && end - start > MAX_ABBREVIATION_LENGTH),
  'lower-case-i': ({ parsed }) => listOwnErrors(parsed).filter((error) => parsed.getText(error) === 'i'),
  'lower-case-start': ({ parsed }) =>
    listOwnErrors(parsed).filter(
      (error) =>
        /^\p{Ll}+$/u.test(parsed.getText(error)) &&
        !error.isSpelling &&
        /\p{Ll}{3}\. $/u.test(parsed.getText({ start: Math.max(0, error.start - 5), end: error.start })),
    ),
};
