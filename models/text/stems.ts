import { FUNCTION_WORDS } from './function-words.ts';
import type { Token } from './tokens.ts';

export const isTopicWord = ({ kind, form }: Token): boolean =>
  kind === 'word' && form !== "'s" && !FUNCTION_WORDS.has(form);

/** Strips common suffixes and truncates, which merges most inflections and tolerates a misspelled ending. */
export const getStem = (form: string): string => form.replace(/(?:ing|ed|e?s|e)$/, '').slice(0, 6);
