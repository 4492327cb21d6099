import { parse } from 'node:path';
import { UserError } from '../../errors.ts';
import { updateAssignmentArchived } from '../../store/archive.ts';
import { insertAssignment, loadAssignment } from '../../store/assignments.ts';
import { loadCurrentMarks } from '../../store/marks.ts';
import { storeImport } from '../import/store-import.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** Stores the marked essays at `path` as an archived assignment with the rubric of `assignmentId`, or stores nothing. */
export async function importPastEssays(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  path: string,
): Promise<{ id: number; essayCount: number; problemCount: number }> {
  const { rubric, genre } = loadAssignment(store, assignmentId);
  const { essays, problems } = await workers.run('extractSubmissions', { paths: [path] });
  if (essays.length === 0) throw new UserError(problems[0]?.message ?? 'There are no essays in that sheet.');
  return store.transaction(() => {
    const details = { title: parse(path).name, classes: ['Past essays'], genre, prompts: [], sources: [] };
    const id = insertAssignment(store, details, rubric);
    updateAssignmentArchived(store, id, true);
    const assignment = loadAssignment(store, id);
    const result = storeImport(store, id, { entries: essays, problems, missingStudents: [] });
    if (loadCurrentMarks(store, assignment).size === 0) {
      const names = rubric.criteria.map(({ name }) => name).join(', ');
      const invalidMark = result.problems.find(({ cause }) => cause === 'invalid-mark');
      throw new UserError(
        invalidMark?.message ?? `The sheet has no marks. Give it a column for each criterion: ${names}.`,
      );
    }
    return { id, essayCount: essays.length, problemCount: result.problems.length };
  });
}
