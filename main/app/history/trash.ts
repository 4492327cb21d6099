import { countRemainingDays, getExpiryCutoff, type TrashItem, type TrashKey } from '../../domain/history/trash.ts';
import { UserError } from '../../errors.ts';
import { eraseExpired, hasExpiredRows } from '../../store/removal.ts';
import type { Store } from '../../store/store.ts';
import {
  expireTrashItem,
  loadTrashAssignmentIds,
  loadTrashClassEssays,
  loadTrashItems,
  restoreAssignments,
  restoreClassLinks,
  restoreSubmission,
} from '../../store/trash.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';
import type { HistoryService } from './history.ts';

export function listTrash({ store }: StoreService): (TrashItem & { remainingDays: number })[] {
  const now = new Date();
  return loadTrashItems(store, getExpiryCutoff(now)).map((item) => ({
    ...item,
    remainingDays: countRemainingDays(item, now),
  }));
}

function requireInTrash(store: Store, keys: TrashKey[]): void {
  const items = listTrash({ store });
  const missingKey = keys.find(({ kind, id }) => !items.some((item) => item.kind === kind && item.id === id));
  if (missingKey) throw new UserError(`That ${missingKey.kind} is no longer in the trash.`);
}

export function restoreFromTrash({ store, scheduler }: ScoringServices, key: TrashKey): void {
  requireInTrash(store, [key]);
  const assignmentIds = loadTrashAssignmentIds(store, key);
  const classEssays = key.kind === 'class' ? loadTrashClassEssays(store, key.id) : [];
  store.transaction(() => {
    if (key.kind === 'class') restoreClassLinks(store, key.id);
    if (key.kind === 'essay') restoreSubmission(store, key.id);
    else restoreAssignments(store, assignmentIds);
    for (const { id } of classEssays) restoreSubmission(store, id);
  });
  for (const id of new Set([...assignmentIds, ...classEssays.map(({ assignmentId }) => assignmentId)]))
    void scheduler.scheduleAnalysis(id);
}

/** Erases the items at once, and empties the undo history, which may refer to their rows. */
export async function eraseFromTrash(services: ScoringServices & HistoryService, keys: TrashKey[]): Promise<void> {
  const { store, scheduler, history } = services;
  requireInTrash(store, keys);
  const assignmentIds = keys.flatMap((key) => loadTrashAssignmentIds(store, key));
  store.transaction(() => keys.forEach((key) => expireTrashItem(store, key)));
  history.clear();
  // A job that began before the removal still writes rows that refer to the items.
  await Promise.all(assignmentIds.map((id) => scheduler.waitUntilIdle(id)));
  await eraseExpiredTrash(services);
}

export async function eraseExpiredTrash({ store, history }: StoreService & HistoryService): Promise<void> {
  const cutoff = getExpiryCutoff(new Date());
  if (!hasExpiredRows(store, cutoff)) return;
  history.clear();
  await eraseExpired(store, cutoff);
}
