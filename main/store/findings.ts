import type { Finding } from '../../models/scorer/measure.ts';
import { addOffsets, removeCorrections, type EssayFindings } from '../domain/checks/corrections.ts';
import { parseSpans } from './highlights.ts';
import { bindOptionalList, buildOptionalListSql, IN_LIST, type Store } from './store.ts';

/** Identifies one measure of one answer. `key` is from `getMeasureKey`. */
export interface FindingKey {
  versionId: number;
  question: string;
  key: string;
}

type MeasureRow = Omit<FindingKey, 'question'>;

interface CorrectedRow {
  versionId: number;
  isLive: number;
}

/** Selects the rows of `table` for an assignment id. */
const selectRows = (columns: string, table: string): string =>
  `SELECT version_id AS versionId, ${columns} FROM submissions JOIN versions ON submission_id = submissions.id
   JOIN ${table} ON version_id = versions.id WHERE assignment_id = ?`;

/** By version id, for the versions that have a finding for any of `measureKeys`. A finding may be outdated. */
export function loadFindings(
  store: Store,
  assignmentId: number,
  question: string,
  measureKeys: string[],
  versionIds?: number[],
): Map<number, EssayFindings> {
  const essays = new Map<number, EssayFindings>();
  if (measureKeys.length === 0) return essays;
  // Corrections outside `versionIds` also affect the selected findings, unless their essay is in the trash.
  const correctionRows = store.all<CorrectedRow & { key: string; value: number }>(
    `${selectRows('removed_at IS NULL AS isLive, measure_key AS key, value', 'check_corrections')} AND question = ?`,
    assignmentId,
    question,
  );
  const spanRows = store.all<CorrectedRow & { spans: string }>(
    selectRows('removed_at IS NULL AS isLive, spans', 'corrected_highlights'),
    assignmentId,
  );
  const correctedIds = new Set([...correctionRows, ...spanRows].flatMap((row) => (row.isLive ? row.versionId : [])));
  const loadedIds = versionIds && [...versionIds, ...correctedIds];
  const findingRows = store.all<MeasureRow & { finding: string }>(
    `${selectRows('measure_key AS key, finding', 'findings')} AND question = ? AND measure_key ${IN_LIST}
     AND ${buildOptionalListSql('version_id', loadedIds)}`,
    assignmentId,
    question,
    JSON.stringify(measureKeys),
    bindOptionalList(loadedIds),
  );
  for (const [versionId, rows] of Map.groupBy(findingRows, (row) => row.versionId)) {
    const findings = new Map(rows.map(({ key, finding }) => [key, JSON.parse(finding) as Finding]));
    essays.set(versionId, removeCorrections({ findings }));
  }
  for (const { versionId, key, value } of correctionRows) essays.get(versionId)?.correctedValues.set(key, value);
  for (const { versionId, spans } of spanRows)
    if (essays.has(versionId)) essays.get(versionId)!.correctedSpans = parseSpans(store, versionId, spans);
  const selectedIds = new Set(versionIds ?? essays.keys());
  const selected = new Map([...essays].filter(([versionId]) => selectedIds.has(versionId)));
  addOffsets(
    [...selected.values()],
    [...correctedIds].flatMap((versionId) => essays.get(versionId) ?? []),
    measureKeys,
  );
  return selected;
}

/** The input hashes of the stored findings for `question`, by version id and then by measure key. */
export function loadFindingHashes(
  store: Store,
  assignmentId: number,
  question: string,
): Map<number, Map<string, string>> {
  const rows = store.all<MeasureRow & { hash: string }>(
    `${selectRows('measure_key AS key, input_hash AS hash', 'findings')} AND question = ?`,
    assignmentId,
    question,
  );
  const groups = Map.groupBy(rows, ({ versionId }) => versionId);
  return new Map(
    [...groups].map(([versionId, group]) => [versionId, new Map(group.map(({ key, hash }) => [key, hash]))]),
  );
}

/** Does nothing if the version has been deleted meanwhile. */
export function saveFinding(
  store: Store,
  { versionId, question, key }: FindingKey,
  inputHash: string,
  finding: Finding,
): void {
  const sql = 'INSERT OR REPLACE INTO findings SELECT id, ?, ?, ?, ? FROM versions WHERE id = ?';
  store.run(sql, question, key, inputHash, JSON.stringify(finding), versionId);
}

/** Call when the model's highlights of the version have changed. Key points do not depend on them. */
export function expireSpanFindings(store: Store, versionId: number): void {
  store.run(
    "UPDATE findings SET input_hash = '' WHERE version_id = ? AND measure_key NOT GLOB 'key-point:*'",
    versionId,
  );
}

/** The teacher's results for one answer, by measure key. */
export function loadCheckCorrections(store: Store, versionId: number, question: string): Map<string, number> {
  const sql = 'SELECT measure_key AS key, value FROM check_corrections WHERE version_id = ? AND question = ?';
  return new Map(
    store.all<{ key: string; value: number }>(sql, versionId, question).map(({ key, value }) => [key, value]),
  );
}

/** A null `value` deletes the correction. */
export function updateCheckCorrection(
  store: Store,
  { versionId, question, key }: FindingKey,
  value: number | null,
): void {
  const values = [versionId, question, key];
  if (value === null)
    store.run('DELETE FROM check_corrections WHERE version_id = ? AND question = ? AND measure_key = ?', ...values);
  else store.run('INSERT OR REPLACE INTO check_corrections VALUES (?, ?, ?, ?)', ...values, value);
}
