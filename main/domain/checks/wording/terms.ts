// Finds the terms that a row requires: a list in quotation marks, or after a colon or in brackets.
import { checkSchema } from '../check.ts';
import { normaliseWording } from './normalise.ts';
import { createRow, type Row } from './row.ts';

const TERM_CUE =
  /\b(?:terms?|terminology|vocab(?:ulary)?|key ?words?|word bank)\b|\b(?:words?|phrases?)(?: below| correctly)? ?[:("“'‘]/i;
/** A list of examples is not exhaustive, and a list of words to avoid is not required. */
const NOT_REQUIRED = /\b(?:e\.g|such as|like|for example|etc|avoid\w*|instead of|overus\w+|banned|never)\b|\.\.\.|…/i;
const QUOTED_TERM = /(?<![\p{L}\d])(?:["“]([^"“”]{2,60})["”]|['‘]([^'‘’]{2,60})['’])(?![\p{L}\d])/gu;
const LISTED_TERMS =
  /\b(?:terms?|terminology|vocab(?:ulary)?|key ?words?|words|bank|list|all|these|following|uses)\b[^.:()]{0,40}(?:[:(]| [–—-] )([^.:()]+)/gi;
/** An unquoted list of these describes the words to use, and does not name them. */
const METALANGUAGE =
  /\b(?:nouns|(?:ad)?verbs|adjectives|similes|metaphors|synonyms|sight|precise|varied|vivid|accura|appropriate|specific|correct|clear|relevant|spelling|grammar|tier|academic|used)/i;
const UNIVERSAL =
  /(?<!\b(?:not|almost|nearly) (?:use |include )?)\b(?:all|every|each|both)\b(?! ?\.?$)(?: of)?(?: them)?/;
/** A number of the terms without their noun: "4 or more of:", "none of them". */
const BARE_PARTITIVE = /(?<=\d|\bnone|\d or more) of(?: them| these| the following)?(?= ?:|\.?$)/;
const MAX_TERM_WORD_COUNT = 3;

function findListedTerms(text: string): string[] {
  const lists = [...text.matchAll(LISTED_TERMS)].map((match) => match[1].split(/[,;/]|\b(?:and|or)\b/i));
  const isTerm = (item: string): boolean =>
    !/\d/.test(item) && !METALANGUAGE.test(item) && item.split(' ').length <= MAX_TERM_WORD_COUNT;
  return lists
    .map((items) => items.map((item) => item.trim()).filter(Boolean))
    .filter((items) => items.length >= 2 && items.every(isTerm))
    .flat();
}

function findTermsInText(text: string): string[] {
  if (NOT_REQUIRED.test(text)) return [];
  const quoted = [...text.matchAll(QUOTED_TERM)]
    .filter(({ index }) => !/\b(?:from|in|of) $/i.test(text.slice(Math.max(0, index - 6), index)))
    .map((match) => (match[1] ?? match[2]).replace(/[,.;]$/, '').trim());
  return quoted.length > 0 ? quoted : findListedTerms(text);
}

/** In the teacher's spelling, without duplicates. Empty if the row lists none, or more than a check can hold. */
export function findRequiredTerms({ original, levels }: Row): string[] {
  // The best levels have the whole list; lower levels may quote the words that a weak answer uses.
  const betterLevels = levels.slice(Math.floor(levels.length / 2)).reverse();
  const texts = [original.name, ...betterLevels.map((level) => level.original.description)];
  if (/\b(?:transition|linking|connective|conjunction|title)/i.test(original.name)) return [];
  const isTermRow = /\b(?:term|vocab|key ?word|word (?:bank|list)|(?:required|target|unit) word)/i.test(original.name);

  const found = texts.filter((text) => isTermRow || TERM_CUE.test(text)).map(findTermsInText);
  const listed = found.find((each) => each.length > 0) ?? [];
  const terms = [...new Map(listed.map((term) => [term.toLowerCase(), term])).values()];
  return checkSchema.safeParse({ kind: 'count', unit: 'terms', terms }).success ? terms : [];
}

/** Removes each list of `terms` in `text`, so that the terms are not read as rubric wording. */
function maskTerms(text: string, terms: string[]): string {
  const lowerCaseTerms = new Set(terms.map((term) => term.toLowerCase()));
  const isRequired = (term: string): boolean =>
    lowerCaseTerms.has(
      term
        .replace(/[,.;]$/, '')
        .trim()
        .toLowerCase(),
    );
  return text
    .replace(QUOTED_TERM, (whole, double, single) => (isRequired(double ?? single) ? '' : whole))
    .replace(LISTED_TERMS, (whole, list: string) =>
      findListedTerms(whole).some(isRequired) ? whole.slice(0, -list.length) : whole,
    );
}

/** States the number of `terms` where `text` says "all the terms", or lists them with no quantity. */
function stateTermCount(text: string, terms: string[]): string {
  const masked = maskTerms(text, terms);
  const wording = normaliseWording(masked).replace(BARE_PARTITIVE, ' terms');
  if (/\d/.test(wording)) return wording;
  if (UNIVERSAL.test(wording)) return wording.replace(UNIVERSAL, `all ${terms.length}`);
  const isWholeList =
    masked !== text && !/\b(?:some|most|few|several|any|not|no)\b/.test(wording) && !/\bor\b/i.test(text);
  if (!isWholeList) return wording;
  // Without a noun, the count replaces the separators that the masked list left.
  return wording
    .replace(
      /\b(?:key ?)?(?:terms?|words?|phrases?)\b|(?<=^[a-z ]{3,40}) (?:, ?){0,20}and\.?$/,
      ` ${terms.length} terms`,
    )
    .replace(/ {2}/g, ' ')
    .trim();
}

/** The row without its lists of `terms`, and with each level's demand for them as a number. */
export function createTermRow({ original }: Row, terms: string[]): Row {
  const levels = original.levels.map((level) => ({ ...level, description: stateTermCount(level.description, terms) }));
  return createRow({ ...original, name: stateTermCount(original.name, terms), levels });
}
