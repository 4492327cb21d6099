// An assignment's classes and their due dates.
import type { LocalTime } from '../../domain/grades/lateness.ts';
import { findNamedClass } from '../../domain/students/import-classes.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { deleteAssignmentClass, findOrInsertClass, insertAssignmentClass, updateDueDate } from '../../store/classes.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

/** A class of that name is created if there is none. */
export function addAssignmentClass({ store }: StoreService, assignmentId: number, className: string): void {
  const { id } = loadAssignment(store, assignmentId);
  store.transaction(() => insertAssignmentClass(store, id, findOrInsertClass(store, className)));
}

/** Moves the class's essays in this assignment to the trash. */
export function removeAssignmentClass(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  classId: number,
): void {
  if (loadAssignment(store, assignmentId).assignedClasses.every(({ id }) => id === classId))
    throw new UserError('The assignment needs a class.');
  store.transaction(() => deleteAssignmentClass(store, assignmentId, classId, new Date().toISOString()));
  void scheduler.scheduleAnalysis(assignmentId);
}

/** Lateness is computed when it is read, so nothing else is written. */
export function setDueDate(
  { store }: StoreService,
  assignmentId: number,
  dueAt: LocalTime | null,
  classId?: number,
): void {
  updateDueDate(store, assignmentId, dueAt, classId);
}

/** The id of the assignment's class that `name` refers to. */
export function findAssignedClassId({ store }: StoreService, assignmentId: number, name: string): number {
  const { assignedClasses, classes } = loadAssignment(store, assignmentId);
  const assigned = findNamedClass(assignedClasses, name);
  if (!assigned) throw new UserError(`The assignment has no class "${name}". It has: ${classes.join('; ')}.`);
  return assigned.id;
}
