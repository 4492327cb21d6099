// The work that is too slow for the main process. Each task imports its code on first use.
import type { AnswerTask, QuestionAnswers } from '../../models/answers/answer-task.ts';
import type { selectAnswersToMark } from '../../models/answers/suggest-answers.ts';
import type { proposeKeyPoints } from '../../models/checks/propose-key-points.ts';
import type { Suggestion, SuggestionTask } from '../../models/comments/suggest-comments.ts';
import type { Flag, FlagTask } from '../../models/flags/flags.ts';
import type { SourceLink } from '../../models/networks/source-links.ts';
import type { Device, DeviceKind } from '../../models/runtime/device.ts';
import type { Explanation } from '../../models/scorer/explain.ts';
import type { LearnedPrior } from '../../models/scorer/learned-prior.ts';
import type { Finding } from '../../models/scorer/measure.ts';
import type { Scores, ScoringTask } from '../../models/scorer/scorer.ts';
import type { SuggestTask } from '../../models/scorer/suggest.ts';
import type { EssayAnalyser, AnalysisTask } from '../../models/tuning/essay-analyser.ts';
import type { HighlightTuning, TunedHighlights } from '../../models/tuning/tune-highlights.ts';
import type { ScoreTuning, TunedScores } from '../../models/tuning/tune-scores.ts';
import type { Handout } from '../domain/feedback/handout.ts';
import type { ProofreadingIssue, ProofreadTask } from '../domain/feedback/proofreading.ts';
import type { MarkSheet } from '../domain/grades/mark-import.ts';
import type { RubricPreview } from '../domain/rubrics/import/preview.ts';
import type { RubricChoices, RubricFile, RubricSource } from '../domain/rubrics/import/source.ts';
import type { Rubric } from '../domain/rubrics/rubric.ts';
import type { ExpectedWork, Extraction } from '../domain/submissions/extraction.ts';
import type { PaperBlock } from '../domain/submissions/layout.ts';
import type { PagePicture } from '../domain/submissions/pages.ts';
import type { FillRequest, FillResult } from '../formats/gradebooks/fill.ts';
import type { FeedbackFile, FeedbackFileTask } from '../formats/reports/feedback-file.ts';
import type { GroupSheet } from '../formats/sheets/read-groups.ts';
import type { ExtractionOptions } from '../formats/submissions/extract-submissions.ts';
import type { LayoutTask } from '../formats/submissions/read-layout.ts';
import type { OnProgress } from '../system/task-protocol.ts';
import type { CheckTask } from './check-essays.ts';
import type { ExampleTask, selectClassExamples } from './class-examples.ts';
import { DATABASE_TASKS } from './database-tasks.ts';
import type { OnDevice } from './training-tasks.ts';

export interface ExtractionRequest extends Omit<ExtractionOptions, 'onProgress'> {
  paths: string[];
}

let analyser: Promise<EssayAnalyser> | undefined;
const getAnalyser = (): Promise<EssayAnalyser> =>
  (analyser ??= import('../../models/tuning/essay-analyser.ts').then((module) => module.openEssayAnalyser()));

