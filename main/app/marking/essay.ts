import { checkQuotations, type CheckedQuotation } from '../../../models/checks/quotations.ts';
import { extname } from 'node:path';
import { findAnswer, getTitlePassage, type Answer } from '../../domain/assignments/answers.ts';
import { getSourceText, type Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, isMarkedByQuestion } from '../../domain/assignments/questions.ts';
import { selectCriterionPassages, type CriterionPassages } from '../../domain/checks/criterion-passages.ts';
import { sortByPage, type PassageComment } from '../../domain/feedback/comments.ts';
import type { EssayText } from '../../domain/submissions/essay.ts';
import { excludeHeadings } from '../../domain/submissions/headings.ts';
import { checkHighlightBounds, type Highlight } from '../../domain/submissions/highlights.ts';
import type { PaperBlock } from '../../domain/submissions/layout.ts';
import { selectPageSources, type PageSource } from '../../domain/submissions/pages.ts';
import { loadAnswers, loadQuestions } from '../../store/answers.ts';
import { loadAssignment, loadEssayAssignment } from '../../store/assignments.ts';
import { loadPassageComments } from '../../store/comments.ts';
import { loadEssayText, loadOriginal, loadSubmission } from '../../store/essays.ts';
import { loadHighlights, updateCorrectedHighlights } from '../../store/highlights.ts';
import { loadHeadings, loadPaperBlocks } from '../../store/layouts.ts';
import { loadVersionSummaries } from '../../store/versions.ts';
import { toSafeFileName } from '../../system/file-names.ts';
import type { Dialogs } from '../dialogs.ts';
import { saveToTarget } from '../save-file.ts';
import { updateLayouts } from '../scoring/layouts.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { getEssayChecks } from './checks.ts';

export interface HighlightedEssay extends EssayText {
  /** Null until the essay has been analysed, and where highlights are not shown. */
  spans: Highlight[] | null;
  isCorrected: boolean;
  /** Empty for an essay. */
  answers: Answer[];
}

export interface EssayView extends HighlightedEssay {
  blocks: PaperBlock[];
  pageSources: PageSource[];
  /** Empty unless the assignment has a source. */
  quotations: CheckedQuotation[];
  comments: PassageComment[];
  /** By criterion: the title of its question in the text. */
  questionPassages: ({ start: number; end: number } | undefined)[];
  /** Parallel to the rubric's criteria. */
  criterionPassages: CriterionPassages[];
}

/** Whether the assignment's texts show argument highlights, which worksheets and short answers do not. */
export const hasHighlights = ({ store }: StoreService, assignment: Assignment): boolean =>
  !isMarkedByQuestion(loadQuestions(store, assignment));

export function getHighlightedEssay(
  { store }: StoreService,
  essayId: number,
  isHighlighted: boolean,
): HighlightedEssay {
  const highlights = isHighlighted ? loadHighlights(store, essayId) : { spans: null, isCorrected: false };
  return { ...loadEssayText(store, essayId), ...highlights, answers: loadAnswers(store, essayId) };
}

export function getEssay({ store }: StoreService, essayId: number): EssayView {
  const assignment = loadEssayAssignment(store, essayId);
  const essay = getHighlightedEssay({ store }, essayId, hasHighlights({ store }, assignment));
  const { prompts, sources, genre, rubric } = assignment;
  const ownText = getResponseText({ text: essay.text ?? '', answers: essay.answers }, { answer: undefined });
  const blocks = loadPaperBlocks(store, essayId);
  return {
    ...essay,
    blocks,
    pageSources: selectPageSources(essayId, loadVersionSummaries(store, loadSubmission(store, essayId).id)),
    quotations: sources.length > 0 ? checkQuotations(ownText, [...sources, ...prompts]) : [],
    comments: sortByPage(loadPassageComments(store, essayId), blocks),
    questionPassages: rubric.criteria.map(({ question }) => {
      const answer = findAnswer(essay.answers, question);
      return answer && getTitlePassage(answer);
    }),
    criterionPassages: getEssayChecks({ store }, essayId, assignment).map((results, index) =>
      selectCriterionPassages(rubric.criteria[index], results, genre === 'narrative' ? null : essay.spans),
    ),
  };
}

/** `getEssay`, after deriving the layout of an essay that an earlier release stored. */
export async function openEssay(services: StoreService & WorkersService, essayId: number): Promise<EssayView> {
  const { assignmentId } = loadSubmission(services.store, essayId);
  // If the worker or the write fails, the essay opens without its formatting.
  await Promise.allSettled([updateLayouts(services, assignmentId, { versionId: essayId })]);
  return getEssay(services, essayId);
}

/** The sentences of the essay that draw on the source, each with the source's sentence. */
export async function getSourceLinks(
  { store, workers }: StoreService & WorkersService,
  essayId: number,
): Promise<{ start: number; end: number; source: string }[]> {
  const { text, assignmentId } = loadEssayText(store, essayId);
  const sourceText = getSourceText(loadAssignment(store, assignmentId));
  if (!text || !sourceText) return [];
  const links = await workers.run('linkToSource', { text, source: sourceText });
  return excludeHeadings(links, loadHeadings(store, essayId)).map(({ start, end, source }) => ({
    start,
    end,
    source: sourceText.slice(source.start, source.end),
  }));
}

/** Null restores the model's highlights. */
export function correctHighlights(
  { store, scheduler }: ScoringServices,
  essayId: number,
  spans: Highlight[] | null,
): void {
  const { text, assignmentId } = loadEssayText(store, essayId);
  if (spans) checkHighlightBounds(spans, text ?? '');
  updateCorrectedHighlights(store, essayId, spans);
  scheduler.scheduleRefit(assignmentId);
}

/** A student's file of any other type could execute code or make a network request when it is opened. */
const SAFE_EXTENSION = /^\.(?:docx|odt|pdf|txt|md|pages|jpe?g|png|gif|heic|webp|tiff?)$/i;

/** Opens the essay's original file in the user's own program, or saves it if opening it is unsafe. */
export async function openOriginal(
  { store, dialogs }: StoreService & { dialogs: Dialogs },
  essayId: number,
): Promise<void> {
  const { file, bytes } = loadOriginal(store, essayId);
  const fileName = toSafeFileName(file);
  if (SAFE_EXTENSION.test(extname(fileName))) await dialogs.openDocument(fileName, bytes);
  else await saveToTarget(dialogs.chooseSavePath, fileName, async () => bytes);
}
