import { shuffle } from '../../../models/math/random.ts';
import type { Scores } from '../../../models/scorer/scorer.ts';
import {
  buildCurveTask,
  computeCurvePoint,
  listCurveCounts,
  type AgreementCurvePoint,
} from '../../domain/agreement/curve.ts';
import { buildAgreementReport, type AgreementReport } from '../../domain/agreement/report.ts';
import { selectAgreementSample } from '../../domain/agreement/sample.ts';
import {
  buildGroupsTable,
  buildMetricsTable,
  buildRatersTable,
  type ReportTable,
} from '../../domain/agreement/tables.ts';
import { UserError } from '../../errors.ts';
import { renderAgreementReport } from '../../formats/reports/agreement-report.ts';
import { loadAnswerTexts, loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssays } from '../../store/essays.ts';
import { loadGroupLabels } from '../../store/groups.ts';
import { loadMarkingOrder } from '../../store/mark-log.ts';
import { loadCurrentPredictions } from '../../store/predictions.ts';
import { loadTextKeys } from '../../store/text-keys.ts';
import { loadRaters } from '../../store/marks.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import { findCoveredCells } from '../marking/covered-scores.ts';
import { loadGrades } from '../marking/grades.ts';
import { findKnownVersionIds } from '../marking/known-texts.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import { loadUpdatedScoringInputs } from '../scoring/learned-rubric.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import { runScorer } from '../scoring/scoring-inputs.ts';
import type { StoreService } from '../services.ts';

export interface AgreementView extends AgreementReport {
  tables: { metrics: ReportTable[]; groups: ReportTable; raters: ReportTable };
}

export function getAgreementReport({ store }: StoreService, assignmentId: number): AgreementReport {
  const assignment = loadAssignment(store, assignmentId);
  return buildAgreementReport({
    assignment,
    essays: loadEssays(store, assignmentId),
    raters: loadRaters(store, assignment).map((rater) => ({
      ...rater,
      markingOrder: loadMarkingOrder(store, assignmentId, rater.id),
    })),
    predictions: loadCurrentPredictions(store, assignment),
    groups: loadGroupLabels(store, assignmentId),
    textKeys: loadTextKeys(store, assignmentId),
    answerTexts: loadAnswerTexts(store, assignment),
    knownIds: findKnownVersionIds(store, assignment),
  });
}

export function getAgreement(services: StoreService, assignmentId: number): AgreementView {
  const report = getAgreementReport(services, assignmentId);
  const tables = {
    metrics: report.comparisons.map(buildMetricsTable),
    groups: buildGroupsTable(report),
    raters: buildRatersTable(report),
  };
  return { ...report, tables };
}

export async function getAgreementCurve(
  services: ScoringServices,
  assignmentId: number,
): Promise<AgreementCurvePoint[]> {
  const { store, workers } = services;
  const questionInputs = await loadUpdatedScoringInputs(services, assignmentId);
  const [{ assignment, marks }] = questionInputs;
  const textKeys = loadTextKeys(store, assignmentId);
  const essayIds = loadEssays(store, assignmentId).map(({ id }) => id);
  const answerTexts = loadAnswerTexts(store, assignment);
  const knownIds = findKnownVersionIds(store, assignment);
  const sample = selectAgreementSample(assignment.rubric.criteria, essayIds, marks, textKeys, answerTexts, knownIds);
  const points = await mapConcurrently(workers, listCurveCounts(questionInputs, textKeys), async (markedCount) => {
    const scores: Scores[] = [];
    for (const inputs of questionInputs)
      scores.push(await runScorer(workers, inputs, buildCurveTask(inputs, textKeys, markedCount)));
    return computeCurvePoint(questionInputs, sample, markedCount, scores);
  });
  return points.filter((point) => point !== undefined);
}

export function exportAgreementReport(
  services: ScoringServices,
  assignmentId: number,
  includeNames: boolean,
  target: SaveTarget,
): Promise<string | null> {
  const { title } = loadAssignment(services.store, assignmentId);
  return saveToTarget(target, `${title} agreement.html`, async () => {
    await services.scheduler.updateReadings(assignmentId);
    await services.scheduler.waitUntilIdle(assignmentId);
    const curve = await getAgreementCurve(services, assignmentId);
    return renderAgreementReport(title, getAgreementReport(services, assignmentId), curve, includeNames);
  });
}

/** Returns the ids of up to `count` random essays that the teacher can still mark blind on some criterion. */
export function pickSpotCheck({ store }: StoreService, assignmentId: number, count: number): number[] {
  const assignment = loadAssignment(store, assignmentId);
  const grades = loadGrades(store, assignment);
  const coveredCells = findCoveredCells(store, assignment, loadQuestions(store, assignment), grades);
  const knownIds = findKnownVersionIds(store, assignment);
  const candidates = grades.filter(({ id }) => coveredCells.has(id) && !knownIds.has(id));
  if (candidates.length === 0)
    throw new UserError('You have marked every essay, or seen its scores, so none is left for a blind check.');
  return shuffle(candidates, Math.random)
    .slice(0, count)
    .map(({ id }) => id);
}
