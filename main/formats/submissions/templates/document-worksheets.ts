// Reads the answers in documents that were made from one worksheet.
import { composeWorksheet } from '../../../domain/assignments/answers.ts';
import type { ExcludedPart } from '../../../domain/submissions/extraction.ts';
import { formatTitles } from '../../../domain/text/lists.ts';
import { countWords } from '../../../domain/text/normalise.ts';
import { joinParagraphs, type ParsedDocument } from '../../documents/paragraphs.ts';
import { findBody, type EssayBody } from '../essay-body.ts';
import { findMarginName, readOpening } from '../heading.ts';
import { isMetadataLine } from '../metadata-lines.ts';
import { formatOmission } from '../question-columns.ts';
import { isAdministrative } from '../question-wording.ts';
import type { SubmissionBody } from '../submission.ts';
import { isInstruction, isSectionHeading } from './instructions.ts';
import { KeyCounts, toParagraphs, type Line } from './lines.ts';
import { cleanAnswer, tokenise } from './match-question.ts';
import { splitAnswers, type Section, type SplitDocument } from './split-answers.ts';

export interface TemplateQuestion {
  /** As the documents have it. */
  wording: string;
  /** The title in the worksheet. Undefined if the answers are not scored. */
  title?: string;
}

export interface WorksheetTemplate {
  questions: TemplateQuestion[];
  /** The documents were too few to show all their questions. */
  mayHaveOtherQuestions: boolean;
  counts: KeyCounts;
  /** The keys of the template lines of earlier imports. */
  storedKeys: Set<string>;
}

export interface DocumentWorksheet {
  body: SubmissionBody;
  /** What the teacher should check. */
  warnings: string[];
}

/** A shared line with fewer words may be a common answer, such as "Yes". */
const MIN_CONTEXT_WORDS = 6;
const MIN_CONTENT_WORD_LENGTH = 4;

/** A predicate for the template's lines under a question: hints, passages, options and headings. */
function createTemplateTest(
  documents: SplitDocument[],
  { counts, storedKeys }: WorksheetTemplate,
): (line: Line) => boolean {
  const hasContextShape = (text: string): boolean =>
    countWords(text) >= MIN_CONTEXT_WORDS || /^\(?[a-h][.)] |[:!]$/i.test(text);
  const isContext = ({ key, text }: Line): boolean => counts.isClassWide(key) && hasContextShape(text);
  const hasOwnText = ({ sameLineAnswer, lines }: Section): boolean =>
    sameLineAnswer !== '' || lines.some((line) => !isContext(line) && cleanAnswer(line.text) !== '');
  // A shared line that stands alone under its question is the answer that everyone gave.
  const accompaniedCounts = new KeyCounts(
    documents.map(({ sections }) => sections.filter(hasOwnText).flatMap(({ lines }) => lines.map(({ key }) => key))),
  );
  const repeats = new Set(
    documents.flatMap(({ sections }) =>
      sections.flatMap(({ lines }) =>
        [...Map.groupBy(lines, ({ key }) => key).values()].flatMap((copies) => copies.slice(1)),
      ),
    ),
  );
  return (line) => {
    const { key, text, isProminent } = line;
    // An answer may equal the worksheet's title, or repeat an option.
    if (repeats.has(line)) return false;
    if ((storedKeys.has(key) && (isProminent === true || hasContextShape(text))) || isSectionHeading(text)) return true;
    if (!counts.isShared(key)) return counts.documentCount === 1 && text.length < 200 && isInstruction(text);
    return (
      isProminent ||
      isInstruction(text) ||
      (isContext(line) && accompaniedCounts.getCount(key) * 2 >= counts.getCount(key))
    );
  };
}

function formatAnswer(sameLineAnswer: string, lines: Line[]): string {
  const paragraphs = toParagraphs(lines.map((line) => ({ ...line, text: cleanAnswer(line.text) })));
  return joinParagraphs([{ text: sameLineAnswer }, ...paragraphs]);
}

const listContentWords = (text: string): string[] =>
  [...tokenise(text).keys].filter((key) => key.length >= MIN_CONTENT_WORD_LENGTH || /\d/.test(key));

/** For each question, the words of its wording and of the class's answers, with the number of documents that use each. */
function countVocabularies(questions: TemplateQuestion[], answers: (string | undefined)[][]): KeyCounts[] {
  return questions.map(
    ({ wording }, index) => new KeyCounts([wording, ...answers.map((row) => row[index] ?? '')].map(listContentWords)),
  );
}

/**
 * Fills in `answers` for deleted questions. The last paragraph before the gap moves to the deleted question whose
 * vocabulary it shares most, unless it shares more with its own. `openingText` precedes the first question found.
 */
