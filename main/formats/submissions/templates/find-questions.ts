// Decides which of the lines that a class's documents share are questions, and whether they make a worksheet.
import { countWords } from '../../../domain/text/normalise.ts';
import { hasDominantEssay, MIN_DOMINANT_ESSAY_WORDS, MIN_SINGLE_ESSAY_WORDS } from '../question-columns.ts';
import { asksForAnswer, measureNumbering, parseNumbering } from '../question-wording.ts';
import { isInstruction, isSectionHeading } from './instructions.ts';
import { KeyCounts, type Line } from './lines.ts';
import { cleanAnswer } from './match-question.ts';
import { findQuestionHeads, type QuestionHead } from './question-heads.ts';

export interface TemplateQuestions {
  /** In the template's order, as most documents spell them. A title may repeat. */
  titles: string[];
  isWorksheet: boolean;
}

/** One document's copy of a question, with the text up to the next one. */
interface Occurrence {
  /** The head's key and the number of earlier heads with that key. */
  id: string;
  head: QuestionHead;
  line: Line;
  followingLines: Line[];
}

interface Candidate {
  title: string;
  isAsked: boolean;
  occurrences: Occurrence[];
  /** The word count of each answer that is not blank. */
  wordCounts: number[];
}

const ESSAY_PART =
  /\b(?:essay|introduction|(?:body|first|second|third|concluding) paragraph|paragraph \d|hook|thesis|title|works cited)\b/i;
const FOLLOW_UP = /\byour (?:answer|reasoning|work|thinking)s?\b|\b(?:complete|full) sentences?\b/i;
const SUB_QUESTION = /^\(?[a-h][.)] /i;
/** A shared line with fewer words may be the answer that most students gave. */
const MIN_TEMPLATE_WORDS = 6;
const MAX_QUESTION_LINE_WORDS = 25;

const computeMean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
const isNumbered = ({ title }: Candidate): boolean => measureNumbering(title) > 0;

function listOccurrences(lines: Line[], heads: (QuestionHead | undefined)[]): Occurrence[] {
  const occurrences: Occurrence[] = [];
  const repeatCounts = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    const [head, previous] = [heads[index], occurrences.at(-1)];
    // "Explain your answer." directly under a question is part of that question.
    const isFollowUp =
      head &&
      previous?.followingLines.length === 0 &&
      !previous.head.answer &&
      previous.head.isAsked &&
      FOLLOW_UP.test(head.title) &&
      !measureNumbering(head.title) &&
      !head.title.includes('?');
    if (isFollowUp) previous.head = { ...previous.head, answer: head.answer };
    else if (!head) previous?.followingLines.push(line);
    else {
      const repeatCount = repeatCounts.get(head.key) ?? 0;
      repeatCounts.set(head.key, repeatCount + 1);
      occurrences.push({ id: `${head.key} ${repeatCount}`, head, line, followingLines: [] });
    }
  }
  return occurrences;
}

/** The ids in the order of the fullest document. One that it lacks follows its predecessor in another document. */
function mergeOrders(sequences: string[][]): string[] {
  const successors = new Map<string, string | undefined>([['', undefined]]);
  for (const sequence of sequences.toSorted((a, b) => b.length - a.length)) {
    for (const [index, id] of sequence.entries()) {
      if (successors.has(id)) continue;
      const predecessor = sequence[index - 1] ?? '';
      successors.set(id, successors.get(predecessor)).set(predecessor, id);
    }
  }
  const order: string[] = [];
  for (let id = successors.get(''); id !== undefined; id = successors.get(id)) order.push(id);
  return order;
}

function createCandidate(occurrences: Occurrence[], counts: KeyCounts): Candidate {
  const [[{ head }]] = [...Map.groupBy(occurrences, ({ head: { title } }) => title).values()].sort(
    (a, b) => b.length - a.length,
  );
  const isNumberedQuestion = head.isAsked && (measureNumbering(head.title) > 0 || head.title.endsWith('?'));
  const wordCounts = occurrences.map(({ head: { answer }, line, followingLines }) => {
    // Under a table's header or an instruction, shared text is the template's.
    const mayBeAnswer = ({ key, text, isProminent }: Line): boolean =>
      !counts.isShared(key) ||
      (!isProminent &&
        !isInstruction(text) &&
        (isNumberedQuestion || (line.rowLabel !== 'first' && countWords(text) < MIN_TEMPLATE_WORDS)));
    return countWords([answer, ...followingLines.filter(mayBeAnswer).map(({ text }) => cleanAnswer(text))].join(' '));
  });
  return { title: head.title, isAsked: head.isAsked, occurrences, wordCounts: wordCounts.filter(Boolean) };
}

