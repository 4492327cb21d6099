import type { MissingOutcome, MissingWork } from '../../domain/students/roster.ts';
import { UserError } from '../../errors.ts';
import { loadEssays } from '../../store/essays.ts';
import { updateOwnDaysLate } from '../../store/lateness.ts';
import { loadMissingWork, updateMissingOutcome } from '../../store/missing-work.ts';
import type { StoreService } from '../services.ts';

export function listMissingWork({ store }: StoreService, assignmentId: number, classId?: number): MissingWork[] {
  return loadMissingWork(store, assignmentId, classId);
}

/** A null `outcome` takes a zero or an excusal back. */
export function setMissingOutcome(
  { store }: StoreService,
  assignmentId: number,
  authorIds: number[],
  outcome: MissingOutcome | null,
): void {
  store.transaction(() => {
    const missingIds = new Set(loadMissingWork(store, assignmentId).map(({ authorId }) => authorId));
    if (!authorIds.every((id) => missingIds.has(id)))
      throw new UserError('That student now has an essay here, or is no longer on the roster.');
    for (const id of authorIds) updateMissingOutcome(store, assignmentId, id, outcome);
  });
}

/** Enters the same number of days for each of `essayIds`, as the teacher's own. */
export function setDaysLate({ store }: StoreService, assignmentId: number, essayIds: number[], daysLate: number): void {
  store.transaction(() => {
    const currentIds = new Set(loadEssays(store, assignmentId).map(({ id }) => id));
    if (!essayIds.every((id) => currentIds.has(id))) throw new UserError('That essay no longer exists.');
    for (const id of essayIds) updateOwnDaysLate(store, id, daysLate);
  });
}
