// Whether a comment that was written for one student may be offered to another.
import type { Passage } from '../checks/passages.ts';
import { isSimilarSpelling, listForms } from '../checks/words.ts';
import { FUNCTION_WORDS, parseWordSet } from '../text/function-words.ts';
import { isGenericStem } from '../text/generic-words.ts';
import { getStem } from '../text/stems.ts';
import { tokenize } from '../text/tokens.ts';

/** Words about writing, which say nothing about one student's essay. */
const FEEDBACK_STEMS = new Set(
  Array.from(
    parseWordSet(`add analyse analyze apostrophe attention avoid awkward bibliography break capital capitalise casual
    check citation cite clause comma comment confusing connect contraction copy correct counterargument counterclaim
    credit cut delete develop divide draw effective elaborate embed engaging error excellent expand few fix flow focus
    formal format fragment full grab grammar hook include informal instead integrate introduce introduction job join
    language letter line link list love mark missing mla apa name new nice opener opening page paper paraphrase period
    phrase please precise prompt pull punctuation quotation quote rebuttal reference repeat rephrase restate revise
    reword run sentence separate short shorter signal source spell spelling splice split stance start statistic stop
    stronger study tense thesis three tie tone transition two unclear unpack use vague verb weak wordy work write`),
    getStem,
  ),
);

/** Remarks on one student's history, circumstances or conduct, or on another comment. */
const PERSONAL_REMARK =
  /\[erased\]|@|\b(?:see me|(?:talk|speak|come) (?:to|with|see) me|let'?s (?:talk|meet|chat)|we (?:discussed|talked|spoke|agreed)|(?:last|previous|first) (?:time|essay|draft|paper|week|term)|again|still|as usual|improve(?:d|ment)|progress|proud|sorry|your (?:mom|mum|mother|dad|father|parents?|family|tutor|sister|brother|friend|partner)|iep|504|accommodations?|dyslex\w+|adhd|esl|ell|absent|late|extension|counsell?or|plagiari\w+|cheat\w*|chatgpt|ai|classmate|points? off|ditto|same (?:here|as)|(?:see|as) (?:above|below|before))\b/i;
const QUOTED = /["“]([^"“”]{1,300})["”]|(?<![\p{L}\p{N}])['‘](\S.{0,200}?)['’](?![\p{L}\p{N}])/gu;
/** A run of this many words from the first essay is that student's wording, even without quotation marks. */
const COPIED_RUN_WORDS = 4;
const OWNER_WORDS = parseWordSet('your about on of');

const isSpecific = (form: string): boolean =>
  form.length > 2 && !FUNCTION_WORDS.has(form) && !isGenericStem(getStem(form)) && !FEEDBACK_STEMS.has(getStem(form));

const joinForms = (text: string): string => ` ${listForms(text).join(' ')} `;

export const listQuotedPhrases = (body: string): string[] =>
  Array.from(body.matchAll(QUOTED), ([, double, single]) => double ?? single);

/** Removes `name` if it only addresses the student, as in "Great hook, Ada!" and "Ada, cite this." */
function removeAddress(body: string, { start, end }: Passage): string | undefined {
  const [before, after] = [body.slice(0, start), body.slice(end)];
  if (before === '' && /^ ?[,:–—-] /.test(after))
    return after.replace(/^ ?[,:–—-] +(.?)/u, (_, first: string) => first.toUpperCase());
  return /, $/.test(before) && /^(?:[.!?,]|$)/.test(after) ? before.slice(0, -2) + after : undefined;
}

/** `body` without the name that it addresses. Undefined if it names a student otherwise, or is personal. */
export function generaliseComment(body: string, findNames: (text: string) => Passage[]): string | undefined {
  const text = body.trim();
  if (PERSONAL_REMARK.test(text.replaceAll('’', "'"))) return undefined;
  const names = findNames(text);
  const general = names.length > 0 ? removeAddress(text, { start: names[0].start, end: names.at(-1)!.end }) : text;
  const isOneName = names.every(({ start }, index) => index === 0 || start - names[index - 1].end === 1);
  return general && isOneName && /[\p{L}\p{So}]/u.test(general) ? general : undefined;
}

/** An essay's words, prepared for lookups. */
export interface EssayWords {
  /** The forms, each between spaces. */
  joinedForms: string;
  stems: Set<string>;
}

export function indexWords(text: string): EssayWords {
  const joinedForms = joinForms(text);
  return { joinedForms, stems: new Set(joinedForms.split(' ').map(getStem)) };
}

export interface CommentContext {
  passage: string;
  essay: EssayWords;
}

/** Whether everything that `body` takes from the essay that it was written on is also in the `target` passage. */
export function isTransferable(body: string, origin: CommentContext, target: CommentContext): boolean {
  const { joinedForms: originText, stems: originStems } = origin.essay;
  const { joinedForms: targetText, stems: targetStems } = indexWords(target.passage);
  const isForeign = (phrase: string): boolean => originText.includes(phrase) && !targetText.includes(phrase);
  const forms = listForms(body);
  const runs = forms.slice(COPIED_RUN_WORDS - 1).map((_, index) => forms.slice(index, index + COPIED_RUN_WORDS));
  if (listQuotedPhrases(body).map(joinForms).some(isForeign)) return false;
  if (runs.some((run) => isForeign(` ${run.join(' ')} `))) return false;

  const [originForms, targetForms] = [listForms(origin.passage), listForms(target.passage)];
  const hasForeignWord = forms.some((form, index) => {
    if (/\d/.test(form)) return !targetForms.includes(form) && (form.length > 1 || originForms.includes(form));
    if (!isSpecific(form) || targetStems.has(getStem(form))) return false;
    if (targetForms.some((other) => isSimilarSpelling(form, other))) return false;
    return (
      originStems.has(getStem(form)) ||
      OWNER_WORDS.has(forms[index - 1]) ||
      originForms.some((other) => isSimilarSpelling(form, other))
    );
  });
  if (hasForeignWord) return false;

  // A name that is on no class list may be a nickname, a relative's, or an erased student's.
  const knownText = target.essay.joinedForms;
  return tokenize(body).every(({ kind, start, end, letterCase }) => {
    const isAddress = letterCase === 'title' && (body[end] === ',' || body.slice(start - 2, start) === ', ');
    const nameForms = kind === 'name' || isAddress ? listForms(body.slice(start, end)) : [];
    return nameForms.every(
      (form) =>
        (kind === 'name' ? FEEDBACK_STEMS.has(getStem(form)) : !isSpecific(form)) ||
        (kind === 'name' &&
          (knownText.includes(` ${form} `) || targetForms.some((other) => isSimilarSpelling(form, other)))),
    );
  });
}
