// Finds required words and phrases in any inflection.
import type { Finding } from '../scorer/measure.ts';
import { getRarity } from '../text/dictionary.ts';
import type { Candidate } from './passages.ts';
import { addNotes, countCandidates, formatNote } from './tally.ts';
import { isSimilarSpelling, listForms, listWords, type Word } from './words.ts';

const IRREGULAR_LEMMAS = new Map(
  `child:children person:people man:men woman:women foot:feet tooth:teeth mouse:mice goose:geese begin:began,begun
  break:broke,broken bring:brought build:built buy:bought choose:chose,chosen draw:drew,drawn drive:drove,driven eat:ate,eaten
  fall:fell,fallen feed:fed fight:fought flee:fled fly:flew,flown forbid:forbade,forbidden freeze:froze,frozen give:gave,given
  grow:grew,grown hold:held know:knew,known lead:led lose:lost make:made overcome:overcame overthrow:overthrew,overthrown
  rise:rose,risen run:ran seek:sought sell:sold shrink:shrank,shrunk sink:sank,sunk speak:spoke,spoken spend:spent
  steal:stole,stolen strike:struck strive:strove,striven take:took,taken teach:taught think:thought win:won write:wrote,written`
    .split(/\s+/)
    .map((entry) => entry.split(':'))
    .flatMap(([lemma, forms]) => forms.split(',').map((form) => [form, lemma] as const)),
);

/** Each suffix, with the endings of the lemmas that it may stand for. */
const INFLECTIONS: [RegExp, string[]][] = [
  [/(?<=..[^s])s$/, ['']],
  [/(?<=.(?:[sxzo]|ch|sh))es$/, ['']],
  [/(?<=..)i(?:es|ed|er|est)$/, ['y']],
  [/(?<=..)ves$/, ['f', 'fe']],
  [/(?<=[aeiouy].*.)(?:ed|ing)$/, ['e']],
  // "Rating" is not from "rat": one short syllable doubles its consonant.
  [/(?<=[aeiouy].*.)(?<!^[^aeiou]*[aeiou][^aeiouwxy])(?:ed|ing)$/, ['']],
  [/(?<=..([b-df-hj-np-tvz]))\1(?:ed|ing)$/, ['']],
  [/(?<=...)es$/, ['is']],
  [/(?<=....)i$/, ['us']],
  [/(?<=...)a$/, ['um', 'on']],
  [/(?<=...)ae$/, ['a']],
  [/(?<=...)ices$/, ['ex', 'ix']],
];
const DERIVATION =
  /(?<=.{5})(?:at(?:ions?|e[sd]?|ing)|ions?|ments?|ness|ity|(?:ic)?ally|ly|ic(?:al)?|al|is[mt]s?|iz(?:e[sd]?|ing)|en(?:ce|t)|an(?:ce|t)|ive|ing|e[sd]?|s|y)$/;
const MAX_WORD_LENGTH = 40;
const MIN_MISSPELT_LENGTH = 6;

interface Lexeme {
  form: string;
  lemmas: string[];
  root: string;
}

function createLexeme(word: string): Lexeme {
  const form = word
    .slice(0, MAX_WORD_LENGTH)
    .replace(/(?<=...)is(?=e|ing|ation)/, 'iz')
    .replace(/(?<=...)our/, 'or');
  const lemmas = INFLECTIONS.flatMap(([suffix, endings]) =>
    suffix.test(form) ? endings.map((ending) => form.replace(suffix, ending)) : [],
  );
  return {
    form: word,
    lemmas: [form, IRREGULAR_LEMMAS.get(form) ?? form, ...lemmas],
    root: form.replace(DERIVATION, ''),
  };
}

/** The probability that a teacher accepts `word` for `term`. */
function compareLexemes(term: Lexeme, word: Lexeme): number {
  if (term.lemmas.some((lemma) => word.lemmas.includes(lemma))) return 1;
  if (term.root === word.root) return 0.7;
  const isNear = term.form.length >= MIN_MISSPELT_LENGTH && isSimilarSpelling(term.form, word.form);
  return isNear && getRarity(word.form) === undefined ? 0.8 : 0;
}

function findTerm(
  term: string,
  text: string,
  words: Word[],
  getLexeme: (form: string) => Lexeme,
): Candidate | undefined {
  const forms = listForms(term);
  // Symbols carry the meaning of a term such as "C++" or "%".
  if (forms.length === 0 || /[+#%$=<>°]/.test(term)) {
    const match = new RegExp(RegExp.escape(term), 'iu').exec(text);
    return match ? { start: match.index, end: match.index + match[0].length, probability: 1 } : undefined;
  }
  // An acronym such as "WHO" is not the word that it spells.
  const isExcluded = ({ start, end, form }: Word): boolean =>
    /^\p{Lu}{2,4}$/u.test(term) && /^.\p{Ll}/u.test(text.slice(start, end)) && getRarity(form) !== undefined;
  const [lexemes, joined] = [forms.map(getLexeme), getLexeme(forms.join(''))];
  let best: Candidate | undefined;
  for (let index = 0; index < words.length && best?.probability !== 1; index++) {
    const compareAt = (lexeme: Lexeme, offset: number): number =>
      index + offset < words.length ? compareLexemes(lexeme, getLexeme(words[index + offset].form)) : 0;
    const isSplit =
      forms.length === 1 && words[index].form.length > 2 && words[index].form + words.at(index + 1)?.form === forms[0];
    const variants = [
      {
        length: forms.length,
        probability: lexemes.reduce((product, lexeme, offset) => product && product * compareAt(lexeme, offset), 1),
      },
      { length: 1, probability: forms.length > 1 ? Math.floor(compareAt(joined, 0)) : 0 },
      { length: 2, probability: isSplit ? 0.9 : 0 },
    ];
    for (const { length, probability } of variants) {
      if (probability <= (best?.probability ?? 0) || isExcluded(words[index])) continue;
      const [start, end] = [words[index].start, words[index + length - 1].end];
      if (term.includes('.') || !/[.!?;\n]/.test(text.slice(start, end))) best = { start, end, probability };
    }
  }
  return best;
}

export function countTerms(text: string, terms: string[]): Finding {
  const distinctTerms = [...new Map(terms.map((term) => [term.trim().toLowerCase(), term.trim()])).values()].filter(
    Boolean,
  );
  if (distinctTerms.length === 0)
    return { value: 0, confidence: 0, passages: [], note: 'This check lists no terms yet.' };
  const lexemes = new Map<string, Lexeme>();
  const getLexeme = (form: string): Lexeme => lexemes.get(form) ?? lexemes.set(form, createLexeme(form)).get(form)!;
  const words = listWords(text);
  const matches = distinctTerms.map((term) => findTerm(term, text, words, getLexeme));
  return addNotes(
    countCandidates(matches.filter((match) => match !== undefined)),
    formatNote(
      'Not used',
      distinctTerms.filter((_, index) => (matches[index]?.probability ?? 0) < 0.5),
    ),
  );
}
