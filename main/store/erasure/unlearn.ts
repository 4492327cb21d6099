// Deletes or resets every model that was fitted to a student's work.
import { loadDescendantIds } from '../finals.ts';
import { IN_LIST, type Store } from '../store.ts';
import { loadTextKeysByContent } from '../text-keys.ts';
import { hasTable, VERSION_STAMP } from './identifiers.ts';

export interface ErasedVersion {
  assignmentId: number;
  /** When the version was made. */
  createdAt: string;
  /** Its content hash. */
  contentHash: string;
}

interface Author {
  rowIds: number[];
  /** The `VERSION_STAMP` of each of the author's versions, in this database or any backup. */
  stamps: string[];
}

export interface UnlearnResult {
  /** The assignments whose scorers must be refitted. */
  refitAssignmentIds: number[];
  /** The titles and classes of assignments whose rubrics' learned priors depended on this student and were reset. */
  resetRubricTitles: string[];
  /** How many trained models were deleted. */
  deletedModelCount: number;
}

/** The values by which a prior or a model can refer to the author's work. */
interface WorkIdentifiers extends Author {
  /** Text keys, and the content hashes that release 0.1.0 recorded instead. */
  hashes: string[];
  /** The creation times of the assignments that have or had an essay by the author. */
  origins: string[];
  /** When each of the author's versions was made, and each of those whose assignment is no longer known. */
  importTimes: string[];
  orphanImportTimes: string[];
}

const getImportTime = (stamp: string): string => stamp.split(' ')[1];

function loadWorkIdentifiers(store: Store, versions: ErasedVersion[], { rowIds, stamps }: Author): WorkIdentifiers {
  const deleted = hasTable(store, 'deleted_versions')
    ? store.all<{ stamp: string; origin: string }>(
        `SELECT stamp, origin FROM deleted_versions WHERE student_id ${IN_LIST} OR stamp ${IN_LIST}`,
        JSON.stringify(rowIds),
        JSON.stringify(stamps),
      )
    : [];
  const stored = store.all<{ stamp: string }>(
    `SELECT ${VERSION_STAMP} AS stamp FROM versions WHERE id ${IN_LIST}`,
    JSON.stringify(stamps.map((stamp) => parseInt(stamp))),
  );
  const assignments = store.all<{ origin: string }>(
    `SELECT created_at AS origin FROM assignments WHERE id ${IN_LIST}`,
    JSON.stringify(versions.map(({ assignmentId }) => assignmentId)),
  );
  const knownStamps = new Set([...deleted, ...stored].map(({ stamp }) => stamp));
  const allStamps = [...stamps, ...deleted.map(({ stamp }) => stamp)];
  const contentHashes = versions.map(({ contentHash }) => contentHash);
  return {
    rowIds,
    stamps: allStamps,
    hashes: [...contentHashes, ...loadTextKeysByContent(store, contentHashes).values()],
    origins: [...assignments, ...deleted].map(({ origin }) => origin),
    importTimes: [...versions.map(({ createdAt }) => createdAt), ...allStamps.map(getImportTime)],
    orphanImportTimes: stamps.filter((stamp) => !knownStamps.has(stamp)).map(getImportTime),
  };
}

/** Deletes the assignments' scorers and predictions, except those that an approval references. */
function deleteScorers(store: Store, assignmentIds: number[]): void {
  const list = JSON.stringify(assignmentIds);
  store.run(`DELETE FROM models WHERE assignment_id ${IN_LIST} AND id NOT IN (SELECT model_id FROM approvals)`, list);
  store.run(
    `DELETE FROM predictions WHERE model_id IN (SELECT id FROM models WHERE assignment_id ${IN_LIST})
     AND (model_id, version_id) NOT IN (SELECT model_id, version_id FROM approvals)`,
    list,
  );
  store.run(`UPDATE models SET fingerprint = '' WHERE assignment_id ${IN_LIST}`, list);
}

