import type { GroupRow } from '../domain/students/student.ts';
import type { Store } from './store.ts';

/** Replaces the student's labels of the kinds in `labels` only. */
export function saveGroupLabels(store: Store, studentId: number, labels: GroupRow['labels']): void {
  for (const [kind, label] of Object.entries(labels)) {
    store.run('DELETE FROM student_groups WHERE student_id = ? AND kind = ? COLLATE NOCASE', studentId, kind);
    store.run('INSERT INTO student_groups VALUES (?, ?, ?)', studentId, kind, label);
  }
}

export function deleteGroupLabels(store: Store, assignmentId: number): void {
  store.run(
    'DELETE FROM student_groups WHERE student_id IN (SELECT student_id FROM submissions WHERE assignment_id = ?)',
    assignmentId,
  );
}

/** The group labels of each essay's author, keyed by essay id. */
export function loadGroupLabels(store: Store, assignmentId: number): Map<number, Record<string, string>> {
  const rows = store.all<{ id: number; labels: string }>(
    `SELECT versions.id, json_group_object(kind, label) AS labels FROM submissions JOIN student_groups USING (student_id)
     JOIN versions ON submission_id = submissions.id WHERE assignment_id = ? GROUP BY versions.id`,
    assignmentId,
  );
  return new Map(rows.map(({ id, labels }) => [id, JSON.parse(labels) as Record<string, string>]));
}