function recoverAnswers(answers: (string | undefined)[], openingText: string, vocabularies: KeyCounts[]): string {
  let leftover = openingText;
  for (let end = answers.length; end > 0; end--) {
    if (answers[end - 1] !== undefined) continue;
    const ownerIndex = answers.findLastIndex((answer, index) => index < end && answer !== undefined);
    const paragraphs = (answers[ownerIndex] ?? leftover).split('\n\n').filter(Boolean);
    const words = listContentWords(paragraphs.at(-1) ?? '');
    // The owner's vocabulary includes this document.
    const countShared = (index: number): number =>
      words.filter((word) => vocabularies[index]?.getCount(word) > Number(index === ownerIndex)).length;
    const rivalCount = Math.max(...[...answers.keys()].slice(Math.max(ownerIndex, 0), end - 1).map(countShared), 0);
    const isFirstGap = ownerIndex < 0 && end === 1 && answers.some((answer) => answer !== undefined);
    if (!isFirstGap && (countShared(end - 1) <= rivalCount || (ownerIndex >= 0 && paragraphs.length < 2))) continue;
    answers[end - 1] = paragraphs.splice(isFirstGap ? 0 : -1).join('\n\n');
    if (ownerIndex >= 0) answers[ownerIndex] = paragraphs.join('\n\n');
    else leftover = paragraphs.join('\n\n');
  }
  return leftover;
}

/** Separates the name lines before the first question from the template's lines and from any other text. */
function readWorksheetOpening(
  { opening, sections }: SplitDocument,
  isShared: (line: Line) => boolean,
): EssayBody & { templateLines: Line[] } {
  const isDetail = ({ text }: Line): boolean => isMetadataLine(text) || isAdministrative(text);
  const ownLines = opening.filter((line) => isDetail(line) || !isShared(line));
  const heading = readOpening([...ownLines, ...sections.slice(0, 1).map(({ questionLine }) => questionLine)]);
  const headingParts = heading.excludedParts.slice(0, ownLines.length);
  const rest = ownLines.slice(headingParts.length);
  return {
    ...heading,
    name: heading.name ?? findMarginName(ownLines.map(({ text }) => text)),
    excludedParts: [
      ...headingParts,
      ...rest.filter(isDetail).map(({ text }): ExcludedPart => ({ kind: 'heading', text })),
    ],
    templateLines: opening.filter((line) => !isDetail(line) && isShared(line)),
    text: formatAnswer(
      '',
      rest.filter((line) => !isDetail(line)),
    ),
  };
}

/** Parallel to `documents`. Undefined for one that has none of the questions. */
export function readDocumentWorksheets(
  documents: { document: ParsedDocument; lines: Line[] }[],
  template: WorksheetTemplate,
): (DocumentWorksheet | undefined)[] {
  const { questions, counts, mayHaveOtherQuestions } = template;
  const wordings = questions.map(({ wording }) => tokenise(wording));
  const splits = documents.map(({ lines }) => splitAnswers(lines, wordings, mayHaveOtherQuestions));
  const isTemplateLine = createTemplateTest(splits, template);
  const readSection = ({ sameLineAnswer, lines }: Section): string =>
    formatAnswer(
      sameLineAnswer,
      lines.filter((line) => !isTemplateLine(line)),
    );
  const allAnswers = splits.map(({ sections }) => {
    const byIndex = new Map(sections.map((section) => [section.questionIndex, readSection(section)]));
    return questions.map((_, index) => byIndex.get(index));
  });
  const vocabularies = countVocabularies(questions, allAnswers);

  return splits.map((split, documentIndex) => {
    const answers = allAnswers[documentIndex];
    const missingTitles = questions.flatMap(({ title }, index) => (answers[index] === undefined ? (title ?? []) : []));
    const isUnrelated = !answers.some((answer) => answer !== undefined);
    const opening = readWorksheetOpening(
      split,
      (line) =>
        (!isUnrelated && (counts.isShared(line.key) || template.storedKeys.has(line.key))) || isTemplateLine(line),
    );
    // Without any question, the text must be one answer for each.
    if (isUnrelated && questions.length === 1) answers[0] = opening.text;
    const leftover = isUnrelated && questions.length === 1 ? '' : recoverAnswers(answers, opening.text, vocabularies);
    if (isUnrelated && (leftover || answers.some((answer) => !answer))) return undefined;

    const unscored = split.sections.filter(({ questionIndex = -1 }) => questions[questionIndex]?.title === undefined);
    const unscoredText = unscored.map((section) =>
      [section.questionLine.text, formatAnswer('', section.lines)].join('\n').trim(),
    );
    const templateLines = [
      ...opening.templateLines,
      ...split.sections.flatMap(({ lines }) => lines.filter(isTemplateLine)),
    ];
    const margins = findBody({ ...documents[documentIndex].document, paragraphs: [] });
    const parts: ExcludedPart[] = [
      { kind: 'template', text: templateLines.map(({ text }) => text).join('\n') },
      { kind: 'unscored', text: [leftover, ...unscoredText].filter(Boolean).join('\n') },
    ];
    const entries = questions.flatMap(({ title }, index) =>
      title === undefined ? [] : { question: title, text: answers[index] ?? '' },
    );
    const otherTitles = unscored.flatMap(({ questionIndex, questionLine }) =>
      questionIndex === undefined ? questionLine.text : [],
    );
    return {
      body: {
        ...composeWorksheet(entries),
        excludedParts: [...opening.excludedParts, ...parts.filter(({ text }) => text), ...margins.excludedParts],
        name: opening.name ?? margins.name,
        possibleNames: opening.possibleNames,
      },
      warnings: [
        missingTitles.length > 0 &&
          questions.length > 1 &&
          `The file lacks ${formatTitles(missingTitles)}. Check that each answer is under the right question.`,
        otherTitles.length > 0 && formatOmission(otherTitles),
      ].filter((warning) => warning !== false),
    };
  });
}
