import { toDisplayName } from '../../domain/students/names.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import { isCommonWord } from '../documents/vocabulary.ts';
import {
  COMMON_WORD_FAMILY_NAMES,
  COMMON_WORD_GIVEN_NAMES,
  FREQUENT_FAMILY_NAMES,
  HONORIFICS,
  PARTICLES,
  SCHOOL_WORDS,
  TITLE_OPENERS,
  TITLE_WORD_GIVEN_NAMES,
} from './name-words.ts';

/** Common words with these suffixes are rarely family names, except for `COMMON_WORD_FAMILY_NAMES`. */
const COMMON_WORD_SUFFIX = /(?:tion|sion|ness|ment|ity|ism|ship|ology|ance|ence|...ing|...ed|[^s]s)$/;
/** Vietnamese given names that are also among `SCHOOL_WORDS`. */
const SHORT_GIVEN_NAME = /^(?:My|To|In|On)$/;
const COURSE_CODE = /(?<!\p{L})[A-Z]{2,4}\d{3,4}(?!\d)/gu;
/** "JordanBell", but not "MacDonald" or "DeShawn". */
const JOINED_NAME = /^(?!Mac|Fitz|Van)(\p{Lu}\p{Ll}{2,})(\p{Lu}\p{Ll}+)$/u;
const MAX_NAME_LENGTH = 60;
/** What precedes the author's own name in a lower-case essay. */
const SELF_INTRODUCTION = /\b(?:i,|my name is)\s+/g;

/** `neighbours` are the other words of the same name or label. */
const isSchoolWord = (word: string, neighbours: string[]): boolean =>
  SCHOOL_WORDS.has(word.toLowerCase()) &&
  !(SHORT_GIVEN_NAME.test(word) && neighbours.some((other) => FREQUENT_FAMILY_NAMES.has(other.toLowerCase())));

/** Two to five capitalised words, or a name in Chinese or Korean characters. Many titles have this shape too. */
export function hasNameShape(text: string): boolean {
  if (text.length > MAX_NAME_LENGTH || /,.*,|[,-]$/.test(text)) return false;
  if (/^[\p{sc=Han}\p{sc=Hangul}] ?[\p{sc=Han}\p{sc=Hangul}]{1,3}$/u.test(text)) return true;
  const parts = toDisplayName(text)
    .split(' ')
    .filter((part) => !PARTICLES.has(part));
  return (
    parts.length >= 2 &&
    parts.length <= 5 &&
    parts.every((part) => /^(?:\p{Ll}{1,2}['’-])?\p{Lu}[\p{L}\p{M}'’-]*\.?$/u.test(part)) &&
    !HONORIFICS.has(parts[0].toLowerCase().replace('.', '')) &&
    !parts.some((part) => isSchoolWord(part, parts) || /['’]s$/.test(part))
  );
}

/** Whether `text` passes `hasNameShape` and is not an ordinary English phrase. */
export function looksLikeName(text: string): boolean {
  if (!hasNameShape(text)) return false;
  const [given, ...rest] = toDisplayName(text).toLowerCase().split(' ');
  if (rest.some((part) => isCommonWord(part) && COMMON_WORD_SUFFIX.test(part) && !COMMON_WORD_FAMILY_NAMES.has(part)))
    return false;
  if (given.split('-').some((part) => COMMON_WORD_GIVEN_NAMES.has(part) || !isCommonWord(part))) return true;
  const family = rest.at(-1) ?? '';
  if (TITLE_WORD_GIVEN_NAMES.has(given)) return !isCommonWord(family) || COMMON_WORD_FAMILY_NAMES.has(family);
  if (TITLE_OPENERS.has(given)) return false;
  // "Ping Zhao" and "Story Nguyen" are names; "Exploring Venus" is not.
  if (rest.length === 1 && FREQUENT_FAMILY_NAMES.has(family)) return !COMMON_WORD_SUFFIX.test(given);
  return given.length <= 4 && !rest.some(isCommonWord);
}

export function capitalise(text: string): string {
  if (/\p{Lu}/u.test(text)) return text;
  return text.replace(/[\p{L}\p{M}]+/gu, (word, index) =>
    index > 0 && PARTICLES.has(word) ? word : word[0].toUpperCase() + word.slice(1),
  );
}

/** Splits a file name or page header at dashes, numbers and words such as "essay". */
export function splitNameFragments(label: string): string[] {
  const normalised = normaliseText(label.slice(0, 300))
    // Google Drive writes an apostrophe as an underscore.
    .replace(/(?<=^|[ _])([OD])_(?=\p{Lu}\p{Ll})/gu, "$1'")
    .replace(/['’]s\b/g, ' | ')
    .replace(/(?<!\p{L})(?:self|peer)[ _-]?(?=assess|eval|refl|review|edit)/giu, '|')
    .replace(COURSE_CODE, '|');
  // Underscores, else dots and hyphens, represent spaces only in a label that has none.
  const delimited = normalised.includes(' ')
    ? normalised.replaceAll('_', '|')
    : normalised.replace(normalised.includes('_') ? /_/g : /[.-]/g, ' ');
  return delimited
    .replace(/\bv\d+|[\p{L}\p{M}'’]+/giu, (word, index: number) => {
      // "Essay On Scott" has a school word before the short one; "My Tran" and "Tran, My" do not.
      const before = /[\p{L}\p{M}]+(?=,? $)/u.exec(delimited.slice(Math.max(0, index - 20), index))?.[0];
      const after = delimited
        .slice(index + word.length)
        .split(/[^\p{L}\p{M}]+/u)
        .slice(1, 3);
      return isSchoolWord(word, before ? [before] : after) || /\d/.test(word) ? '|' : word;
    })
    .split(/ [-–—] |[|()[\]+&#:\d]/)
    .map((fragment) => capitalise(fragment.replace(/^[\s,.-]+|[\s,-]+$/g, '')).replace(JOINED_NAME, '$1 $2'))
    .filter((fragment) => /\p{L}/u.test(fragment));
}

export function isSubject(fragment: string, body: string): boolean {
  const [text, phrase] = [body.toLowerCase(), fragment.toLowerCase()];
  const [first, ...rest] = phrase.split(/[,. ]+/).filter(Boolean);
  const countOccurrences = (word: string): number => text.split(new RegExp(`\\b${word}\\b`)).length - 1;
  if ([...text.matchAll(SELF_INTRODUCTION)].some((match) => text.startsWith(phrase, match.index + match[0].length)))
    return false;
  if (rest.length > 0 && body.includes(phrase)) return true;
  // The author's name appears at most once, as a signature.
  return !COMMON_WORD_GIVEN_NAMES.has(first) && countOccurrences(first) >= 3 && rest.every(countOccurrences);
}

/** The first fragment that is a person's name and not the essay's subject, preferring one absent from `body`. */
export function findNameInFragments(fragments: string[], body: string): string | null {
  const names = fragments.filter((fragment) => looksLikeName(fragment) && !isSubject(fragment, body));
  const name = names.find((fragment) => !body.includes(fragment)) ?? names[0];
  return name ? toDisplayName(name) : null;
}
