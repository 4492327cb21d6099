import type { EssayAnalysis } from '../../models/scorer/analyse.ts';
import { needsReading, WHOLE_TEXT, type Question } from '../domain/assignments/questions.ts';
import type { StoredFeatures } from '../domain/scoring/scoring-inputs.ts';
import type { Store } from './store.ts';

const ASSIGNMENT_READINGS = `submissions JOIN versions ON submission_id = submissions.id
  JOIN readings ON version_id = versions.id WHERE assignment_id = ?`;

/**
 * The versions that `readerVersion` has still to analyse, in the order of import, each with the questions whose answers
 * it needs. That list is empty for a version that only has an outdated reading to lose.
 */
export function loadMissingReadings(
  store: Store,
  assignmentId: number,
  questions: Question[],
  readerVersion: string,
): Map<number, Question[]> {
  const rows = store.all<{ id: number; question: string; isCurrent: number }>(
    `SELECT versions.id, question, reader_version = ? AS isCurrent FROM ${ASSIGNMENT_READINGS}`,
    readerVersion,
    assignmentId,
  );
  const currentKeys = new Set(rows.flatMap(({ id, question, isCurrent }) => (isCurrent ? `${id} ${question}` : [])));
  const missing = new Map<number, Question[]>(rows.filter(({ isCurrent }) => !isCurrent).map(({ id }) => [id, []]));
  for (const question of questions)
    for (const response of question.responses)
      if (needsReading(question, response) && !currentKeys.has(`${response.id} ${question.title}`))
        missing.set(response.id, [...(missing.get(response.id) ?? []), question]);
  return new Map([...missing].sort(([a], [b]) => a - b));
}

/** Whether an essay of the assignment was last read by a reader other than `readerVersion`, as after an update. */
export function hasOutdatedReadings(store: Store, assignmentId: number, readerVersion: string): boolean {
  const sql = `SELECT 1 FROM ${ASSIGNMENT_READINGS} AND reader_version != ? LIMIT 1`;
  return store.one(sql, assignmentId, readerVersion) !== undefined;
}

/** Stores `analyses`, which are by question, and deletes the version's readings by any other reader. */
export function saveReadings(
  store: Store,
  versionId: number,
  readerVersion: string,
  analyses: [question: string, analysis: EssayAnalysis][],
): void {
  store.transaction(() => {
    store.run('DELETE FROM readings WHERE version_id = ? AND reader_version != ?', versionId, readerVersion);
    for (const [question, { spans, featureBlob, presence }] of analyses)
      store.run(
        'INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?)',
        versionId,
        question,
        readerVersion,
        presence ? JSON.stringify(presence) : null,
        JSON.stringify(spans),
        featureBlob,
      );
  });
}

/** Undefined if the answer has not been analysed. */
export function loadAnalysis(
  store: Store,
  versionId: number,
  question: string,
): Omit<EssayAnalysis, 'spans'> | undefined {
  const row = store.one<{ featureBlob: Uint8Array; presence: string | null }>(
    'SELECT profile AS featureBlob, presence FROM readings WHERE version_id = ? AND question = ?',
    versionId,
    question,
  );
  return row && { ...row, presence: (JSON.parse(row.presence ?? 'null') as EssayAnalysis['presence']) ?? undefined };
}

export function loadAnalysedVersionIds(
  store: Store,
  assignmentId: number,
  readerVersion: string,
  question: string,
): Set<number> {
  const sql = `SELECT versions.id FROM ${ASSIGNMENT_READINGS} AND reader_version = ? AND question = ?`;
  return new Set(store.all<{ id: number }>(sql, assignmentId, readerVersion, question).map(({ id }) => id));
}

/** In the order of import. `contentHash` is that of the whole version. */
export function loadFeatureBlobs(
  store: Store,
  assignmentId: number,
  readerVersion: string,
  question = WHOLE_TEXT,
): StoredFeatures[] {
  return store.all<StoredFeatures>(
    `SELECT versions.id, content_hash AS contentHash, profile AS featureBlob
     FROM ${ASSIGNMENT_READINGS} AND reader_version = ? AND question = ? ORDER BY versions.id`,
    assignmentId,
    readerVersion,
    question,
  );
}
