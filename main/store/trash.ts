// Lists and restores removed rows. `removal.ts` removes and erases them.
import { getRestoredClassName, type TrashItem, type TrashKey } from '../domain/history/trash.ts';
import { UserError } from '../errors.ts';
import { insertAssignmentClass } from './classes.ts';
import { IN_LIST, type Store } from './store.ts';
import { rejoinVersion } from './versions.ts';

/** Pairs each removed class with the assignments that were removed with it. */
const CLASS_MEMBERS = `SELECT class_id, assignment_id FROM assignment_classes
  JOIN classes ON classes.id = class_id JOIN assignments ON assignments.id = assignment_id
  WHERE assignments.removed_at = classes.removed_at`;

/** The essays that were removed with their class from an assignment that other classes still have. */
const CLASS_ESSAYS = `SELECT submissions.id, class_id, removed_from FROM submissions JOIN classes ON classes.id = class_id
  WHERE submissions.removed_at = classes.removed_at`;

/** The assignments that a removed class shared with other classes. */
const CLASS_LINKS = `SELECT class_id, assignment_id FROM removed_assignment_classes AS link JOIN classes ON classes.id = class_id
  WHERE link.removed_at = classes.removed_at`;

/** The items removed after `cutoff`, newest first. A removed assignment's removed essays appear once it is restored. */
export function loadTrashItems(store: Store, cutoff: string): TrashItem[] {
  return store.all<TrashItem>(
    `WITH members AS (${CLASS_MEMBERS}), class_essays AS (${CLASS_ESSAYS}), class_work (class_id, assignment_id, essayCount) AS (
       SELECT class_id, assignment_id, (SELECT count(*) FROM submissions WHERE assignment_id = members.assignment_id) FROM members
       UNION ALL SELECT class_id, assignment_id,
         (SELECT count(*) FROM class_essays WHERE class_id = links.class_id AND removed_from = links.assignment_id)
       FROM (${CLASS_LINKS}) AS links
     ), items (kind, id, name, context, essayCount, removedAt, versionFile) AS (
       SELECT 'essay', submissions.id,
         ifnull(students.name, (SELECT file_name FROM versions WHERE submission_id = submissions.id ORDER BY id DESC)),
         title, 1, submissions.removed_at,
         (SELECT file_name FROM versions WHERE submission_id = submissions.id AND sibling_version_id IS NOT NULL)
       FROM submissions JOIN assignments ON assignments.id = removed_from LEFT JOIN students ON students.id = student_id
       WHERE NOT removed AND submissions.id NOT IN (SELECT id FROM class_essays)
       UNION ALL
       SELECT 'assignment', id, title,
         (SELECT group_concat(name, ', ') FROM assignment_classes JOIN classes ON classes.id = class_id
          WHERE assignment_id = assignments.id),
         (SELECT count(*) FROM submissions WHERE assignment_id = assignments.id), removed_at, NULL
       FROM assignments WHERE removed AND id NOT IN (SELECT assignment_id FROM members)
       UNION ALL
       SELECT 'class', classes.id, name, group_concat(title, ', ' ORDER BY assignments.id),
         sum(essayCount), classes.removed_at, NULL
       FROM class_work JOIN classes ON classes.id = class_id JOIN assignments ON assignments.id = assignment_id
       GROUP BY classes.id)
     SELECT * FROM items WHERE removedAt > ? ORDER BY removedAt DESC, id DESC`,
    cutoff,
  );
}

/** The assignments that the item consists of, or the one that an essay was removed from. */
export function loadTrashAssignmentIds(store: Store, { kind, id }: TrashKey): number[] {
  const sql = {
    essay: 'SELECT removed_from AS id FROM submissions WHERE id = ?',
    assignment: 'SELECT id FROM assignments WHERE id = ?',
    class: `SELECT assignment_id AS id FROM (${CLASS_MEMBERS}) WHERE class_id = ?`,
  }[kind];
  return store.all<{ id: number }>(sql, id).map((row) => row.id);
}

