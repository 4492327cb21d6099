// Every rubric edit is stored at once as a draft. It takes effect through `changeRubric` or `applyWordingDraft`.
import { parseWordingEdit } from '../../domain/history/rubric-draft.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { deleteRubricDraft, loadRubricDraft, updateRubricDraft } from '../../store/rubric-drafts.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';
import { changeRubric } from './assignments.ts';

export function getRubricDraft({ store }: StoreService, assignmentId: number): Rubric | null {
  return loadRubricDraft(store, loadAssignment(store, assignmentId));
}

/** A null `draft` deletes the stored one. */
export function saveRubricDraft({ store }: StoreService, assignmentId: number, draft: Rubric | null): void {
  if (draft) updateRubricDraft(store, assignmentId, draft);
  else deleteRubricDraft(store, assignmentId);
}

/** Puts the draft into effect if it changes only names, descriptions, comments and checks. Returns whether it did. */
export function applyWordingDraft(services: ScoringServices, assignmentId: number): boolean {
  const assignment = loadAssignment(services.store, assignmentId);
  const draft = loadRubricDraft(services.store, assignment);
  const rubric = draft && parseWordingEdit(assignment.rubric, draft);
  if (rubric) changeRubric(services, assignmentId, rubric);
  return Boolean(rubric);
}
