import type { Grade } from '../../main/domain/grades/grade.ts';
import { WORD_NAMES } from './word-names.ts';

type HiddenAuthor = Pick<Grade, 'student' | 'studentId' | 'file'>;
type AnonymousGrade = Grade & { hiddenAuthor?: HiddenAuthor };

export const MASK_CHARACTER = '•';

/** Knuth's multiplicative hash. Ids follow alphabetical import order, so sorting by id would reveal the authors. */
export const hashId = (id: number): number => Math.imul(id, 2654435761) >>> 0;

/** Replaces everything that identifies each grade's author with a numbered pseudonym. */
export function anonymiseGrades(grades: Grade[]): AnonymousGrade[] {
  const shuffledIds = grades.map(({ id }) => id).sort((a, b) => hashId(a) - hashId(b));
  const labels = new Map(shuffledIds.map((id, index) => [id, `Writer ${index + 1}`]));
  return grades.map((grade) => {
    const { id, student, studentId, file } = grade;
    const label = labels.get(id)!;
    return {
      ...grade,
      label,
      file: label,
      student: label,
      studentId: null,
      hiddenAuthor: { student, studentId, file },
    };
  });
}

interface Word {
  text: string;
  /** Lower case, without accents. */
  key: string;
  start: number;
  end: number;
}

const WORD_PATTERN = /\p{L}[\p{L}\p{M}]*/gu;
const CJK_WORD = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+$/u;
const SENTENCE_START = /(?:^|[.!?:\n“‘]|\s["'])[\s"“”‘’'()]*$/;
const INTRODUCTION =
  /(?:\b(?:name is|name['’]s|name:|call me|calls me|called me|sincerely,?|signed,?)|\b(?:mr|mrs|ms|miss)\.?)\s+$/i;
const MONTH = /^(?:march|april|may|june|august)$/;
/** The number of characters on each side of a word that are read as its context. */
const CONTEXT_LENGTH = 40;
/** A shorter id would match dates and quantities. */
const MIN_ID_LENGTH = 5;

const splitWords = (text: string): Word[] =>
  Array.from(text.matchAll(WORD_PATTERN), ({ 0: word, index }) => ({
    text: word,
    key: word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase(),
    start: index,
    end: index + word.length,
  }));

const isCapitalised = ({ text }: Word): boolean => /^\p{Lu}/u.test(text);

/** Whether `run`, consecutive parts of the name that are all ordinary words, is used as a name in `text`. */
function isUsedAsName(text: string, run: Word[], givenName: string): boolean {
  const [first, last] = [run[0], run[run.length - 1]];
  const before = text.slice(Math.max(0, first.start - CONTEXT_LENGTH), first.start);
  const after = text.slice(last.end, last.end + CONTEXT_LENGTH);
  const endsLine = /^[ .]*(?:\n|$)/.test(after);
  if (INTRODUCTION.test(before) || (endsLine && /(?:^|\n|\bby:?|[-–—~]) *$/i.test(before))) return true;
  if (run.slice(1).some(isCapitalised)) return true;
  // "Will young people cook?" and "the young will" are clauses. "will young thinks" is not.
  if (run.length > 1) return first.key === givenName && (!isCapitalised(first) || !/^ \p{Ll}/u.test(after));
  if (!isCapitalised(first)) return /\bI, $/i.test(before) && after.startsWith(',');
  if (/^['’]s\b/.test(after)) return true;
  const isDate =
    MONTH.test(first.key) && (/\b(?:in|of|on|last|next|until|since) $/i.test(before) || /^ \d/.test(after));
  const isInTitle = /^ (?!I\b)\p{Lu}\p{L}/u.test(after);
  return !SENTENCE_START.test(before) && !isDate && !isInTitle;
}

/** The runs of consecutive words of `text` that are parts of the name `parts`, or its concatenation. */
function findNameRuns(text: string, parts: string[]): Word[][] {
  const joinedPairs = parts.flatMap((a) => parts.flatMap((b) => (a === b ? [] : [a + b, a[0] + b])));
  const keys = new Set([...parts, parts.join(''), ...joinedPairs.filter((key) => key.length > 6)]);
  const runs: Word[][] = [];
  let previous: Word | undefined;
  for (const word of splitWords(text)) {
    const continuesRun =
      previous !== undefined && /^(?:[ _'’.-]|, |\. (?<=\b\p{Lu}\. ))$/u.test(text.slice(previous.end, word.start));
    const isInitial = continuesRun && word.text.length === 1 && text[word.end] === '.' && isCapitalised(word);
    if (continuesRun && (keys.has(word.key) || isInitial)) runs[runs.length - 1].push(word);
    else if (keys.has(word.key)) runs.push([word]);
    previous = keys.has(word.key) || isInitial ? word : undefined;
  }
  return runs;
}

/**
 * Masks the name `student` in `text`, in any letter case. A part of it that is an ordinary word, such as "Will", is
 * masked only where it is used as a name. The length is preserved, so offsets remain valid.
 */
export function redactName(text: string, student: string | null): string {
  const nameWords = splitWords(student ?? '');
  const characters = text.split('');
  const isOrdinary = ({ key }: Word): boolean => key.length === 1 || WORD_NAMES.has(key);
  for (const run of findNameRuns(
    text,
    nameWords.map(({ key }) => key),
  )) {
    if (run.every(({ key }) => key.length === 1)) continue;
    if (run.every(isOrdinary) && !isUsedAsName(text, run, nameWords[0].key)) continue;
    for (const { start, end } of run) characters.fill(MASK_CHARACTER, start, end);
  }
  // These scripts have no spaces between words.
  const unspacedNames = nameWords.map((word) => word.text).filter((word) => CJK_WORD.test(word));
  return unspacedNames.reduce((masked, name) => masked.replaceAll(name, toMask), characters.join(''));
}

const toMask = (text: string): string => MASK_CHARACTER.repeat(text.length);

/** Masks the name and id of the author of `grade` in `text`, if `grade` has been anonymised. */
export function maskAuthor(text: string, grade: AnonymousGrade | undefined): string {
  const { student = null, studentId = null, file = '' } = grade?.hiddenAuthor ?? {};
  const withoutId = studentId && studentId.length >= MIN_ID_LENGTH ? text.replaceAll(studentId, toMask) : text;
  if (student) return redactName(withoutId, student);
  // An essay without an author goes by its file name, which may be the author's. It may be a title, so no single word is masked.
  const fileName = /^\p{Lu}\p{L}+(?:[ _]\p{Lu}\p{L}+){1,2}(?=\.\w+$| ?[-(])/u.exec(file)?.[0];
  return fileName ? withoutId.replace(new RegExp(fileName.replaceAll('_', ' '), 'giu'), toMask) : withoutId;
}

/** The ids of the essays in `matches` that contain `phrase` outside their author's masked name. */
export function selectVisibleMatches(
  matches: { essayId: number; paragraphs: string[] }[],
  grades: Grade[],
  phrase: string,
): number[] {
  const gradesById = new Map(grades.map((grade) => [grade.id, grade]));
  const normalise = (text: string): string => text.normalize().toLowerCase().replaceAll('’', "'");
  const query = normalise(phrase.trim());
  return matches
    .filter(({ essayId, paragraphs }) =>
      paragraphs.some((paragraph) => normalise(maskAuthor(paragraph, gradesById.get(essayId))).includes(query)),
    )
    .map(({ essayId }) => essayId);
}
