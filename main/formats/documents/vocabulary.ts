import { getRarity } from '../../../models/text/dictionary.ts';

/** Higher rarity levels contain many words that are more common as names. */
const MAX_COMMON_RARITY = 2;

export const isWord = (word: string): boolean => getRarity(word.toLowerCase()) !== undefined;
export const isCommonWord = (word: string): boolean => (getRarity(word.toLowerCase()) ?? Infinity) <= MAX_COMMON_RARITY;