export function loadTrashClassEssays(store: Store, classId: number): { id: number; assignmentId: number }[] {
  return store.all(`SELECT id, removed_from AS assignmentId FROM (${CLASS_ESSAYS}) WHERE class_id = ?`, classId);
}

/** Returns a removed class to the assignments that it shared. */
export function restoreClassLinks(store: Store, classId: number): void {
  const links = store.all<{ id: number }>(
    `SELECT assignment_id AS id FROM (${CLASS_LINKS}) WHERE class_id = ?`,
    classId,
  );
  for (const { id } of links) insertAssignmentClass(store, id, classId);
  restoreAssignments(
    store,
    links.map(({ id }) => id),
  );
}

/** Throws if the student would then have two essays in the assignment. */
export function restoreSubmission(store: Store, submissionId: number): void {
  store.transaction(() => {
    store.run(
      'UPDATE submissions SET assignment_id = removed_from, removed_from = NULL, removed_at = NULL WHERE id = ?',
      submissionId,
    );
    // The essay may have been removed with its class.
    const link = store.one<{ assignmentId: number; classId: number }>(
      'SELECT assignment_id AS assignmentId, class_id AS classId FROM submissions WHERE id = ? AND class_id IS NOT NULL',
      submissionId,
    );
    if (link) insertAssignmentClass(store, link.assignmentId, link.classId);
    if (link) restoreAssignments(store, [link.assignmentId]);
    rejoinVersion(store, submissionId);
    const conflict = store.one<{ name: string | null; title: string }>(
      `SELECT name, title FROM submissions AS restored JOIN submissions AS other USING (assignment_id, student_id)
       JOIN students ON students.id = student_id JOIN assignments ON assignments.id = assignment_id
       WHERE restored.id = ? AND other.id != restored.id`,
      submissionId,
    );
    if (conflict)
      throw new UserError(
        `${conflict.name ?? 'That student'} now has another essay in “${conflict.title}”. Remove that one first, then restore this one.`,
      );
  });
}

/** Also restores the assignments' classes, under another name if theirs has been reused. */
export function restoreAssignments(store: Store, assignmentIds: number[]): void {
  const ids = JSON.stringify(assignmentIds);
  store.transaction(() => {
    store.run(`UPDATE assignments SET removed = 0, removed_at = NULL WHERE id ${IN_LIST}`, ids);
    const removedClasses = store.all<{ id: number; name: string }>(
      `SELECT id, name FROM classes WHERE removed_at IS NOT NULL
       AND id IN (SELECT class_id FROM assignment_classes WHERE assignment_id ${IN_LIST})`,
      ids,
    );
    for (const { id, name } of removedClasses) {
      const usedNames = store.all<{ name: string }>('SELECT name FROM classes WHERE removed_at IS NULL');
      const restoredName = getRestoredClassName(
        name,
        usedNames.map((row) => row.name),
      );
      store.run('UPDATE classes SET name = ?, removed_at = NULL WHERE id = ?', restoredName, id);
    }
  });
}

/** Backdates the item, so that `eraseExpired` erases it, at the next launch if it is interrupted. */
export function expireTrashItem(store: Store, key: TrashKey): void {
  const expireRows = (table: string, ids: number[]): void =>
    void store.run(
      `UPDATE ${table} SET removed_at = ? WHERE id ${IN_LIST}`,
      new Date(0).toISOString(),
      JSON.stringify(ids),
    );
  if (key.kind === 'essay') return expireRows('submissions', [key.id]);
  expireRows('assignments', loadTrashAssignmentIds(store, key));
  if (key.kind !== 'class') return;
  expireRows(
    'submissions',
    loadTrashClassEssays(store, key.id).map(({ id }) => id),
  );
  store.run(
    'UPDATE removed_assignment_classes SET removed_at = ? WHERE class_id = ?',
    new Date(0).toISOString(),
    key.id,
  );
}
