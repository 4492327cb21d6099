// Whole-database operations. They run in a separate process, so that they never block the window.
import type { StudentIdentifiers } from '../domain/students/erasure.ts';
import { createPrivateFile } from '../system/permissions.ts';
import { removeDatabase } from './backups.ts';
import { eraseStudentRows, type ErasureResult } from './erasure/erase-student.ts';
import { applyMigrations, checkIntegrity } from './schema.ts';
import { CONNECTION_PRAGMAS, createStore, withDatabase } from './store.ts';

export const checkDatabase = (file: string): void => withDatabase(file, 'read', checkIntegrity);

export function migrateDatabase(file: string): void {
  withDatabase(file, 'write', (database) => applyMigrations(database.exec(CONNECTION_PRAGMAS)));
}

export interface CopyTask {
  from: string;
  /** An empty file. */
  to: string;
  /** Students to erase from the copy. */
  excludedStudents: StudentIdentifiers[][];
}

/**
 * Checks and copies a database, which may be in use. VACUUM INTO rebuilds the copy, so no deleted row remains in it.
 */
export function copyDatabase({ from, to, excludedStudents }: CopyTask): ErasureResult[] {
  const fullCopyPath = excludedStudents.length > 0 ? `${to}-whole` : to;
  try {
    withDatabase(from, 'read', (database) => {
      checkIntegrity(database);
      createPrivateFile(fullCopyPath);
      database.prepare('VACUUM INTO ?').run(fullCopyPath);
    });
    if (fullCopyPath === to) return [];
    return withDatabase(fullCopyPath, 'write', (database) => {
      // No student data may be written to the system's temporary directory.
      database.exec('PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON');
      const erasures = excludedStudents.map((student) => eraseStudentRows(createStore(database), student));
      database.prepare('VACUUM INTO ?').run(to);
      return erasures;
    });
  } finally {
    if (fullCopyPath !== to) removeDatabase(fullCopyPath);
  }
}
