// These use cases show the model's scores, so each ends blind marking of its essays.
import type { Estimate } from '../../../models/scorer/estimate.ts';
import type { Explanation } from '../../../models/scorer/explain.ts';
import { listCheckResults, type CheckResult } from '../../domain/checks/check-results.ts';
import { removeCorrections } from '../../domain/checks/corrections.ts';
import { selectPrediction } from '../../domain/grades/grade.ts';
import { getCellKey } from '../../domain/grades/marks.ts';
import { isReversed } from '../../domain/rubrics/direction.ts';
import type { ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { loadEssayAssignment } from '../../store/assignments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { recordCriterionExposure, recordScoreExposure } from '../../store/marks.ts';
import { loadApprovedPredictions, loadCurrentPredictions } from '../../store/predictions.ts';
import type { Store } from '../../store/store.ts';
import type { Workers } from '../../workers/workers.ts';
import { loadUpdatedScoringInputs } from '../scoring/learned-rubric.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

export interface ScoreExplanation {
  /** Points are marks above or below the class's mean. */
  criteria: { name: string; checks: (CheckResult & { points: number })[]; reasons: Explanation['reasons'][number] }[];
  similarIds: number[];
}

/** Records that the model's scores for `essayIds` were shown in the class table or in an export. */
export function exposeScores({ store }: StoreService, essayIds: number[]): void {
  if (essayIds.length > 0) store.transaction(() => essayIds.forEach((id) => recordScoreExposure(store, id)));
}

/** Without `criterionId`, records the exposure of all criteria. */
function recordExposure(store: Store, essayId: number, criterionId: number | undefined): void {
  if (criterionId === undefined) recordScoreExposure(store, essayId);
  else recordCriterionExposure(store, criterionId, [essayId]);
}

/** The model's scores in criterion order. With `criterionId`, the other criteria's are null and stay unexposed. */
export function revealScores({ store }: StoreService, essayId: number, criterionId?: number): (Estimate | null)[] {
  const assignment = loadEssayAssignment(store, essayId);
  const versionIds = [essayId];
  const predictions = {
    approvedPredictions: loadApprovedPredictions(store, assignment, versionIds),
    latestPredictions: loadCurrentPredictions(store, assignment, versionIds),
  };
  const estimates = assignment.rubric.criteria.map(({ id }) =>
    id === (criterionId ?? id) ? (selectPrediction(predictions, getCellKey(essayId, id)) ?? null) : null,
  );
  if (estimates.some(Boolean)) recordExposure(store, essayId, criterionId);
  return estimates;
}

/** With `criterionId`, explains only that criterion and omits the similar essays, whose totals suggest the other scores. */
export async function explainScores(
  services: ScoringServices,
  essayId: number,
  criterionId?: number,
): Promise<ScoreExplanation> {
  const { store, workers } = services;
  const allInputs = await loadUpdatedScoringInputs(services, loadEssayText(store, essayId).assignmentId);
  const questionInputs = allInputs.filter(
    ({ essayIds, criteria }) =>
      essayIds.includes(essayId) && (criterionId === undefined || criteria.some(({ id }) => id === criterionId)),
  );
  if (questionInputs.length > 0) recordExposure(store, essayId, criterionId);
  // A short answer's score follows from its checks and the marked answers, which its question's screen shows.
  const explanations = await Promise.all(
    questionInputs
      .filter(({ question }) => !question.isScoredAsAnswers)
      .map((inputs) => explainQuestion(workers, inputs, essayId, criterionId)),
  );
  return {
    criteria: explanations.flatMap(({ criteria }) => criteria),
    similarIds:
      allInputs.length === 1 && criterionId === undefined ? explanations.flatMap(({ similarIds }) => similarIds) : [],
  };
}

async function explainQuestion(
  workers: Workers,
  { task, essayIds, criteria, findings }: ScoringInputs,
  essayId: number,
  criterionId: number | undefined,
): Promise<ScoreExplanation> {
  const { reasons, checkPoints, similar } = await workers.run('explainScores', {
    ...task,
    essay: essayIds.indexOf(essayId),
  });
  return {
    criteria: criteria.flatMap((criterion, index) => {
      if (criterion.id !== (criterionId ?? criterion.id)) return [];
      if (reasons[index].length + checkPoints[index].length === 0) return [];
      const sign = isReversed(criterion) ? -1 : 1;
      // A marked essay's score is made without the teacher's corrections.
      const isMarked = task.criteria[index].marks[essayIds.indexOf(essayId)] !== undefined;
      const essay = findings.get(essayId);
      const results = essay ? listCheckResults(criterion, isMarked ? removeCorrections(essay) : essay) : [];
      return {
        name: criterion.name,
        checks: results.map((result, checkIndex) => ({
          ...result,
          points: sign * (checkPoints[index][checkIndex] ?? 0),
        })),
        reasons: reasons[index].map(({ aspect, points }) => ({ aspect, points: sign * points })),
      };
    }),
    similarIds: similar.map((index) => essayIds[index]),
  };
}
