import { existsSync } from 'node:fs';
import { eraseStudent } from '../app/assignments/students.ts';
import { withOutputFile } from '../app/batch/command-output.ts';
import { checkWorkspaceExists, withWorkspace } from '../app/batch/session.ts';
import { createPathTarget } from '../app/save-file.ts';
import {
  getBackupDirectory,
  openSavedWorkspace,
  restoreBackup,
  saveWorkspace,
  type WorkspaceService,
} from '../app/workspace/backups.ts';
import type { WorkspaceErasure } from '../app/workspace/workspace.ts';
import { isExactMatch, type FoundStudent } from '../domain/students/erasure.ts';
import { UserError } from '../errors.ts';
import { STDERR_LISTENER } from './listener.ts';

interface WorkspaceOptions {
  workspace: string;
}

export async function runBackupCommand({
  workspace: directory,
  out,
  overwrite,
}: WorkspaceOptions & { out?: string; overwrite?: boolean }): Promise<void> {
  checkWorkspaceExists(directory);
  await withWorkspace(directory, STDERR_LISTENER, async ({ workspace }) => {
    if (out)
      return withOutputFile(out, overwrite, STDERR_LISTENER, () => saveWorkspace({ workspace }, createPathTarget(out)));
    await workspace.backUp();
    console.log(workspace.listBackups().find(({ reason }) => reason === 'manual')!.name);
  });
}

export async function runRestoreCommand(
  nameOrPath: string | undefined,
  { workspace: directory }: WorkspaceOptions,
): Promise<void> {
  // A saved copy may be restored into a new directory.
  if (nameOrPath === undefined || !existsSync(nameOrPath)) checkWorkspaceExists(directory);
  async function restoreOrListBackups({ workspace }: WorkspaceService): Promise<void> {
    const names = workspace.listBackups().flatMap(({ name, reason }) => (reason === 'damaged' ? [] : name));
    if (nameOrPath === undefined) {
      if (names.length === 0) throw new UserError('This workspace has no backup.');
      return console.log(names.join('\n'));
    }
    if (names.includes(nameOrPath)) await restoreBackup({ workspace }, nameOrPath);
    else await openSavedWorkspace({ workspace }, nameOrPath);
    if (!workspace.isOpen) throw workspace.error;
    console.error(`Restored. What the workspace held before is kept in ${getBackupDirectory({ workspace })}.`);
  }
  await withWorkspace(directory, STDERR_LISTENER, restoreOrListBackups, { allowDamaged: true });
}

function formatStudent({ name, ids, classes, essayCount, onlyInBackups }: FoundStudent): string {
  const essays = `essays: ${essayCount}${onlyInBackups ? ', in backups only' : ''}`;
  return [name ?? '', ids.join(', '), classes.join(', '), essays].join('\t');
}

function printErasure({ name, ids }: FoundStudent, erasure: WorkspaceErasure): void {
  const { essayCount, deletedBackupCount, deletedModelCount, resetRubricTitles, remainingMentions } = erasure;
  const label = name !== null && ids.length > 0 ? `${name} (${ids.join(', ')})` : (name ?? ids.join(', '));
  console.error(`Erased ${label} from the workspace and its backups. Essays: ${essayCount}.`);
  if (deletedBackupCount > 0) console.error(`Backups that could not be read, and were deleted: ${deletedBackupCount}.`);
  if (deletedModelCount > 0)
    console.error(`Trained models that had learned from them, and were deleted: ${deletedModelCount}.`);
  if (resetRubricTitles.length > 0)
    console.error(`Rubrics that lost what that class taught them: ${resetRubricTitles.join('; ')}.`);
  if (remainingMentions.length > 0) console.error(`Other essays still give the name: ${remainingMentions.join('; ')}.`);
}

export async function runEraseCommand(
  query: string,
  options: WorkspaceOptions & { pick?: number; yes?: boolean },
): Promise<void> {
  checkWorkspaceExists(options.workspace);
  await withWorkspace(options.workspace, STDERR_LISTENER, async (services) => {
    const matches = await services.workspace.findStudents(query.trim());
    if (matches.length === 0) throw new UserError('No student has that name or id.');
    // A partial name only lists students, since it also fits people whom the teacher did not mean.
    const exactMatches = matches.filter((match) => isExactMatch(match, query.trim()));
    const onlyExactMatch = exactMatches.length === 1 ? exactMatches[0] : undefined;
    const student = options.pick === undefined ? onlyExactMatch : matches.at(options.pick - 1);
    if (!options.yes || !student) {
      matches.forEach((match, index) => console.log(`${index + 1}\t${formatStudent(match)}`));
      const reason = exactMatches.length === 0 ? ` No student has exactly the name or id "${query}".` : '';
      const pickHint = student ? '' : ` and --pick with a number from the list`;
      throw new UserError(`Nobody was erased.${reason} It cannot be undone, so add --yes${pickHint}.`);
    }
    const { erasure, scoring } = await eraseStudent(services, student);
    printErasure(student, erasure);
    await Promise.all(scoring);
  });
}
