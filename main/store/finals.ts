// The links from finals to their drafts. An assignment in the trash keeps its links, and is skipped in a chain.
import type { AssignmentLinks, LinkedAssignment, PairableEssay } from '../domain/finals/finals.ts';
import { IN_LIST, type Store } from './store.ts';
import { CURRENT_VERSION_ID } from './versions.ts';

/** A null `draftId` deletes the link. */
export function updateDraftLink(store: Store, finalId: number, draftId: number | null): void {
  if (draftId === null) store.run('DELETE FROM finals WHERE assignment_id = ?', finalId);
  else
    store.run(
      'INSERT INTO finals VALUES (?, ?) ON CONFLICT DO UPDATE SET draft_id = excluded.draft_id',
      finalId,
      draftId,
    );
}

/** The assignment's draft, then that draft's draft, and so on. */
export function loadDrafts(store: Store, finalId: number): LinkedAssignment[] {
  return store.all(
    `WITH RECURSIVE chain (id, depth) AS (
       SELECT ?, 0 UNION ALL SELECT draft_id, depth + 1 FROM chain JOIN finals ON assignment_id = chain.id)
     SELECT id, title FROM chain JOIN assignments USING (id) WHERE depth > 0 AND NOT removed ORDER BY depth`,
    finalId,
  );
}

/** The assignments whose nearest draft outside the trash is `draftId`, oldest first. */
export function loadFinals(store: Store, draftId: number): LinkedAssignment[] {
  return store.all(
    `WITH RECURSIVE chain (id) AS (
       SELECT assignment_id FROM finals WHERE draft_id = ?
       UNION SELECT assignment_id FROM chain JOIN assignments USING (id) JOIN finals ON draft_id = id WHERE removed)
     SELECT id, title FROM chain JOIN assignments USING (id) WHERE NOT removed ORDER BY id`,
    draftId,
  );
}

/** The assignments that follow any of `draftIds`, directly or not, including those in the trash. */
export function loadDescendantIds(store: Store, draftIds: number[]): number[] {
  return store
    .all<{ id: number }>(
      `WITH RECURSIVE chain (id) AS (
         SELECT assignment_id FROM finals WHERE draft_id ${IN_LIST}
         UNION SELECT assignment_id FROM chain JOIN finals ON draft_id = id)
       SELECT id FROM chain`,
      JSON.stringify(draftIds),
    )
    .map(({ id }) => id);
}

export function loadLinks(store: Store, id: number): AssignmentLinks {
  const sql = 'SELECT title FROM finals JOIN assignments ON id = draft_id WHERE assignment_id = ? AND removed';
  return {
    draft: loadDrafts(store, id).at(0),
    removedDraftTitle: store.one<{ title: string }>(sql, id)?.title,
    finals: loadFinals(store, id),
  };
}

/** Every version in the assignment. */
export function loadPairableEssays(store: Store, assignmentId: number): PairableEssay[] {
  return store
    .all<PairableEssay>(
      `SELECT versions.id, student_id AS studentId, file_name AS file, content_hash AS contentHash,
         versions.id = ${CURRENT_VERSION_ID} AS isCurrent, EXISTS (SELECT 1 FROM marks WHERE version_id = versions.id) AS hasMarks
       FROM submissions JOIN versions ON submission_id = submissions.id WHERE assignment_id = ? ORDER BY versions.id`,
      assignmentId,
    )
    .map((row) => ({ ...row, isCurrent: Boolean(row.isCurrent), hasMarks: Boolean(row.hasMarks) }));
}

/** The assignments, including removed ones, that were created at one of `createdAts`. See `learned.from`. */
export function loadOriginIds(store: Store, createdAts: string[]): number[] {
  const sql = `SELECT id FROM assignments WHERE created_at ${IN_LIST}`;
  return store.all<{ id: number }>(sql, JSON.stringify(createdAts)).map(({ id }) => id);
}