function selectQuestions(candidates: Candidate[]): Candidate[] {
  const maxCount = candidates.reduce((max, { occurrences }) => Math.max(max, occurrences.length), 0);
  const isAnswered = ({ isAsked, occurrences, wordCounts }: Candidate): boolean =>
    isAsked
      ? wordCounts.length > 0
      : wordCounts.length * 2 >= occurrences.length && occurrences.length >= maxCount * 0.7;
  const answered = candidates.filter(isAnswered);
  const firstIndex = candidates.indexOf(answered[0]);
  const usesNumbers = answered.filter(isNumbered).length * 2 > answered.length;
  const firstNumberedIndex = candidates.findIndex(isNumbered);
  return candidates.filter((candidate, index) => {
    const { title, isAsked } = candidate;
    // Before the first numbered question, the text after an instruction is the student's name.
    if (usesNumbers && index < firstNumberedIndex) return false;
    if (isAnswered(candidate))
      return (
        isNumbered(candidate) ||
        title.includes('?') ||
        index > firstIndex ||
        !isInstruction(title) ||
        answered.length === 1
      );
    // A question that everyone skipped is still one, unless it only introduces its parts.
    const next = candidates.at(index + 1);
    const hasParts =
      next && !SUB_QUESTION.test(title) && (SUB_QUESTION.test(next.title) || (usesNumbers && !isNumbered(next)));
    return isAsked && !hasParts && (usesNumbers ? isNumbered(candidate) : index > firstIndex && title.endsWith('?'));
  });
}

function makesWorksheet(questions: Candidate[], counts: KeyCounts): boolean {
  const means = questions.map(({ wordCounts }) => computeMean(wordCounts)).sort((a, b) => b - a);
  if (questions.length === 1) {
    const [{ title, occurrences }] = questions;
    const isTitle = occurrences.some(({ line }) => line.isProminent) || ESSAY_PART.test(title);
    return (
      counts.documentCount > 2 && title.includes('?') && !isTitle && means[0] > 0 && means[0] < MIN_SINGLE_ESSAY_WORDS
    );
  }
  if (hasDominantEssay(means)) return false;
  // In copied essays, a rhetorical question opens a long paragraph.
  const isOwnParagraph = ({ head, line }: Occurrence): boolean =>
    countWords(line.text) <= MAX_QUESTION_LINE_WORDS ||
    (!head.answer && asksForAnswer(head.title.split(/(?<=[.?!]) /).at(-1)!)) ||
    (counts.documentCount > 2 && !counts.isShared(line.key));
  const isSetApart = (candidate: Candidate): boolean =>
    isNumbered(candidate) || candidate.occurrences.filter(isOwnParagraph).length * 2 > candidate.occurrences.length;
  const essayPartCount = questions.filter(({ title }) => ESSAY_PART.test(title) && !title.includes('?')).length;
  const answeredCount = questions.filter((question) => question.wordCounts.length > 0 && isSetApart(question)).length;
  return answeredCount >= 2 && essayPartCount * 2 < questions.length && computeMean(means) < MIN_DOMINANT_ESSAY_WORDS;
}

/** "Question 1" and so on, if the documents consist of a heading and numbered answers without their questions. */
function findNumberedTitles(documents: Line[][]): string[] {
  const counts = new KeyCounts(
    documents.map((lines) => {
      const firstIndex = lines.findIndex(({ text }) => parseNumbering(text) !== undefined);
      const numbers = lines.flatMap(({ text }) =>
        isInstruction(text) || isSectionHeading(text) ? [] : (parseNumbering(text) ?? []),
      );
      const wordCounts = lines.map(({ text }) => countWords(text));
      const hasOnlyAnswers =
        wordCounts.slice(0, firstIndex).every((count) => count <= MAX_QUESTION_LINE_WORDS) &&
        computeMean(wordCounts) * lines.length < numbers.length * MIN_SINGLE_ESSAY_WORDS;
      return hasOnlyAnswers ? numbers : [];
    }),
  );
  const titles: string[] = [];
  while (counts.isShared(String(titles.length + 1))) titles.push(`Question ${titles.length + 1}`);
  return titles;
}

/** `counts` are those of the keys of whole lines in `documents`. */
export function findTemplateQuestions(documents: Line[][], counts: KeyCounts): TemplateQuestions {
  const heads = findQuestionHeads(documents);
  const sequences = documents.map((lines, index) => listOccurrences(lines, heads[index]));
  const byId = Map.groupBy(sequences.flat(), ({ id }) => id);
  const candidates = mergeOrders(sequences.map((sequence) => sequence.map(({ id }) => id)))
    .map((id) => byId.get(id)!)
    .filter((occurrences) => occurrences.length >= counts.minSharedCount)
    .map((occurrences) => createCandidate(occurrences, counts));
  const questions = selectQuestions(candidates);
  const numberedTitles = questions.some(({ isAsked }) => isAsked) ? [] : findNumberedTitles(documents);
  if (numberedTitles.length > Math.max(questions.length, 1)) return { titles: numberedTitles, isWorksheet: true };
  return { titles: questions.map(({ title }) => title), isWorksheet: makesWorksheet(questions, counts) };
}
