import { z } from 'zod';
import { eraseStudent } from '../app/assignments/students.ts';
import { getWorkspaceStatus, openSavedWorkspace, restoreBackup, saveWorkspace } from '../app/workspace/backups.ts';
import type { FoundStudent } from '../domain/students/erasure.ts';
import { UserError } from '../errors.ts';
import { defineMethod, withChosenFile } from './method.ts';

/** `token` stands for the student's identifiers, which never reach the renderer. */
export type StudentSearchResult = Omit<FoundStudent, 'identifiers'> & { token: string };

export const workspaceMethods = {
  getWorkspaceStatus: defineMethod(z.void(), getWorkspaceStatus),
  reopenWorkspace: defineMethod(z.void(), (services) => services.reopenWorkspace()),
  createBackup: defineMethod(z.void(), ({ workspace }) => workspace.backUp()),
  restoreBackup: defineMethod(z.object({ backup: z.string().nullable() }), (services, { backup }) =>
    restoreBackup(services, backup),
  ),
  saveWorkspace: defineMethod(z.void(), (services) => saveWorkspace(services, services.dialogs.chooseSavePath)),
  openSavedWorkspace: defineMethod(z.void(), (services) =>
    withChosenFile(services, 'workspace', (path) => openSavedWorkspace(services, path)),
  ),

  findStudents: defineMethod(
    z.object({ query: z.string().trim().min(1, 'Give a name or an id').max(200) }),
    async ({ workspace, session }, { query }): Promise<StudentSearchResult[]> => {
      const students = await workspace.findStudents(query);
      session.foundStudents = new Map(students.map((student) => [crypto.randomUUID(), student]));
      return [...session.foundStudents].map(([token, { identifiers, ...student }]) => ({ ...student, token }));
    },
  ),
  /** `token` comes from the last `findStudents` call. */
  eraseStudent: defineMethod(z.object({ token: z.string() }), async (services, { token }) => {
    const student = services.session.foundStudents?.get(token);
    if (!student) throw new UserError('Search for the student again.');
    await services.dialogs.deleteFileHistory();
    return (await eraseStudent(services, student)).erasure;
  }),
};
