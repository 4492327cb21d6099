// Creates finals, and links them to their drafts. Nothing here writes to the draft.
import { proposeFinalTitle, type LinkedAssignment } from '../../domain/finals/finals.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment, loadAssignmentSummaries } from '../../store/assignments.ts';
import { loadDescendantIds, loadFinals, updateDraftLink } from '../../store/finals.ts';
import { loadLiveAssignmentTitle } from '../../store/removal.ts';
import type { Store } from '../../store/store.ts';
import { loadClassIds } from '../../store/students.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';
import { insertCopy, loadRubricToCopy } from './copy-assignment.ts';

/** The assignments that share a class with `assignmentId`, itself included, newest first. */
function loadClassAssignments(store: Store, assignmentId: number): LinkedAssignment[] {
  const classIds = loadClassIds(store, assignmentId);
  const summaries = loadAssignmentSummaries(store).filter(({ classId }) => classIds.includes(classId));
  return [...new Map(summaries.map(({ id, title }) => [id, { id, title }])).values()];
}

export function getProposedFinalTitle({ store }: StoreService, draftId: number): string {
  const takenTitles = new Set(loadClassAssignments(store, draftId).map(({ title }) => title));
  return proposeFinalTitle(loadAssignment(store, draftId).title, takenTitles);
}

/** Returns the id of a new assignment that follows `draftId`. */
export async function createFinal(services: ScoringServices, draftId: number, title?: string): Promise<number> {
  const { store } = services;
  const rubric = await loadRubricToCopy(services, draftId);
  if (loadLiveAssignmentTitle(store, draftId) === undefined) throw new UserError('That draft is in the trash.');
  return store.transaction(() => {
    const id = insertCopy(store, draftId, rubric, { title: title ?? getProposedFinalTitle(services, draftId) });
    updateDraftLink(store, id, draftId);
    return id;
  });
}

/** The newest final of `draftId`, which is created if there is none. */
export async function findOrCreateFinal(services: ScoringServices, draftId: number): Promise<number> {
  return loadFinals(services.store, draftId).at(-1)?.id ?? createFinal(services, draftId);
}

/** The assignments that `finalId` may follow: those that share a class with it and do not follow it themselves. */
export function listDraftCandidates({ store }: StoreService, finalId: number): LinkedAssignment[] {
  const excludedIds = [finalId, ...loadDescendantIds(store, [finalId])];
  return loadClassAssignments(store, finalId).filter(({ id }) => !excludedIds.includes(id));
}

/** `linkDraft` for a caller that rescores the final itself. */
export function saveDraftLink({ store }: StoreService, finalId: number, draftId: number | null): void {
  const { title } = loadAssignment(store, finalId);
  if (draftId !== null && !listDraftCandidates({ store }, finalId).some(({ id }) => id === draftId)) {
    const reason =
      draftId === finalId
        ? 'they are the same assignment'
        : loadDescendantIds(store, [finalId]).includes(draftId)
          ? 'it is already the earlier of the two'
          : 'a draft must be in one of its classes, and outside the trash';
    throw new UserError(`“${title}” cannot follow “${loadAssignment(store, draftId).title}”: ${reason}.`);
  }
  updateDraftLink(store, finalId, draftId);
}

/** A null `draftId` unlinks the final. Its rubric, marks and approved scores stay. */
export function linkDraft(services: ScoringServices, finalId: number, draftId: number | null): void {
  saveDraftLink(services, finalId, draftId);
  services.scheduler.scheduleRefresh(finalId);
}