/**
 * Clears the priors that rubrics learned from the author's texts or assignments, and returns the assignments that use
 * those rubrics. Where a prior's origin is unknown, or the essay's is, it is cleared unless the times rule that out.
 */
function resetLearnedPriors(store: Store, work: WorkIdentifiers): { id: number; title: string }[] {
  const cleared = store.all<{ id: number }>(
    `UPDATE criterion_versions SET learned = NULL FROM rubric_versions
     WHERE rubric_versions.id = rubric_version_id AND learned IS NOT NULL AND (
       EXISTS (SELECT 1 FROM json_each(learned, '$.essays') WHERE value ${IN_LIST})
       OR EXISTS (SELECT 1 FROM json_each(?) WHERE value <= created_at)
         AND (learned -> 'from' IS NULL OR EXISTS (SELECT 1 FROM json_each(learned, '$.from') WHERE value ${IN_LIST}))
       OR learned -> 'essays' IS NULL AND EXISTS (
         SELECT 1 FROM json_each(learned, '$.from') AS origin, json_each(?) AS imported
         WHERE imported.value BETWEEN origin.value AND created_at))
     RETURNING rubric_version_id AS id`,
    ...[work.hashes, work.importTimes, work.origins, work.orphanImportTimes].map((list) => JSON.stringify(list)),
  );
  return store.all(
    `SELECT assignments.id, title || ' (' || group_concat(name, ', ') || ')' AS title
     FROM assignments JOIN assignment_classes ON assignment_id = assignments.id JOIN classes ON classes.id = class_id
     WHERE rubric_version_id ${IN_LIST} GROUP BY 1`,
    JSON.stringify(cleared.map(({ id }) => id)),
  );
}

/**
 * Deletes every model trained on the author's essays, because a network cannot unlearn one. Returns the number deleted
 * and the assignments that they scored.
 */
function deleteTrainedModels(
  store: Store,
  { hashes, rowIds, stamps }: WorkIdentifiers,
): { count: number; scoredAssignmentIds: number[] } {
  if (!hasTable(store, 'trained_models')) return { count: 0, scoredAssignmentIds: [] };
  const ids = store
    .all<{ id: number }>(
      `SELECT DISTINCT trained_model_id AS id FROM trained_essays
       WHERE content_hash ${IN_LIST} OR student_id ${IN_LIST} OR stamp ${IN_LIST}`,
      ...[hashes, rowIds, stamps].map((list) => JSON.stringify(list)),
    )
    .map(({ id }) => id);
  const list = JSON.stringify(ids);
  const scoredAssignments = store.all<{ id: number }>(
    `SELECT assignment_id AS id FROM models WHERE trained_model_id ${IN_LIST}`,
    list,
  );
  store.run(`DELETE FROM trained_models WHERE id ${IN_LIST}`, list);
  return { count: ids.length, scoredAssignmentIds: scoredAssignments.map(({ id }) => id) };
}

/** Clears everything derived from `versions`, or from previously deleted essays by `author`. */
export function unlearnVersions(store: Store, versions: ErasedVersion[], author: Author): UnlearnResult {
  const work = loadWorkIdentifiers(store, versions, author);
  const resetAssignments = resetLearnedPriors(store, work);
  const { count, scoredAssignmentIds } = deleteTrainedModels(store, work);
  const affectedIds = [
    ...versions.map(({ assignmentId }) => assignmentId),
    ...scoredAssignmentIds,
    ...resetAssignments.map(({ id }) => id),
  ];
  const finalIds = hasTable(store, 'finals') ? loadDescendantIds(store, affectedIds) : [];
  const refitAssignmentIds = [...new Set([...affectedIds, ...finalIds])];
  deleteScorers(store, refitAssignmentIds);
  return {
    refitAssignmentIds,
    resetRubricTitles: resetAssignments.map(({ title }) => title),
    deletedModelCount: count,
  };
}
