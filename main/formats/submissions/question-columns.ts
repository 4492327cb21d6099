// Decides which columns of a sheet are a worksheet's questions.
import { sum } from '../../../models/math/statistics.ts';
import { findQuestionIndex, MAX_QUESTIONS } from '../../domain/assignments/answers.ts';
import { formatTitles } from '../../domain/text/lists.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { findColumnsByTitle } from '../../domain/text/titles.ts';
import { isLink } from '../documents/paragraphs.ts';
import { FileError } from '../file-error.ts';
import type { SheetColumns } from '../sheets/columns.ts';
import { parseNumber, type Sheet } from '../sheets/sheet.ts';
import { asksForAnswer, isAdministrative, isAnswerLabel, measureNumbering } from './question-wording.ts';

export interface QuestionColumn {
  index: number;
  question: string;
}

interface AnswerColumn {
  index: number;
  title: string;
  /** See `computeWeightedMean`. */
  meanWordCount: number;
  hasQuestionTitle: boolean;
  isProse: boolean;
}

/** The mean word count from which a sheet's only answer column holds essays. */
export const MIN_SINGLE_ESSAY_WORDS = 50;
/** The mean word count from which a column holds essays although other columns have answers. */
export const MIN_DOMINANT_ESSAY_WORDS = 150;
const MIN_SENTENCE_WORDS = 6;
const ROSTER_TITLE =
  /\b(?:address|phone|parents?|guardians?|contact|advis[eo]r|counsell?or|accommodations?|medical|allerg\w+|status)\b/i;
/** Two lower-case words in a row, which a name or a place lacks. */
const PROSE = /(?:^| )\p{Ll}+ \p{Ll}/u;
const ESSAY_TITLE =
  /\b(?:essays?|drafts?|composition)\b|^(?:(?:first|final|revised|original) )?(?:version|revision|text)\b/i;
const YES_OR_NO = /^(?:y|n|yes|no|x|[✓✔])$/i;
const MARK_TITLE = /\b(?:score|mark|grade|points|pts)s?\W*$|\/ ?\d+\)?$|\(\d+ ?[-–] ?\d+\)$/i;

/** Whether the first of the answers' mean word counts, which are descending, is an essay beside minor answers. */
export const hasDominantEssay = ([longest, ...others]: number[]): boolean =>
  longest >= MIN_DOMINANT_ESSAY_WORDS && longest > sum(others) * 3;

/** Each cell counts by its words, so that a few stubs do not make a column of essays look like short answers. */
function computeWeightedMean(wordCounts: number[]): number {
  const total = sum(wordCounts);
  return sum(wordCounts.map((count) => (count * count) / (total || 1)));
}

/** The columns that look like students' answers. `reportedIndexes` are those that a quiz report's format identifies. */
export function listAnswerColumns(
  { header, rows }: Sheet,
  columns: SheetColumns,
  criterionNames: string[],
  reportedIndexes?: number[],
): AnswerColumn[] {
  const isForm = columns.findIndex('time') >= 0;
  const lastAskedIndex = header.findLastIndex((title) => asksForAnswer(title) && !isAdministrative(title));
  const criterionIndexes = new Set(findColumnsByTitle(header, criterionNames).flat());
  const candidates = header.flatMap((title, index) => {
    const values = rows.map(({ cells }) => cells[index] ?? '').filter((cell) => /[^\s–—-]/.test(cell));
    const meanWordCount = computeWeightedMean(values.map(countWords));
    const isAsked = asksForAnswer(title) || countWords(title) >= MIN_SENTENCE_WORDS;
    const hasQuestionTitle = isAsked || isAnswerLabel(title) || measureNumbering(title) > 0;
    const isProse =
      !ROSTER_TITLE.test(title) && values.filter((cell) => PROSE.test(cell)).length * 2 >= Math.max(values.length, 1);
    const column = { index, title, meanWordCount, hasQuestionTitle, isProse, isTentative: false };
    if (isAdministrative(title) || (values.length > 0 && values.every(isLink))) return [];
    if (reportedIndexes) return reportedIndexes.includes(index) ? [column] : [];
    const role = columns.roles[index];
    // "Average speed" and "Total mass" are titled like a sheet's totals.
    const isText = values.some((cell) => /\p{L}/u.test(cell));
    if (role && role !== 'essay' && !(role === 'total' && isForm && isText)) return [];
    // A roster's "Has a laptop?" is not a question for the student.
    if (!isForm && values.every((cell) => YES_OR_NO.test(cell)))
      return hasQuestionTitle ? [{ ...column, isTentative: true }] : [];
    if (values.length === 0) return isAsked || isAnswerLabel(title) ? [{ ...column, isTentative: true }] : [];
    if (values.filter((cell) => parseNumber(cell) !== undefined).length * 3 >= values.length * 2) {
      if (criterionIndexes.has(index) || (MARK_TITLE.test(title) && !asksForAnswer(title))) return [];
      if (asksForAnswer(title)) return [column];
      // A teacher adds marks after a form's last question, under a short title.
      const isFormQuestion = isForm && (index < lastAskedIndex || countWords(title) > 3 || /\(\D+\)$/.test(title));
      if (isForm && hasQuestionTitle) return [column];
      return isAnswerLabel(title) || isFormQuestion ? [{ ...column, isTentative: true }] : [];
    }
    // A prompt or a source that every row repeats is not the students' work.
    if (!hasQuestionTitle && values.length > 1 && new Set(values).size === 1) return [];
    if (hasQuestionTitle || role === 'essay' || isProse) return [column];
    return isForm ? [{ ...column, isTentative: true }] : [];
  });
  // Numbers under "Q1" and "Q2" alone are a sheet of marks.
  return candidates.some(({ isTentative }) => !isTentative) ? candidates : [];
}

