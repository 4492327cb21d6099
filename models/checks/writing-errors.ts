// Spelling, capitalisation, punctuation and agreement errors that a dictionary and a few patterns find.
import { getRarity } from '../text/dictionary.ts';
import { parseWordSet } from '../text/function-words.ts';
import { tokenize } from '../text/tokens.ts';
import { findOverlap, getMatchPassage, removeOverlaps, type Passage } from './passages.ts';
import { listForms } from './words.ts';

/** Current words that the dictionary lacks. */
const EXTRA_WORDS =
  parseWordSet(`al et eg ie vs pp pg para qtd wifi internet online offline app apps smartphone smartphones
  cellphone cellphones texted texting cyberbullying cyberbullied website websites email emails driverless homeschool
  homeschooled homeschooling extracurriculars covid podcast podcasts selfie selfies mindset`);

export interface WritingError extends Passage {
  isSpelling: boolean;
}

/** Misspellings that the dictionary accepts: missing apostrophes and confused words. */
const SPELLING_PATTERNS = [
  /\b(?:cant|wont|Im|Ive|[Dd]ont|[Tt]hats)\b/g,
  /\b(?:their (?:is|are|was|were|will)|there own|your (?:a|an|the|not|going|gonna)|its (?:a|an|the|not|because|going)|it['’]s own|to (?:much|many(?= \w+[.,])))\b/gi,
  /\b(?:more|less|better|worse|rather|easier|other) then\b/gi,
];

const OTHER_PATTERNS = [
  // Capitalisation.
  /(?<![\p{L}.(\]])i(?![\p{L}.)-])/gu,
  // Spacing around punctuation.
  /\b\w{1,30}[^\S\n]{1,3}[,;](?!\S)|\b[a-z]{2,30},[a-z]{1,30}|\b[a-z]{2,30}\.[A-Z][a-z]{1,30}/g,
  // A repeated word.
  /\b(?!had|that|very|so|no|is|do|ha)([a-z]{1,20}) \1\b(?!['’-])/gi,
  // Articles.
  /\ba (?!one|once|eu|u[bknrst][aeiou]|and\b|or\b|is\b|in\b)[aeiou][a-z]{1,30}/g,
  /\ban (?!h)[b-df-hj-np-tv-z][a-z]{1,30}/g,
  // Agreement and verb forms.
  /(?<!\b(?:does|did|do|will|would|can|could|should|to|let|make|if|and|of|with|for)(?:n['’]?t)? )\b(?:he|she|it) (?:don['’]?t|have|are)\b/gi,
  /\b(?:they|we) (?:is|was|has|does|doesn['’]?t|wasn['’]?t)\b|\bI (?:is|are|has|does)\b/gi,
  /(?<!\b(?:of|to|for|with|from|on|in|about|between|among|\w{2,20}ing)(?: \w{1,20}){0,2} )\b(?:people|students|kids|children) (?:is|was|has|does|doesn['’]?t)\b/gi,
  /\b(?:could|should|would|must) of\b(?! course)|\bmore (?:better|easier|harder|faster|safer|worse)\b/gi,
  /\b(?:can|could|should|would|must) (?:to|is|are|has|does|makes|gets|helps|goes)\b/gi,
];

/**
 * `acceptedText` holds the assignment's texts, whose vocabulary is correct. `excluded` are the quotations and citations,
 * sorted and disjoint.
 */
export function listWritingErrors(
  text: string,
  sentences: Passage[],
  excluded: Passage[],
  acceptedText: string,
): WritingError[] {
  const acceptedForms = new Set(listForms(acceptedText));
  const isKnown = (form: string): boolean =>
    getRarity(form) !== undefined || EXTRA_WORDS.has(form) || acceptedForms.has(form) || /\P{ASCII}/u.test(form);
  const links = Array.from(
    text.matchAll(/(?:https?:\/\/|www\.)\S+|\b[\w-]{1,40}\.(?:com|org|gov|edu|net)\b\S*/g),
    getMatchPassage,
  );
  const misspellings = tokenize(text).filter(
    ({ kind, form, letterCase, end }) =>
      kind === 'word' &&
      letterCase !== 'upper' &&
      form.length > 1 &&
      form !== "'s" &&
      text[end] !== '-' &&
      !isKnown(form),
  );
  const lowerCaseStarts = sentences.flatMap(({ start }) => {
    const length = /^\p{Ll}+(?!\p{L})/u.exec(text.slice(start, start + 30))?.[0].length;
    return length ? [{ start, end: start + length }] : [];
  });
  const findAll = (patterns: RegExp[]): Passage[] =>
    patterns.flatMap((pattern) => Array.from(text.matchAll(pattern), getMatchPassage));
  const toErrors = (passages: Passage[], isSpelling: boolean): WritingError[] =>
    passages.map(({ start, end }) => ({ start, end, isSpelling }));
  const spellingErrors = removeOverlaps([...misspellings, ...findAll(SPELLING_PATTERNS)]);
  const otherErrors = [...lowerCaseStarts, ...findAll(OTHER_PATTERNS)].filter(
    (error) => !findOverlap(spellingErrors, error),
  );
  return removeOverlaps([...toErrors(spellingErrors, true), ...toErrors(otherErrors, false)]).filter(
    (error) => !findOverlap(excluded, error) && !findOverlap(links, error),
  );
}
