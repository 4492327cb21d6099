// The only tasks that import `store`. Each reads or rewrites a whole database file.
import type { FoundStudent } from '../domain/students/erasure.ts';
import type { ErasureResult } from '../store/erasure/erase-student.ts';
import type { StudentSearch } from '../store/erasure/find-students.ts';
import type { CopyTask } from '../store/maintenance.ts';

export const DATABASE_TASKS = {
  checkDatabase: async (file: string): Promise<void> => (await import('../store/maintenance.ts')).checkDatabase(file),
  migrateDatabase: async (file: string): Promise<void> =>
    (await import('../store/maintenance.ts')).migrateDatabase(file),
  copyDatabase: async (task: CopyTask): Promise<ErasureResult[]> =>
    (await import('../store/maintenance.ts')).copyDatabase(task),
  findStudents: async (search: StudentSearch): Promise<FoundStudent[]> =>
    (await import('../store/erasure/find-students.ts')).searchStudentsInFiles(search),
};
