import type { Token } from './tokens.ts';

export function splitSentences(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [];
  for (const token of tokens) {
    if (token.startsSentence) sentences.push([]);
    sentences.at(-1)!.push(token);
  }
  return sentences;
}

/** The words, names and numbers, without the punctuation. */
export function filterWords(tokens: Token[]): Token[] {
  return tokens.filter(({ kind, form }) => kind !== 'mark' && form !== "'s");
}
