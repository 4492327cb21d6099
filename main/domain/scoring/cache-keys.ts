// These keys are stored. A change to one makes every workspace recompute what it caches.
import { needsSource } from '../../../models/networks/names.ts';
import { getSourceText, type Assignment } from '../assignments/assignment.ts';
import type { Question } from '../assignments/questions.ts';
import { hashContent } from '../submissions/versions.ts';
import type { TrainedModel } from '../training/trained-model.ts';
import type { ScoringInputs } from './scoring-inputs.ts';

/** In hexadecimal digits. Every finding stores its key. */
const FINDING_KEY_LENGTH = 16;

export const hashJson = (value: unknown): string => hashContent(JSON.stringify(value));

/** The key of one question's fit and its predictions. Late essays are not part of it. */
export function computeFingerprint(inputs: ScoringInputs): string {
  const { scorerVersion, readerVersion, assignment, question, task, markIds, essayIds, trained } = inputs;
  const { classSize } = task;
  return hashJson([
    scorerVersion,
    readerVersion,
    assignment.rubric.versionId,
    question.title,
    question.isScoredAsAnswers,
    task.genre,
    task.prompts,
    task.sources,
    markIds,
    essayIds.slice(0, classSize),
    ...[...(inputs.separatedTexts ?? [])].sort(),
    ...(trained ? [trained.modelId, task.criteria.map(({ networkScores }) => networkScores?.slice(0, classSize))] : []),
    ...(inputs.draft
      ? [inputs.draft.key, task.criteria.map(({ draftScores }) => draftScores?.slice(0, classSize))]
      : []),
    ...task.criteria.flatMap(({ checks = [], admissibleScores, requiredScores }) =>
      checks.length === 0
        ? []
        : [
            // A late essay's findings count only once the teacher has corrected them.
            checks.map(({ findings }) =>
              findings.flatMap((finding, index) =>
                index < classSize || finding.isCorrected ? [[essayIds[index], finding]] : [],
              ),
            ),
            admissibleScores?.slice(0, classSize),
            requiredScores?.slice(0, classSize),
          ],
    ),
  ]);
}

/** The key of a stored finding, beside its essay and measure. `versions` identify the code and models that made it. */
export function computeFindingKey({ prompts, sources }: Assignment, versions: unknown[]): string {
  return hashJson([versions, prompts, sources]).slice(0, FINDING_KEY_LENGTH);
}

/** The key of a class's flags. `questions` have only the responses that are flagged. A version's text never changes. */
export function computeFlagKey({ sources }: Assignment, questions: Question[], versions: unknown[]): string {
  const inputs = questions.map(({ title, prompts, hasOneLineAnswers, responses }) => [
    title,
    prompts,
    hasOneLineAnswers,
    responses.map(({ id }) => id),
  ]);
  return hashJson([versions, sources, inputs]).slice(0, FINDING_KEY_LENGTH);
}

/** The key of a trained model's outputs, stored as `source_hash`: the reader's version, and the source if the network uses one. */
export function computeOutputKey({ network }: TrainedModel, assignment: Assignment, readerVersion: string): string {
  return hashJson([readerVersion, network && needsSource(network) ? getSourceText(assignment) : '']);
}
