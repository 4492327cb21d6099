// A key point that was proposed from marked essays is a student's own sentence.
import { countWords } from '../../../models/text/word-count.ts';
import { getMeasureKey } from '../../domain/checks/criterion-checks.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { stripToLetters } from '../../domain/training/training-record.ts';
import { IN_LIST, type Store } from '../store.ts';
import { hasTable } from './identifiers.ts';

/** A teacher and a student may well write a shorter statement independently. */
const MIN_WORD_COUNT = 6;

/** The key points that occur word for word in one of `versionIds`, and in no other essay, prompt or source. */
function findQuotedKeyPoints(store: Store, versionIds: number[]): string[] {
  const loadTexts = (sql: string, ...values: string[]): string[] =>
    store.all<{ text: string }>(sql, ...values).map(({ text }) => text);
  const ids = JSON.stringify(versionIds);
  const ownTexts = loadTexts(`SELECT ifnull(body, '') AS text FROM versions WHERE id ${IN_LIST}`, ids).map(
    stripToLetters,
  );
  const quoted = loadTexts(
    `SELECT value AS text FROM criterion_versions, json_each(key_points)
     UNION SELECT value FROM rubric_drafts, json_tree(content) WHERE path GLOB '*.keyPoints'`,
  ).filter(
    (point) => countWords(point) >= MIN_WORD_COUNT && ownTexts.some((text) => text.includes(stripToLetters(point))),
  );
  if (quoted.length === 0) return [];
  const otherTexts = loadTexts(
    `SELECT ifnull(body, '') AS text FROM versions WHERE NOT id ${IN_LIST} UNION ALL SELECT body FROM assignment_texts`,
    ids,
  ).map(stripToLetters);
  return quoted.filter((point) => !otherTexts.some((text) => text.includes(stripToLetters(point))));
}

/** Call before deleting `versionIds`. Reaches every version and draft of every rubric. */
export function deleteQuotedKeyPoints(store: Store, versionIds: number[]): void {
  if (!hasTable(store, 'findings')) return;
  const points = findQuotedKeyPoints(store, versionIds);
  if (points.length === 0) return;
  store.run(
    `UPDATE criterion_versions SET key_points = (SELECT json_group_array(value) FROM json_each(key_points) WHERE NOT value ${IN_LIST})
     WHERE key_points IS NOT NULL`,
    JSON.stringify(points),
  );
  for (const { id, content } of store.all<{ id: number; content: string }>(
    'SELECT assignment_id AS id, content FROM rubric_drafts',
  )) {
    const draft = JSON.parse(content) as Rubric;
    for (const criterion of draft.criteria)
      criterion.keyPoints &&= criterion.keyPoints.filter((point) => !points.includes(point));
    store.run('UPDATE rubric_drafts SET content = ? WHERE assignment_id = ?', JSON.stringify(draft), id);
  }
  const keys = JSON.stringify(points.map((text) => getMeasureKey({ kind: 'key-point', text })));
  for (const table of ['findings', 'check_corrections'])
    store.run(`DELETE FROM ${table} WHERE measure_key ${IN_LIST}`, keys);
}