/** The indexes of `answerColumns` if they make a worksheet, and none if the sheet holds essays or only students. */
export function proposeQuestionIndexes(answerColumns: AnswerColumn[], columns: SheetColumns): number[] {
  const [longest, ...others] = answerColumns.toSorted((a, b) => b.meanWordCount - a.meanWordCount);
  if (!longest) return [];
  const hasEssayTitle = ({ index, title }: AnswerColumn): boolean =>
    ESSAY_TITLE.test(title) || (columns.roles[index] === 'essay' && !isAnswerLabel(title));
  if (hasEssayTitle(longest)) return [];
  // Long texts under "Before" and "After" are versions of an essay.
  const isAsked = columns.findIndex('time') >= 0 || answerColumns.some(({ hasQuestionTitle }) => hasQuestionTitle);
  if (!isAsked && longest.meanWordCount >= MIN_SINGLE_ESSAY_WORDS) return [];
  if (hasDominantEssay([longest, ...others].map(({ meanWordCount }) => meanWordCount))) return [];
  const majorColumns = others.filter(
    (column) => column.hasQuestionTitle || (column.isProse && column.meanWordCount * 10 >= longest.meanWordCount),
  );
  const isShortAnswer = longest.hasQuestionTitle && longest.meanWordCount < MIN_SINGLE_ESSAY_WORDS;
  return majorColumns.length > 0 || isShortAnswer ? answerColumns.map(({ index }) => index) : [];
}

/** Numbers each repeat of a title: "Why?", "Why? (2)". */
export function disambiguateTitles(titles: string[]): string[] {
  const usedKeys = new Set<string>();
  const nextNumbers = new Map<string, number>();
  return titles.map((title) => {
    let candidate = title;
    let number = nextNumbers.get(title.toLowerCase()) ?? 2;
    while (title && usedKeys.has(candidate.toLowerCase())) candidate = `${title} (${number++})`;
    nextNumbers.set(title.toLowerCase(), number);
    usedKeys.add(candidate.toLowerCase());
    return candidate;
  });
}

export function checkQuestionCount(count: number): void {
  if (count <= MAX_QUESTIONS) return;
  throw new FileError(
    'too-large',
    `This has ${count} questions, and a worksheet can have at most ${MAX_QUESTIONS}. Split it into several assignments.`,
  );
}

export const formatOmission = (titles: string[]): string =>
  `Left out, because the assignment has no such question: the answers under ${formatTitles(titles)}.`;

/**
 * The column of each of `questions`, with index -1 if there is none. `titles` are the columns' distinct titles, and
 * `rawTitles` those in the file, which a rubric may name instead: "Response 1" in Moodle.
 */
export function matchQuestionColumns(questions: string[], titles: string[], rawTitles: string[]): QuestionColumn[] {
  const usedIndexes = new Set<number>();
  return questions.map((question) => {
    const titleIndex = findQuestionIndex(titles, question);
    const rawIndex = titleIndex >= 0 ? titleIndex : findQuestionIndex(rawTitles, question);
    const index = usedIndexes.has(rawIndex) ? -1 : rawIndex;
    usedIndexes.add(index);
    return { index, question: index >= 0 && titleIndex >= 0 ? titles[index] : question };
  });
}
