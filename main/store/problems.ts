import type { Problem } from '../domain/submissions/extraction.ts';
import type { Store } from './store.ts';

export function insertProblems(store: Store, assignmentId: number, problems: Problem[]): void {
  for (const { file, cause, message } of problems) {
    store.run(
      'INSERT OR IGNORE INTO import_problems (assignment_id, file_name, cause, message) VALUES (?, ?, ?, ?)',
      assignmentId,
      file,
      cause,
      message,
    );
  }
}

export function loadProblems(store: Store, assignmentId: number): Problem[] {
  return store.all<Problem>(
    'SELECT file_name AS file, cause, message FROM import_problems WHERE assignment_id = ? ORDER BY id',
    assignmentId,
  );
}

export function deleteProblems(store: Store, assignmentId: number): void {
  store.run('DELETE FROM import_problems WHERE assignment_id = ?', assignmentId);
}

/** Deletes the problems of `files`, which have since been imported successfully. */
export function deleteFileProblems(store: Store, assignmentId: number, files: Iterable<string>): void {
  for (const file of files)
    store.run('DELETE FROM import_problems WHERE assignment_id = ? AND file_name = ?', assignmentId, file);
}