export const TASKS = {
  /** Preloads everything that an import needs up to its first scores. */
  async warmUp(): Promise<void> {
    const analyse = await getAnalyser();
    await analyse({ text: 'Reading a sentence loads the dictionary.', analyse: true, tunedModels: [] });
    await import('../formats/submissions/extract-submissions.ts');
    await import('../formats/documents/docx.ts');
    await import('@zip.js/zip.js');
    await import('../../models/scorer/scorer.ts');
  },
  analyseEssay: async (task: AnalysisTask): ReturnType<EssayAnalyser> => (await getAnalyser())(task),
  checkEssays: async (tasks: CheckTask[]): Promise<Finding[][]> =>
    (await import('./check-essays.ts')).checkEssays(tasks),
  proposeKeyPoints: async (task: Parameters<typeof proposeKeyPoints>[0]): Promise<string[]> =>
    (await import('../../models/checks/propose-key-points.ts')).proposeKeyPoints(task),
  scoreEssays: async (task: ScoringTask): Promise<Scores> =>
    (await import('../../models/scorer/scorer.ts')).scoreEssays(task),
  listFirstEstimates: async (task: ScoringTask): Promise<(number[] | undefined)[]> =>
    (await import('../../models/scorer/scorer.ts')).listFirstEstimates(task),
  scoreAnswers: async (task: AnswerTask): Promise<Scores['estimates']> =>
    (await import('../../models/answers/score-answers.ts')).scoreAnswers(task),
  groupAnswers: async (question: QuestionAnswers): Promise<number[][]> =>
    (await import('../../models/answers/group-answers.ts')).groupAnswers(question),
  suggestAnswers: async (task: Parameters<typeof selectAnswersToMark>[0]): Promise<number[]> =>
    (await import('../../models/answers/suggest-answers.ts')).selectAnswersToMark(task),
  explainScores: async (task: ScoringTask & { essay: number }): Promise<Explanation> =>
    (await import('../../models/scorer/explain.ts')).explainScores(task),
  distilPriors: async (task: ScoringTask): Promise<(LearnedPrior | undefined)[]> =>
    (await import('../../models/scorer/distil.ts')).distilPriors(task),
  suggestEssays: async (task: SuggestTask): Promise<number[]> =>
    (await import('../../models/scorer/suggest.ts')).selectEssaysToMark(task),
  suggestComments: async (task: SuggestionTask): Promise<Suggestion[]> =>
    (await import('../../models/comments/suggest-comments.ts')).suggestComments(task),
  selectClassExamples: async (task: ExampleTask): Promise<ReturnType<typeof selectClassExamples>> =>
    (await import('./class-examples.ts')).selectClassExamples(task),
  flagEssays: async (task: FlagTask): Promise<Flag[][]> =>
    (await import('../../models/flags/flags.ts')).flagClass(task),
  linkToSource: async ({ text, source }: { text: string; source: string }): Promise<SourceLink[]> =>
    (await import('../../models/networks/source-links.ts')).linkToSource(text, source),

  startDevice: async ({ kind, isRequested }: { kind: DeviceKind; isRequested: boolean }): Promise<Device> =>
    (await import('../../models/runtime/devices.ts')).startDevice(kind, isRequested),
  tuneScores: async (task: OnDevice<ScoreTuning>, onProgress: OnProgress): Promise<TunedScores> =>
    (await import('./training-tasks.ts')).runScoreTuning(task, onProgress),
  tuneHighlights: async (task: OnDevice<HighlightTuning>, onProgress: OnProgress): Promise<TunedHighlights> =>
    (await import('./training-tasks.ts')).runHighlightTuning(task, onProgress),

  extractSubmissions: async ({ paths, ...options }: ExtractionRequest, onProgress: OnProgress): Promise<Extraction> =>
    (await import('../formats/submissions/extract-submissions.ts')).extractSubmissions(paths, {
      ...options,
      onProgress,
    }),
  readPastedEssay: async ({ text, expected }: { text: string; expected: ExpectedWork }): Promise<Extraction> =>
    (await import('../formats/submissions/read-pasted.ts')).readPastedEssay(text, expected),
  readLayout: async (task: LayoutTask): Promise<PaperBlock[]> =>
    (await import('../formats/submissions/read-layout.ts')).readLayout(task),
  countPictures: async (bytes: Uint8Array): Promise<number> =>
    (await import('../formats/documents/pictures.ts')).countPictures(bytes),
  readPicture: async ({ bytes, pageIndex }: { bytes: Uint8Array; pageIndex: number }): Promise<PagePicture> =>
    (await import('../formats/documents/pictures.ts')).readPicture(bytes, pageIndex),
  readText: async (path: string): Promise<string> => (await import('../formats/documents/read-text.ts')).readText(path),
  readGroups: async (path: string): Promise<GroupSheet> =>
    (await import('../formats/sheets/read-groups.ts')).readGroups(path),
  async readRubric(path: string): Promise<{ rubric: Rubric; notes: string[] }> {
    const notes: string[] = [];
    const { readRubric } = await import('../formats/rubrics/read-rubric.ts');
    return { rubric: await readRubric(path, (note) => notes.push(note)), notes };
  },
  openRubricFile: async (path: string): Promise<RubricFile> =>
    (await import('../formats/rubrics/read-rubric.ts')).openRubricFile(path),
  previewRubric: async ({
    source,
    choices,
  }: {
    source: RubricSource;
    choices: RubricChoices;
  }): Promise<RubricPreview> => (await import('../domain/rubrics/import/preview.ts')).previewRubric(source, choices),
  readPastedRubric: async (clipboard: { html: string; text: string }): Promise<RubricSource> =>
    (await import('../formats/rubrics/read-rubric.ts')).readPastedRubric(clipboard),
  readMarks: async ({
    path,
    criteria,
    answerFiles,
  }: {
    path: string;
    criteria: Rubric['criteria'];
    answerFiles: string[];
  }): Promise<MarkSheet> => (await import('../formats/sheets/read-marks.ts')).readMarks(path, criteria, answerFiles),
  fillGradebook: async (request: FillRequest): Promise<FillResult> =>
    (await import('../formats/gradebooks/fill.ts')).fillGradebookFile(request),
  renderFeedbackFile: async (task: FeedbackFileTask): Promise<FeedbackFile> =>
    (await import('../formats/reports/feedback-file.ts')).renderFeedbackFile(task),
  renderClassPdf: async (task: { title: string; handouts: Handout[] }): Promise<Uint8Array> =>
    (await import('../formats/reports/pdf/handout-pdf.ts')).renderClassPdf(task),
  proofreadText: async (task: ProofreadTask): Promise<ProofreadingIssue[]> =>
    (await import('./proofread.ts')).proofreadText(task),

  ...DATABASE_TASKS,
};

export type TaskName = keyof typeof TASKS;

export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];

export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
