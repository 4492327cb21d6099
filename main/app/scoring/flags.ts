import type { Flag, FlagKind } from '../../../models/flags/flags.ts';
import { FLAGS_VERSION } from '../../../models/flags/version.ts';
import { getResponseText, isFlagged, shiftPassage } from '../../domain/assignments/questions.ts';
import { computeFlagKey } from '../../domain/scoring/cache-keys.ts';
import { createTextLoader, loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssays } from '../../store/essays.ts';
import { hasCurrentFlags, replaceFlags } from '../../store/flags.ts';
import { loadAnalysedVersionIds, loadFeatureBlobs } from '../../store/readings.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** A question with short answers invites both. */
const LONG_ANSWER_KINDS: FlagKind[] = ['too-short', 'near-copy'];

/** Updates the flags of the current version of each essay. A worksheet has each kind once, from its first question. */
export async function updateFlags(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  readerVersion: string,
): Promise<void> {
  const assignment = loadAssignment(store, assignmentId);
  const versionIds = loadEssays(store, assignmentId).map(({ id }) => id);
  const indexes = new Map(versionIds.map((id, index) => [id, index]));
  const flags = versionIds.map((): Flag[] => []);
  const loadText = createTextLoader(store);
  const questions = loadQuestions(store, assignment)
    .filter(isFlagged)
    .map((question) => {
      const analysedIds = loadAnalysedVersionIds(store, assignmentId, readerVersion, question.title);
      return { ...question, responses: question.responses.filter(({ id }) => indexes.has(id) && analysedIds.has(id)) };
    });
  const inputHash = computeFlagKey(assignment, questions, [FLAGS_VERSION, readerVersion]);
  if (hasCurrentFlags(store, versionIds, inputHash)) return;

  // All load before the first `await`, during which an essay may be deleted.
  const questionFeatures = questions.map(({ title }) => loadFeatureBlobs(store, assignmentId, readerVersion, title));
  for (const [questionIndex, { responses, ...question }] of questions.entries()) {
    const featureBlobs = new Map(questionFeatures[questionIndex].map(({ id, featureBlob }) => [id, featureBlob]));
    const responseFlags = await workers.run('flagEssays', {
      prompts: question.prompts,
      sources: assignment.sources,
      essays: responses.map((response) => ({
        text: getResponseText(loadText(response.id), response),
        featureBlob: featureBlobs.get(response.id)!,
      })),
    });
    responses.forEach((response, index) => {
      const versionFlags = flags[indexes.get(response.id)!];
      for (const {
        kind,
        passage = response.answer && { start: 0, end: response.answer.end - response.answer.start },
        other,
      } of responseFlags[index]) {
        if (question.hasOneLineAnswers && LONG_ANSWER_KINDS.includes(kind)) continue;
        if (versionFlags.some((flag) => flag.kind === kind)) continue;
        versionFlags.push({
          kind,
          passage: passage && shiftPassage(passage, response),
          other: other === undefined ? undefined : indexes.get(responses[other].id),
        });
      }
    });
  }
  replaceFlags(store, versionIds, flags, inputHash);
}
