import type { CommentUse } from '../../models/comments/match-comments.ts';
import type { SuggestedComment, SuggestionDecision } from '../domain/feedback/suggested-comments.ts';
import type { Store } from './store.ts';

/** These bound the work for one essay, however many comments the workspace has. */
const MAX_SCANNED_COMMENTS = 10_000;
const MAX_WORDINGS = { thisAssignment: 500, otherAssignments: 150 };
const MAX_USES = 2;
/** A longer comment is about one essay. */
const MAX_BODY_LENGTH = 400;

export interface EarlierComment {
  body: string;
  uses: (Omit<CommentUse, 'textIndex'> & { versionId: number })[];
}

/**
 * The distinct comments on the bodies of essays other than `versionId`, outside the trash. Those of `assignmentId` come
 * first, then the most used, then the newest.
 */
export function loadEarlierComments(store: Store, assignmentId: number, versionId: number): EarlierComment[] {
  const rows = store.all<{ body: string; uses: string }>(
    `WITH recent AS (
       SELECT comments.id, comments.body, version_id, passage_start, passage_end, assignment_id = ? AS is_same
       FROM comments CROSS JOIN versions ON versions.id = version_id CROSS JOIN submissions ON submissions.id = submission_id
       CROSS JOIN assignments ON assignments.id = assignment_id
       WHERE NOT removed AND version_id != ? AND passage_start IS NOT NULL AND part_index IS NULL AND criterion_id IS NULL
         AND length(comments.body) BETWEEN 1 AND ?
       ORDER BY comments.id DESC LIMIT ?),
     wordings AS (
       SELECT body, max(is_same) AS is_same,
         row_number() OVER (PARTITION BY max(is_same) ORDER BY count(*) DESC, max(id) DESC) AS rank,
         json_group_array(json_array(is_same, id, version_id, passage_start, passage_end)) AS uses
       FROM recent GROUP BY body)
     SELECT body, uses FROM wordings WHERE rank <= iif(is_same, ?, ?) ORDER BY is_same DESC, rank`,
    assignmentId,
    versionId,
    MAX_BODY_LENGTH,
    MAX_SCANNED_COMMENTS,
    MAX_WORDINGS.thisAssignment,
    MAX_WORDINGS.otherAssignments,
  );
  return rows.map(({ body, uses }) => ({
    body,
    uses: (JSON.parse(uses) as number[][])
      .sort((a, b) => b[0] - a[0] || b[1] - a[1])
      .slice(0, MAX_USES)
      .map(([isSame, , id, start, end]) => ({ versionId: id, start, end, isSameAssignment: isSame === 1 })),
  }));
}

/** The names of every student in the workspace, with their earlier spellings. */
export function loadAllStudentNames(store: Store): string[] {
  return store
    .all<{ name: string }>('SELECT name FROM students WHERE name IS NOT NULL UNION SELECT name FROM student_aliases')
    .map(({ name }) => name);
}

export function loadSuggestionDecisions(store: Store, assignmentId: number): SuggestionDecision[] {
  return store
    .all<Omit<SuggestionDecision, 'isAccepted'> & { isAccepted: number }>(
      `SELECT version_id AS versionId, suggestion_key AS key, passage_start AS start, passage_end AS end,
         is_accepted AS isAccepted
       FROM submissions JOIN versions ON submission_id = submissions.id
       JOIN suggestion_decisions ON version_id = versions.id WHERE assignment_id = ?`,
      assignmentId,
    )
    .map((row) => ({ ...row, isAccepted: Boolean(row.isAccepted) }));
}

/** Returns false, and changes nothing, if the suggestion has been decided already. */
export function insertSuggestionDecision(
  store: Store,
  versionId: number,
  { key, start, end }: Pick<SuggestedComment, 'key' | 'start' | 'end'>,
  isAccepted: boolean,
): boolean {
  if (store.one('SELECT 1 FROM suggestion_decisions WHERE version_id = ? AND suggestion_key = ?', versionId, key))
    return false;
  store.run('INSERT INTO suggestion_decisions VALUES (?, ?, ?, ?, ?)', versionId, key, start, end, Number(isAccepted));
  return true;
}
