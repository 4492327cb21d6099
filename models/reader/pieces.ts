// Splits normalised token forms into the encoder's word pieces.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { NAME, NUMBER } from '../text/tokens.ts';

export const TOKENIZER_FILE = 'tokenizer.json';

/** A clause has at most 32 tokens, so this keeps every window within the encoder's positions. */
const MAX_PIECES_PER_TOKEN = 8;
const PLACEHOLDER_WORDS = new Map([
  [NAME, 'jordan'],
  [NUMBER, '12'],
]);
const MAX_CACHED_FORMS = 50_000;

export interface PieceTokenizer {
  /** The pieces that open and close a window. */
  startId: number;
  endId: number;
  /** Returns at least one piece. */
  getPieceIds(form: string): number[];
}

export function openPieceTokenizer(directory: string): PieceTokenizer {
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(directory, TOKENIZER_FILE), 'utf8')) as object, {});
  const [startId, unknownId, endId] = tokenizer.encode('[UNK]').ids;
  const cache = new Map<string, number[]>();

  function getPieceIds(form: string): number[] {
    let ids = cache.get(form);
    if (!ids) {
      if (cache.size > MAX_CACHED_FORMS) cache.clear();
      const word = PLACEHOLDER_WORDS.get(form) ?? form;
      ids = tokenizer.encode(word, { add_special_tokens: false }).ids.slice(0, MAX_PIECES_PER_TOKEN);
      if (ids.length === 0) ids = [unknownId];
      cache.set(form, ids);
    }
    return ids;
  }

  return { startId, endId, getPieceIds };
}
