// Runs the reader on what one version still needs.
import type { EssayAnalysis } from '../../../models/scorer/analyse.ts';
import { getSourceText, type Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, WHOLE_TEXT, type Question } from '../../domain/assignments/questions.ts';
import { loadQuestions, loadVersionText } from '../../store/answers.ts';
import { loadMissingReadings, saveReadings } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import type { StoreService, WorkersService } from '../services.ts';
import type { PendingOutputs } from './pending-outputs.ts';

/** By version id: the questions whose answers `readerVersion` has still to analyse. */
export function listMissingReadings(
  store: Store,
  assignment: Assignment,
  readerVersion: string,
  questions = loadQuestions(store, assignment),
): Map<number, Question[]> {
  return loadMissingReadings(store, assignment.id, questions, readerVersion);
}

export interface VersionWork {
  versionId: number;
  /** Undefined if its readings are current. */
  questions: Question[] | undefined;
  models: PendingOutputs[];
}

export async function analyseVersion(
  { store, workers }: StoreService & WorkersService,
  assignment: Assignment,
  readerVersion: string,
  { versionId, questions, models }: VersionWork,
): Promise<void> {
  const version = loadVersionText(store, versionId);
  const unread = new Map(questions?.map((question) => [question.title, question]));
  const analyses: [string, EssayAnalysis][] = [];
  // The trained models share the reader's pass over the whole text.
  for (const title of new Set([...unread.keys(), ...(models.length > 0 ? [WHOLE_TEXT] : [])])) {
    const answer =
      title === WHOLE_TEXT ? undefined : unread.get(title)!.responses.find(({ id }) => id === versionId)!.answer;
    const titleModels = title === WHOLE_TEXT ? models : [];
    const { analysis, outputs } = await workers.run('analyseEssay', {
      text: getResponseText(version, { answer }),
      source: titleModels.length > 0 ? getSourceText(assignment) : undefined,
      analyse: unread.has(title),
      tunedModels: titleModels.map(({ tunedModel }) => tunedModel),
    });
    if (analysis) analyses.push([title, analysis]);
    titleModels.forEach(({ saveOutput }, index) => saveOutput(versionId, outputs[index]));
  }
  if (questions) saveReadings(store, versionId, readerVersion, analyses);
}
