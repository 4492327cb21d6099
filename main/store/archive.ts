import type { Store } from './store.ts';

const CLASS_ID = '(SELECT id FROM classes WHERE name = ? AND removed_at IS NULL)';

/** Restoring an assignment that only its class's archiving hides restores that class. */
export function updateAssignmentArchived(store: Store, id: number, isArchived: boolean): void {
  store.transaction(() => {
    if (!isArchived)
      store.run(
        `UPDATE classes SET is_archived = 0 WHERE id IN (
           SELECT class_id FROM assignment_classes JOIN assignments ON assignments.id = assignment_id
           WHERE assignment_id = ? AND NOT archived)`,
        id,
      );
    store.run('UPDATE assignments SET archived = ? WHERE id = ?', Number(isArchived), id);
  });
}

/** An assignment that the class shares stays current for its other classes, until the last of them is archived. */
export function updateClassArchived(store: Store, className: string, isArchived: boolean): void {
  store.transaction(() => {
    store.run(`UPDATE classes SET is_archived = ? WHERE id = ${CLASS_ID}`, Number(isArchived), className);
    store.run(
      `UPDATE assignments SET archived = NOT EXISTS (
         SELECT 1 FROM assignment_classes JOIN classes ON classes.id = class_id
         WHERE assignment_id = assignments.id AND NOT is_archived) OR archived AND ?
       WHERE NOT removed AND id IN (SELECT assignment_id FROM assignment_classes WHERE class_id = ${CLASS_ID})`,
      Number(isArchived),
      className,
    );
  });
}

export function updateCarriedOver(store: Store, assignmentId: number): void {
  store.run('UPDATE assignments SET is_carried_over = 1 WHERE id = ?', assignmentId);
}
