import { isName, TITLES } from './names.ts';

export const NAME = '<name>';
export const NUMBER = '<number>';

export interface Token {
  /** Offsets into the original text, end exclusive. */
  start: number;
  end: number;
  /** Lower case, with one form of each quotation mark and dash; or NAME or NUMBER. */
  form: string;
  kind: 'word' | 'name' | 'number' | 'mark';
  letterCase: 'lower' | 'title' | 'upper';
  spaceBefore: boolean;
  startsSentence: boolean;
  startsParagraph: boolean;
}

/** The corpora's placeholders for numbers and names. */
const NUMBER_PLACEHOLDER = String.raw`@(?:NUM|PERCENT|MONEY|TIME)\d*`;
const NAME_PLACEHOLDER = String.raw`@[A-Z]{2,}\d*|Gene?ric_[A-Za-z]+|[A-Z]{2,}(?:_[A-Z]{2,})+`;
const TOKEN = new RegExp(
  [
    String.raw`(?<number>${NUMBER_PLACEHOLDER}|\$?\d+(?:[.,:]\d+)*(?:%|st\b|nd\b|rd\b|th\b)?)`,
    `(?<name>${NAME_PLACEHOLDER})`,
    String.raw`(?<clitic>(?<=[\p{L}\d])['’´]s(?!\p{L}))`,
    String.raw`(?<word>\p{L}[\p{L}\p{M}]*(?:['’´](?!s(?!\p{L}))[\p{L}\p{M}]+)*)`,
    String.raw`[.!?]+|[^\s\p{Cc}\p{Cf}]`,
  ].join('|'),
  'gu',
);
const SENTENCE_END = /^[.!?]+$/;
const CLOSING_MARK = /^["')\]]$/;

function normaliseCharacters(surface: string): string {
  if (/^[ -~]*$/.test(surface)) return surface;
  return surface
    .replace(/[‘’´`]/g, "'")
    .replace(/[“”„¨]/g, '"')
    .replace(/[‐-―]/g, '-')
    .normalize('NFKC');
}

function getLetterCase(surface: string): Token['letterCase'] {
  if (!/^\p{Lu}/u.test(surface)) return 'lower';
  return surface.length > 1 && !/\p{Ll}/u.test(surface) ? 'upper' : 'title';
}

/** The full stop of a title, an initial or "e.g." ends no sentence. */
function isAbbreviation(token: Token | undefined): boolean {
  return token?.kind === 'word' && (TITLES.has(token.form) || (token.form.length === 1 && token.form !== 'i'));
}

/** Drops the hyphen of a double name. Returns the name that a following name continues, if there is one. */
function findNameToExtend(tokens: Token[], spaceBefore: boolean): Token | undefined {
  const last = tokens.at(-1);
  if (last?.form === '-' && !last.spaceBefore && !spaceBefore && tokens.at(-2)?.kind === 'name') tokens.pop();
  const previous = tokens.at(-1);
  return previous?.kind === 'name' ? previous : undefined;
}

/**
 * The tokenizer for both training and inference. White space only separates tokens and marks paragraphs, and all names
 * and all numbers share one form each, so that neither layout nor a person's name affects a model.
 */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let sentenceEnded = true;
  for (const match of text.matchAll(TOKEN)) {
    const previous = tokens.at(-1);
    const surface = normaliseCharacters(match[0]);
    const end = match.index + match[0].length;
    const gap = text.slice(previous?.end ?? 0, match.index);
    const spaceBefore = /\s/.test(gap);
    const startsParagraph = !previous || /[\n\r\u2029]/.test(gap);
    const isTrailingMark = SENTENCE_END.test(surface) || (CLOSING_MARK.test(surface) && !spaceBefore);
    const startsSentence: boolean = startsParagraph || (sentenceEnded && !isTrailingMark);
    if (startsSentence) sentenceEnded = false;
    if (SENTENCE_END.test(surface) && !(surface === '.' && isAbbreviation(previous))) sentenceEnded = true;

    const { number, name, word, clitic } = match.groups ?? {};
    const afterName = previous?.kind === 'name' || TITLES.has(tokens.at(previous?.form === '.' ? -2 : -1)?.form ?? '');
    const context = startsSentence || previous?.form === '"' ? 'sentence-start' : afterName ? 'after-name' : 'inside';
    const isNameToken = name !== undefined || (word !== undefined && isName(surface, context));
    const extendedName = isNameToken && !startsSentence ? findNameToExtend(tokens, spaceBefore) : undefined;
    if (extendedName) {
      extendedName.end = end;
      continue;
    }
    const kind = isNameToken ? 'name' : number ? 'number' : (word ?? clitic) ? 'word' : 'mark';
    tokens.push({
      start: match.index,
      end,
      form: isNameToken ? NAME : number ? NUMBER : surface.toLowerCase(),
      kind,
      letterCase: isNameToken ? 'title' : getLetterCase(surface),
      spaceBefore,
      startsSentence,
      startsParagraph,
    });
  }
  return tokens;
}
