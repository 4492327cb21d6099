import { normaliseText } from '../text/normalise.ts';

const CJK_NAME = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\s,]+$/u;
const NAME_SUFFIX = /^(?:jr|sr|ii|iii|iv)\.?$/i;
/** Letters that NFKD does not decompose into a base letter and a combining mark. */
const BASE_LETTERS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ς: 'σ',
};

/** Converts either name order to "Given Family". A Chinese, Japanese or Korean name keeps its order. */
export function toDisplayName(rawName: string): string {
  const name = normaliseText(rawName);
  if (CJK_NAME.test(name)) return name;
  const parts = name.split(/ ?, ?/).filter(Boolean);
  const suffixes = parts.filter((part) => NAME_SUFFIX.test(part));
  const [familyName, ...givenNames] = parts.filter((part) => !NAME_SUFFIX.test(part));
  return [...givenNames, familyName, ...suffixes].join(' ').trim();
}

export function joinName(givenName: string, familyName: string): string {
  return normaliseText(CJK_NAME.test(givenName + familyName) ? familyName + givenName : `${givenName} ${familyName}`);
}

/** Equal for the same name in another letter case, order, accents, punctuation or spacing. */
export function normaliseName(name: string): string {
  return toDisplayName(name)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036F\u02BB\u02BC]|[^\p{L}\p{M}\p{N}]/gu, '')
    .replace(/[^a-z]/gu, (letter) => BASE_LETTERS[letter] ?? letter);
}

/** Equal for the same id in another letter case, or with the apostrophe or decimals that a spreadsheet adds. */
export function normaliseId(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/^'/, '')
    .replace(/^(\d+)[.,]0+$/, '$1');
}

/** Also ignores leading zeros, which a spreadsheet strips. */
export const normaliseIdWithoutZeros = (id: string): string => normaliseId(id).replace(/^0+(?=\d)/, '');

/** A spreadsheet has saved the id in scientific notation, so it no longer identifies anyone. */
export const isRoundedId = (id: string): boolean => /^\d(?:[.,]\d+)?E\+\d+$/i.test(id);
