import { planSuccessions, type NewYear } from '../../domain/assignments/new-year.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { UserError } from '../../errors.ts';
import { updateCarriedOver, updateClassArchived } from '../../store/archive.ts';
import { loadAssignmentSummaries } from '../../store/assignments.ts';
import { loadDrafts, updateDraftLink } from '../../store/finals.ts';
import { updateEmptyClassRemoved } from '../../store/removal.ts';
import type { Store } from '../../store/store.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import { renameClass } from './assignments.ts';
import { insertCopy, loadRubricToCopy } from './copy-assignment.ts';

/** The names of the new classes, by the id of each assignment to copy, oldest first. */
function loadNewClassNames(store: Store, { classes }: NewYear): Map<number, string[]> {
  const newNames = new Map(classes.map(({ classId, name }) => [classId, name]));
  const summaries = loadAssignmentSummaries(store).filter(({ classId }) => newNames.has(classId));
  return new Map(
    [...Map.groupBy(summaries.toReversed(), ({ id }) => id)].map(([id, rows]) => [
      id,
      rows.map(({ classId }) => newNames.get(classId)!),
    ]),
  );
}

/**
 * Archives the chosen classes under last year's label, and gives each a successor with copies of its assignments and no
 * students. Returns the number of copies.
 */
export async function startNewYear(services: ScoringServices, newYear: NewYear): Promise<number> {
  const { store } = services;
  planSuccessions(newYear, loadAssignmentSummaries(store));
  const rubrics = new Map<number, Rubric>();
  for (const id of loadNewClassNames(store, newYear).keys()) rubrics.set(id, await loadRubricToCopy(services, id));

  return store.transaction(() => {
    const classNames = loadNewClassNames(store, newYear);
    if ([...classNames.keys()].some((id) => !rubrics.has(id)))
      throw new UserError('An assignment was added in the meantime, so nothing has changed. Try again.');
    for (const { oldName, archivedName } of planSuccessions(newYear, loadAssignmentSummaries(store))) {
      renameClass(services, oldName, archivedName);
      updateClassArchived(store, archivedName, true);
    }
    // An unlisted class of the same name would pass its students on.
    for (const { name } of newYear.classes) updateEmptyClassRemoved(store, name);
    const copyIds = new Map(
      [...classNames].map(([id, classes]) => [id, insertCopy(store, id, rubrics.get(id)!, { classes })]),
    );
    for (const [id, copyId] of copyIds) {
      updateCarriedOver(store, copyId);
      const draft = loadDrafts(store, id).find((each) => copyIds.has(each.id));
      if (draft) updateDraftLink(store, copyId, copyIds.get(draft.id)!);
    }
    return copyIds.size;
  });
}
