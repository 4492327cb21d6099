// A trained model serves only the assignments that chose it: at most one for scores and one for highlights.
import { createHash } from 'node:crypto';
import type { TuningOutcome } from '../../models/tuning/outcome.ts';
import type { Assignment } from '../domain/assignments/assignment.ts';
import type { Rubric, TrainedCriterion } from '../domain/rubrics/rubric.ts';
import { matchesTrainedModel } from '../domain/rubrics/scale.ts';
import {
  computeRubricKey,
  HIGHLIGHTS_KEY,
  type NewTrainedModel,
  type TrainedModel,
} from '../domain/training/trained-model.ts';
import { UserError } from '../errors.ts';
import { VERSION_STAMP } from './erasure/identifiers.ts';
import type { Store } from './store.ts';
import { loadAllTextKeys, loadTextKeysByContent } from './text-keys.ts';

function selectModels(store: Store, whereClause: string, ...values: (string | number)[]): TrainedModel[] {
  const rows = store.all<Omit<TrainedModel, 'outcome' | 'criteria'> & Record<'outcome' | 'criteria', string>>(
    `SELECT id, kind, hash, created_at AS createdAt, network, outcome, criteria
     FROM trained_models WHERE ${whereClause} ORDER BY id DESC`,
    ...values,
  );
  return rows.map((row) => ({
    ...row,
    outcome: JSON.parse(row.outcome) as TuningOutcome,
    criteria: JSON.parse(row.criteria) as TrainedCriterion[],
  }));
}

/** Newest first. */
export const loadTrainedModels = (store: Store, key: string): TrainedModel[] =>
  selectModels(store, 'rubric_key = ?', key);

/** The model that the assignment chose for `key`. */
export const loadActiveModel = (store: Store, assignmentId: number, key: string): TrainedModel | undefined =>
  selectModels(
    store,
    'id = (SELECT trained_model_id FROM assignment_models WHERE assignment_id = ? AND rubric_key = ?)',
    assignmentId,
    key,
  ).at(0);

/** The assignments that chose the model, except removed ones. */
export function loadServedAssignmentIds(store: Store, modelId: number): number[] {
  return store
    .all<{ id: number }>(
      'SELECT id FROM assignments JOIN assignment_models ON assignment_id = id WHERE trained_model_id = ? AND NOT removed',
      modelId,
    )
    .map(({ id }) => id);
}

export const loadModelWeights = (store: Store, id: number): Uint8Array | null =>
  store.one<{ weights: Uint8Array | null }>('SELECT weights FROM trained_models WHERE id = ?', id)!.weights;

/**
 * The text keys of the model's training essays. A model from release 0.1.0 recorded content hashes, so the key of each
 * stored essay with such a hash is added.
 */
export function loadTrainingRecord(store: Store, id: number): Set<string> {
  const hashes = store
    .all<{ hash: string }>('SELECT content_hash AS hash FROM trained_essays WHERE trained_model_id = ?', id)
    .map(({ hash }) => hash);
  return new Set([...hashes, ...loadTextKeysByContent(store, hashes).values()]);
}

/** A null `modelId` reverts the assignment to the bundled model. */
export function updateActiveModel(store: Store, assignmentId: number, key: string, modelId: number | null): void {
  if (modelId === null)
    return void store.run(
      'DELETE FROM assignment_models WHERE assignment_id = ? AND rubric_key = ?',
      assignmentId,
      key,
    );
  if (!loadTrainedModels(store, key).some(({ id }) => id === modelId))
    throw new UserError('That model no longer exists.');
  store.run('INSERT OR REPLACE INTO assignment_models VALUES (?, ?, ?)', assignmentId, key, modelId);
}

/** Stores `record`, with the author and stamp of every version in the workspace that has one of its texts. */
function insertTrainingRecord(store: Store, modelId: number, record: string[]): void {
  const textKeys = new Set([...record, ...loadTextKeysByContent(store, record).values()]);
  const versionsByKey = Map.groupBy(loadAllTextKeys(store), ([, textKey]) => textKey);
  const rows = [...textKeys].flatMap((textKey): unknown[] => versionsByKey.get(textKey) ?? [[null, textKey]]);
  store.run(
    `INSERT OR IGNORE INTO trained_essays SELECT ?, value ->> 1, student_id, ${VERSION_STAMP} FROM json_each(?)
     LEFT JOIN versions ON versions.id = value ->> 0 LEFT JOIN submissions ON submissions.id = submission_id`,
    modelId,
    JSON.stringify(rows),
  );
}

/** Inserts `model`, unless one with the same hash exists under `key`. Returns its id. */
export function insertTrainedModel(store: Store, key: string, model: NewTrainedModel): number {
  const criteria = JSON.stringify(model.criteria);
  const hash = createHash('sha256')
    .update(criteria)
    .update(model.weights ?? '')
    .digest('hex');
  return store.transaction(() => {
    const id =
      loadTrainedModels(store, key).find((existing) => existing.hash === hash)?.id ??
      store.run(
        'INSERT INTO trained_models (kind, rubric_key, hash, network, outcome, criteria, weights) VALUES (?, ?, ?, ?, ?, ?, ?)',
        key === HIGHLIGHTS_KEY ? 'highlights' : 'scores',
        key,
        hash,
        model.network,
        JSON.stringify(model.outcome),
        criteria,
        model.weights,
      );
    insertTrainingRecord(store, id, model.essays);
    return id;
  });
}

/** The models that serve the assignment: its scores model, then its highlights model. */
export function loadActiveModels(store: Store, { id, rubric }: Assignment): TrainedModel[] {
  return [computeRubricKey(rubric), HIGHLIGHTS_KEY].flatMap((key) => loadActiveModel(store, id, key) ?? []);
}

/** The assignment's rubric with its active trained model, if there is one. */
export function loadRubricWithTrainedModel(store: Store, { id, rubric: { name, criteria } }: Assignment): Rubric {
  const baseRubric = { name, criteria: criteria.map((criterion) => ({ ...criterion, id: undefined })) };
  const model = loadActiveModel(store, id, computeRubricKey(baseRubric));
  if (!model) return baseRubric;
  const weights = loadModelWeights(store, model.id);
  return {
    ...baseRubric,
    trained: {
      outcome: model.outcome,
      criteria: model.criteria,
      essays: [...loadTrainingRecord(store, model.id)],
      network:
        model.network && weights
          ? { name: model.network, weights: Buffer.from(weights).toString('base64') }
          : undefined,
    },
  };
}

/** Stores `rubric.trained` and activates it for the assignment, unless the criteria no longer match it. */
export function adoptTrainedModel(store: Store, assignmentId: number, rubric: Rubric): void {
  if (!rubric.trained || !matchesTrainedModel(rubric)) return;
  const { network, ...model } = rubric.trained;
  const weights = network ? Buffer.from(network.weights, 'base64') : null;
  const key = computeRubricKey(rubric);
  store.transaction(() => {
    const modelId = insertTrainedModel(store, key, { ...model, network: network?.name ?? null, weights });
    updateActiveModel(store, assignmentId, key, modelId);
  });
}

/** Gives `toId` the trained models that `fromId` chose. */
export function copyModelChoices(store: Store, fromId: number, toId: number): void {
  const sql =
    'INSERT INTO assignment_models SELECT ?, rubric_key, trained_model_id FROM assignment_models WHERE assignment_id = ?';
  store.run(sql, toId, fromId);
}
