import type { Assignment } from '../domain/assignments/assignment.ts';
import type { ApprovedScore } from '../domain/grades/approval.ts';
import { getCellKey, TEACHER_ID } from '../domain/grades/marks.ts';
import { getModelCriteria } from '../domain/rubrics/scale.ts';
import { hasSameScaleAndDirection } from '../domain/rubrics/versions.ts';
import type { FittedModel, LoadedPrediction, Prediction } from '../domain/scoring/predictions.ts';
import { createScaleChecker } from './rubrics.ts';
import { bindOptionalList, buildOptionalListSql, type Store } from './store.ts';

export function loadCurrentModel(store: Store, assignmentId: number): FittedModel | undefined {
  return store.one<FittedModel>(
    'SELECT id, last_version_id AS lastVersionId, fingerprint FROM models WHERE assignment_id = ? ORDER BY id DESC LIMIT 1',
    assignmentId,
  );
}

export function loadLastVersionId(store: Store, assignmentId: number): number {
  return store.one<{ id: number }>(
    'SELECT ifnull(max(versions.id), 0) AS id FROM submissions JOIN versions ON submission_id = submissions.id WHERE assignment_id = ?',
    assignmentId,
  )!.id;
}

export function insertFittedModel(
  store: Store,
  { id, rubric }: Assignment,
  model: Omit<FittedModel, 'id'> & { readerVersion: string; markIds: number[]; trainedModelId: number | null },
): number {
  const modelId = store.run(
    `INSERT INTO models (assignment_id, rubric_version_id, reader_version, last_version_id, fingerprint, trained_model_id)
     VALUES (?, ?, ?, ?, ?, (SELECT id FROM trained_models WHERE id = ?))`,
    id,
    rubric.versionId,
    model.readerVersion,
    model.lastVersionId,
    model.fingerprint,
    model.trainedModelId,
  );
  // An undo may have deleted a mark during the fit.
  for (const markId of model.markIds)
    store.run('INSERT INTO model_marks SELECT ?, id FROM marks WHERE id = ?', modelId, markId);
  return modelId;
}

/** Counts the essays that the model has scored, excluding removed ones. */
export function countScoredEssays(store: Store, modelId: number): number {
  return store.one<{ count: number }>(
    `SELECT count(DISTINCT version_id) AS count FROM predictions JOIN versions ON versions.id = version_id
     JOIN submissions ON submissions.id = submission_id WHERE model_id = ? AND assignment_id IS NOT NULL`,
    modelId,
  )!.count;
}

/** Predictions by `getCellKey`, excluding criteria that have since been rescaled, reversed or made teacher-only. */
function loadPredictions(
  store: Store,
  { id, rubric }: Assignment,
  estimateColumns: string,
  fromClause: string,
  versionIds?: number[],
): Map<string, LoadedPrediction> {
  const rows = store.all<Omit<LoadedPrediction, 'trainingMarkCount'> & { rubricVersionId: number }>(
    `SELECT model_id AS modelId, version_id AS versionId, criterion_id AS criterionId, ${estimateColumns}, doubt AS errorProbability,
       rubric_version_id AS rubricVersionId, trained_model_id AS trainedModelId
     FROM ${fromClause} AND ${buildOptionalListSql('version_id', versionIds)}`,
    id,
    bindOptionalList(versionIds),
  );
  const markCountRows = store.all<{ modelId: number; criterionId: number; count: number }>(
    `SELECT model_id AS modelId, criterion_id AS criterionId, count(*) AS count
     FROM models JOIN model_marks ON model_id = models.id JOIN marks ON marks.id = mark_id
     WHERE assignment_id = ? GROUP BY 1, 2`,
    id,
  );
  const counts = new Map(markCountRows.map(({ modelId, criterionId, count }) => [`${modelId}:${criterionId}`, count]));
  const hasSameScale = createScaleChecker(store, getModelCriteria(rubric.criteria), hasSameScaleAndDirection);
  return new Map(
    rows
      .filter(({ rubricVersionId, criterionId }) => hasSameScale(rubricVersionId, criterionId))
      .map((row) => [
        getCellKey(row.versionId, row.criterionId),
        { ...row, trainingMarkCount: counts.get(`${row.modelId}:${row.criterionId}`) ?? 0 },
      ]),
  );
}

export function loadCurrentPredictions(
  store: Store,
  assignment: Assignment,
  versionIds?: number[],
): Map<string, LoadedPrediction> {
  return loadPredictions(
    store,
    assignment,
    'raw, score, low, high',
    'models JOIN predictions ON model_id = models.id WHERE models.id = (SELECT max(id) FROM models WHERE assignment_id = ?)',
    versionIds,
  );
}

export function loadApprovedPredictions(
  store: Store,
  assignment: Assignment,
  versionIds?: number[],
): Map<string, LoadedPrediction> {
  // CROSS JOIN fixes the loop order. Otherwise SQLite searches for each of `versionIds` once per model.
  const tables = versionIds ? 'approvals CROSS JOIN models' : 'models JOIN approvals';
  return loadPredictions(
    store,
    assignment,
    // The two scores differ if a refit finished between the display and the approval.
    `iif(score = approved_score, raw, approved_score) AS raw, approved_score AS score,
     min(low, approved_score) AS low, max(high, approved_score) AS high`,
    `${tables} ON model_id = models.id JOIN predictions USING (model_id, version_id, criterion_id)
     WHERE assignment_id = ?`,
    versionIds,
  );
}

export function insertPrediction(store: Store, { modelId, versionId, criterionId, ...estimate }: Prediction): void {
  const { raw, score, low, high, errorProbability } = estimate;
  store.run(
    'INSERT OR IGNORE INTO predictions VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    modelId,
    versionId,
    criterionId,
    raw,
    score,
    low,
    high,
    errorProbability,
  );
}

/** Deletes earlier models and their predictions, except those that an approval references. */
export function deleteEarlierModels(store: Store, assignmentId: number, modelId: number): void {
  store.run(
    'DELETE FROM models WHERE assignment_id = ? AND id < ? AND id NOT IN (SELECT model_id FROM approvals)',
    assignmentId,
    modelId,
  );
  store.run(
    `DELETE FROM predictions WHERE model_id IN (SELECT id FROM models WHERE assignment_id = ? AND id < ?)
     AND (model_id, version_id) NOT IN (SELECT model_id, version_id FROM approvals)`,
    assignmentId,
    modelId,
  );
}

export function insertApproval(store: Store, modelId: number, { versionId, criterionId, score }: ApprovedScore): void {
  store.run(
    'INSERT INTO approvals (version_id, criterion_id, model_id, rater_id, approved_score) VALUES (?, ?, ?, ?, ?)',
    versionId,
    criterionId,
    modelId,
    TEACHER_ID,
    score,
  );
}

export function deleteCriterionApproval(store: Store, versionId: number, criterionId: number): void {
  store.run('DELETE FROM approvals WHERE version_id = ? AND criterion_id = ?', versionId, criterionId);
}

export function deleteApproval(store: Store, versionId: number): void {
  store.run('DELETE FROM approvals WHERE version_id = ?', versionId);
}
