// Splits a response into the units that can be a key point's passage: sentences, list items and parts of run-ons.
import type { FindingPassage } from '../scorer/measure.ts';
import { splitClauses } from '../text/clauses.ts';
import { tokenize, type Token } from '../text/tokens.ts';
import { listTerms, type Term } from './key-point-terms.ts';

export interface Segment extends FindingPassage {
  text: string;
  tokens: Token[];
  terms: Term[];
}

/** A longer sentence is split between clauses. */
const MAX_SEGMENT_TOKENS = 48;
const BULLET = /^[-*•◦▪‣·>–—]$/;
const ITEM_LETTER = /^[a-h]$/;

/** The indices of the tokens of bullets, of item letters, and of item numbers that count up from one. */
function findListMarkers(text: string, tokens: Token[]): Set<number> {
  const markers = new Set<number>();
  const numberIndices: number[] = [];
  let expectedNumber = 1;
  tokens.forEach(({ form, kind, start, end, startsParagraph, startsSentence }, index) => {
    if (form === '•' || (startsSentence && BULLET.test(form))) markers.add(index);
    const next = tokens[index + 1];
    if (!next || next.spaceBefore || !'.)'.includes(next.form) || index + 2 >= tokens.length) return;
    const number = kind === 'number' ? Number(text.slice(start, end)) : NaN;
    if (startsParagraph && (number < 100 || ITEM_LETTER.test(form))) markers.add(index).add(index + 1);
    if (number === expectedNumber) expectedNumber = numberIndices.push(index) + 1;
  });
  if (numberIndices.length > 1) for (const index of numberIndices) markers.add(index).add(index + 1);
  return markers;
}

/** Parts of about equal length. */
function splitLongSentence(tokens: Token[]): Token[][] {
  if (tokens.length <= MAX_SEGMENT_TOKENS) return [tokens];
  const targetLength = tokens.length / Math.ceil(tokens.length / MAX_SEGMENT_TOKENS);
  const parts = Map.groupBy(splitClauses(tokens), ({ from, to }) => Math.floor((from + to) / 2 / targetLength));
  return [...parts.values()].map((clauses) => tokens.slice(clauses[0].from, clauses.at(-1)!.to));
}

/** A line break before a lower-case word, after a long line with no final mark, is a hard wrap. */
function isWrappedLine(token: Token, sentence: Token[]): boolean {
  const last = sentence.at(-1);
  if (!last || !token.startsParagraph || token.letterCase !== 'lower' || /[.!?]/.test(last.form)) return false;
  return last.end - (sentence.findLast(({ startsParagraph }) => startsParagraph) ?? sentence[0]).start >= 60;
}

export function splitSegments(text: string): Segment[] {
  const tokens = tokenize(text);
  const markers = findListMarkers(text, tokens);
  const sentences: Token[][] = [[]];
  tokens.forEach((token, index) => {
    const isSeparator = markers.has(index) || token.form === ';';
    if (isSeparator || (token.startsSentence && !isWrappedLine(token, sentences.at(-1)!))) sentences.push([]);
    if (!isSeparator) sentences.at(-1)!.push(token);
  });
  return sentences
    .filter((sentence) => sentence.some(({ kind }) => kind !== 'mark'))
    .flatMap(splitLongSentence)
    .map((part) => {
      const [start, end] = [part[0].start, part.at(-1)!.end];
      return { start, end, text: text.slice(start, end), tokens: part, terms: listTerms(text, part) };
    });
}
