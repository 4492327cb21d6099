// How often each common stem occurs in student writing on many topics.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED_WEIGHTS } from '../reader/manifest.ts';

export const WORD_FREQUENCIES_FILE = join(SHIPPED_WEIGHTS, 'word-shares.json');
export const MILLION = 1e6;

let frequencies: Map<string, number> | undefined;

/** Occurrences per million words, by stem. A function word is its own stem, and rare stems are absent. */
export function getBackgroundFrequencies(): Map<string, number> {
  return (frequencies ??= new Map(JSON.parse(readFileSync(WORD_FREQUENCIES_FILE, 'utf8')) as [string, number][]));
}
