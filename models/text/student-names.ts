// Finds the names of known students in a text that other students will read.
import { getRarity } from './dictionary.ts';
import { isGenericStem } from './generic-words.ts';
import { isName } from './names.ts';
import { getStem } from './stems.ts';
import type { Token } from './tokens.ts';

const WORD = /\p{L}[\p{L}\p{M}]*/gu;
/** These scripts have no letter case, and may have no spaces between words. */
const CASELESS_WORD = /^\p{Lo}{2,}$/u;
const SENTENCE_START = /(?:^|[.!?\n])[\s"“‘'(]*$/;
const INTRODUCTION = /\b(?:friend|classmate|named|name is|call(?:s|ed)? me|ask(?:ed)?|dear|thanks|job|work|done),? $/i;
const CONTEXT_LENGTH = 20;

const toKey = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Returns a function that lists each word of a text that is part of one of `names`. In doubt, a word is listed. */
export function createNameFinder(names: string[]): (text: string) => Pick<Token, 'start' | 'end'>[] {
  const words = names.flatMap((name) => name.match(WORD) ?? []);
  const keys = new Set(words.map(toKey).filter(({ length }) => length > 1));
  const caselessWords = [...new Set(words.filter((word) => CASELESS_WORD.test(word)))];
  const pairs = new Set(
    names.flatMap((name) => {
      const parts = (name.match(WORD) ?? []).map(toKey);
      return parts.flatMap((first) => parts.flatMap((second) => (first === second ? [] : first + second)));
    }),
  );

  return (text) => {
    const matches = [...text.matchAll(WORD)].map(({ 0: surface, index }) => ({
      surface,
      key: toKey(surface),
      start: index,
      end: index + surface.length,
    }));
    return matches.filter(({ surface, key, start, end }, index) => {
      if (caselessWords.some((word) => surface.includes(word))) return true;
      if (!keys.has(key)) return pairs.has(key) && getRarity(key) === undefined;
      if (isName(key[0].toUpperCase() + key.slice(1), 'sentence-start')) return true;
      // The rest are also ordinary words, such as "Will" and "Strong".
      if (pairs.has(key + matches[index + 1]?.key) || pairs.has(matches[index - 1]?.key + key)) return true;
      const [before, after] = [text.slice(Math.max(0, start - CONTEXT_LENGTH), start), text.slice(end, end + 2)];
      const isFirst = SENTENCE_START.test(before);
      const isAddressed = isFirst ? /^(?:[,:]|['’]s)/.test(after) : /, $/.test(before) && /^(?:[.!?,]|$)/.test(after);
      if (isAddressed || (INTRODUCTION.test(before) && /^(?:[.!?,]|$)/.test(after))) return true;
      if (!/^\p{Lu}/u.test(surface)) return /\b(?:friend|classmate|named|name is) $/i.test(before);
      return !(isFirst && isGenericStem(getStem(key)));
    });
  };
}
