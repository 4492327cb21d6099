import { getRarity } from './dictionary.ts';
import { parseWordSet } from './function-words.ts';

/** Abbreviations whose full stop does not end a sentence, and after which a name follows. */
export const TITLES = parseWordSet('mr mrs ms dr prof st');

/** Names that the dictionary also lists as words, and that rarely open a sentence as words. */
const NAMES_IN_DICTIONARY =
  parseWordSet(`amber autumn bill billy bob bobby brooke carol chuck cliff crystal daisy dale dawn dean earl
  frank gene ginger glen grace harry hazel heather holly hunter iris ivy jack jade jasmine jay jean jenny jimmy joey
  john johnny josh ken lance lee lily maria marina mark martin mason matt max mike molly nick olive pat patty pearl
  peter ray rick rob robin rose ruby sally sandy smith sue terry timothy toby tom victor violet wade willow`);

/** Common words that are names only when capitalised inside a sentence. */
const AMBIGUOUS_NAMES = parseWordSet(
  'art brown chase drew faith grant green guy hope joy king may miles summer white will',
);

/** Contractions typed without their apostrophe, which would otherwise pass as names. */
const BARE_CONTRACTIONS =
  parseWordSet(`im ive dont doesnt didnt isnt arent wasnt werent couldnt wouldnt shouldnt havent hasnt
  thats theres theyre youre youll whats heres hes shes alot`);

/** Whether `surface` is a proper name, judged by its capital letter, its `context` and the dictionary. */
export function isName(surface: string, context: 'sentence-start' | 'after-name' | 'inside'): boolean {
  if (!/^\p{Lu}.*\p{Ll}/u.test(surface)) return false;
  const word = surface.toLowerCase();
  if (/^i'/.test(word) || TITLES.has(word) || BARE_CONTRACTIONS.has(word)) return false;
  if (context === 'after-name' || NAMES_IN_DICTIONARY.has(word)) return true;
  const level = getRarity(word);
  if (level === undefined) return true;
  return context === 'inside' && (level > 0 || AMBIGUOUS_NAMES.has(word));
}
