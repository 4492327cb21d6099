// Applies --follows.
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { createFinal, findOrCreateFinal, saveDraftLink } from '../assignments/finals.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import { listClassAssignments, type AssignmentMatch } from './find-assignment.ts';

/**
 * Returns the assignment `options.title`, created from the draft or linked to it. Without a title, that is the draft's
 * newest final.
 */
export async function findFinal(
  services: ScoringServices,
  draftTitle: string,
  options: { class: string; title?: string; workspace?: string },
): Promise<AssignmentMatch> {
  if (!options.workspace) throw new UserError('--follows needs the --workspace that holds the draft.');
  const assignments = listClassAssignments(services, options.class);
  const draft = assignments.find(({ title }) => title === draftTitle);
  if (!draft) {
    const titles = assignments.map(({ title }) => `"${title}"`).join(', ');
    throw new UserError(
      `The class "${options.class}" has no assignment "${draftTitle}". ${titles ? `It has ${titles}.` : 'Name the class with --class.'}`,
    );
  }
  const existing = assignments.find(({ title }) => title === options.title);
  if (existing) saveDraftLink(services, existing.id, draft.id);
  const id =
    existing?.id ??
    (await (options.title === undefined
      ? findOrCreateFinal(services, draft.id)
      : createFinal(services, draft.id, options.title)));
  return { id, title: loadAssignment(services.store, id).title, isNew: !assignments.some((each) => each.id === id) };
}
