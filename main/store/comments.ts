import type { PassageComment } from '../domain/feedback/comments.ts';
import type { ScoreSnapshot } from '../domain/feedback/feedback.ts';
import type { Store } from './store.ts';

/** Ordered by passage start: those in the body, then those in each excluded part. */
export function loadPassageComments(store: Store, versionId: number): PassageComment[] {
  const rows = store.all<Omit<PassageComment, 'partIndex'> & { partIndex: number | null }>(
    `SELECT id, part_index AS partIndex, passage_start AS start, passage_end AS end, body FROM comments
     WHERE version_id = ? AND passage_start IS NOT NULL ORDER BY part_index, passage_start, id`,
    versionId,
  );
  return rows.map(({ partIndex, ...comment }) => (partIndex === null ? comment : { ...comment, partIndex }));
}

export function insertPassageComment(
  store: Store,
  versionId: number,
  { partIndex, start, end, body }: Omit<PassageComment, 'id'>,
): number {
  return store.run(
    'INSERT INTO comments (version_id, part_index, passage_start, passage_end, body) VALUES (?, ?, ?, ?, ?)',
    versionId,
    partIndex ?? null,
    start,
    end,
    body,
  );
}

/** A null `body` deletes the comment. */
export function updatePassageComment(store: Store, id: number, body: string | null): void {
  if (body === null) store.run('DELETE FROM comments WHERE id = ?', id);
  else store.run('UPDATE comments SET body = ? WHERE id = ?', body, id);
}

interface AnswerCommentKey extends Pick<PassageComment, 'start' | 'end'> {
  versionId: number;
  criterionId: number;
}

function findAnswerComment(
  store: Store,
  { versionId, criterionId, start, end }: AnswerCommentKey,
): Pick<PassageComment, 'id' | 'body'> | undefined {
  return store.one(
    'SELECT id, body FROM comments WHERE version_id = ? AND criterion_id = ? AND passage_start = ? AND passage_end = ?',
    versionId,
    criterionId,
    start,
    end,
  );
}

export const loadAnswerComment = (store: Store, key: AnswerCommentKey): string =>
  findAnswerComment(store, key)?.body ?? '';

/** An empty `body` deletes the comment. */
export function updateAnswerComment(store: Store, key: AnswerCommentKey, body: string): void {
  const existing = findAnswerComment(store, key);
  if (existing) updatePassageComment(store, existing.id, body || null);
  else if (body)
    store.run(
      'INSERT INTO comments (version_id, criterion_id, passage_start, passage_end, body) VALUES (?, ?, ?, ?, ?)',
      key.versionId,
      key.criterionId,
      key.start,
      key.end,
      body,
    );
}

export function loadEssayComment(store: Store, versionId: number): string | undefined {
  return store.one<{ body: string }>(
    'SELECT body FROM comments WHERE version_id = ? AND passage_start IS NULL',
    versionId,
  )?.body;
}

export function updateEssayComment(store: Store, versionId: number, body: string): void {
  store.transaction(() => {
    store.run('DELETE FROM comments WHERE version_id = ? AND passage_start IS NULL', versionId);
    if (body) store.run('INSERT INTO comments (version_id, body) VALUES (?, ?)', versionId, body);
  });
}

export function loadEditedFeedback(store: Store, versionId: number): string | undefined {
  return store.one<{ body: string }>('SELECT body FROM feedback WHERE version_id = ?', versionId)?.body;
}

/** Undefined unless the feedback has been edited. */
export function loadFeedbackScores(store: Store, versionId: number): ScoreSnapshot | undefined {
  const row = store.one<{ scores: string }>('SELECT scores FROM feedback WHERE version_id = ?', versionId);
  return row && (JSON.parse(row.scores) as ScoreSnapshot);
}

/** A null `body` reverts to the generated draft. */
export function updateEditedFeedback(
  store: Store,
  versionId: number,
  body: string | null,
  scores: ScoreSnapshot,
): void {
  if (body === null) store.run('DELETE FROM feedback WHERE version_id = ?', versionId);
  else store.run('INSERT OR REPLACE INTO feedback VALUES (?, ?, ?)', versionId, body, JSON.stringify(scores));
}

/** The teacher's reusable comments, newest first. */
export function loadBankComments(store: Store): string[] {
  return store.all<{ body: string }>('SELECT body FROM comment_bank ORDER BY id DESC').map(({ body }) => body);
}

export function updateCommentBank(store: Store, body: string, isInBank: boolean): void {
  store.run(
    isInBank ? 'INSERT OR IGNORE INTO comment_bank (body) VALUES (?)' : 'DELETE FROM comment_bank WHERE body = ?',
    body,
  );
}
