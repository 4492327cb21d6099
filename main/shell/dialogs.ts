import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, dialog, shell, type BrowserWindow, type OpenDialogOptions } from 'electron';
import type { Dialogs, FileChoice } from '../app/dialogs.ts';
import { UserError } from '../errors.ts';
import { PRIVATE_DIRECTORY_MODE, PRIVATE_FILE_MODE } from '../system/permissions.ts';
import { clearLastDirectories, loadLastDirectory, saveLastDirectory } from './last-directories.ts';
import { createPdfPrinter } from './print.ts';

const OPEN_DIALOG_OPTIONS: Record<FileChoice, OpenDialogOptions> = {
  'essay-directory': { title: 'Choose a folder of essays', properties: ['openDirectory'] },
  'essay-files': { title: 'Choose essays, a zip or a sheet', properties: ['openFile', 'multiSelections'] },
  document: { title: 'Choose a document', properties: ['openFile'] },
  roster: { title: 'Choose a roster with group labels', properties: ['openFile'] },
  rubric: { title: 'Choose a rubric', properties: ['openFile'] },
  marks: { title: 'Choose a sheet of marks', properties: ['openFile'] },
  gradebook: { title: 'Choose the gradebook that your LMS exported', properties: ['openFile'] },
  workspace: {
    title: 'Choose a saved copy of a workspace',
    properties: ['openFile'],
    filters: [{ name: 'Second Reader workspace', extensions: ['sqlite'] }],
  },
};

export function createNativeDialogs(window: BrowserWindow): Dialogs {
  const copyDirectory = join(app.getPath('userData'), 'opened-originals');
  const removeCopies = (): Promise<void> => rm(copyDirectory, { recursive: true, force: true });
  const tryRemoveCopies = (): Promise<void> => removeCopies().catch(() => undefined);
  // Removes copies that another program still had open at the last exit.
  const initialCleanup = tryRemoveCopies();
  app.on('will-quit', (event) => {
    event.preventDefault();
    void tryRemoveCopies().then(() => app.exit());
  });
  return {
    async openDocument(fileName, bytes) {
      await initialCleanup;
      await mkdir(copyDirectory, { recursive: true, mode: PRIVATE_DIRECTORY_MODE });
      const path = join(await mkdtemp(join(copyDirectory, 'essay-')), fileName);
      // Read-only, because the copy is deleted on exit: an editor then asks where to save the teacher's changes.
      await writeFile(path, bytes, { mode: PRIVATE_FILE_MODE & ~0o222 });
      const errorMessage = await shell.openPath(path);
      if (errorMessage) throw new UserError(`No program could open ${fileName}.`);
    },
    async deleteFileHistory() {
      // A directory may be named after a student.
      clearLastDirectories();
      await removeCopies().catch(() => {
        throw new UserError('An essay’s original is still open in another program. Close it and try again.');
      });
    },
    printPdf: createPdfPrinter(),
    async chooseFiles(choice) {
      // File names often contain a student's name, so they are excluded from Windows' recent documents.
      const { properties = [], ...options } = OPEN_DIALOG_OPTIONS[choice];
      const { filePaths } = await dialog.showOpenDialog(window, {
        ...options,
        defaultPath: loadLastDirectory('open'),
        properties: [...properties, 'dontAddToRecent'],
      });
      if (filePaths.length > 0) saveLastDirectory('open', filePaths[0]);
      return filePaths;
    },
    async chooseSavePath(fileName) {
      const extension = extname(fileName).slice(1);
      const filters = [{ name: extension.toUpperCase(), extensions: [extension] }];
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: join(loadLastDirectory('save') ?? '', fileName),
        filters,
        properties: ['dontAddToRecent', 'showOverwriteConfirmation', 'createDirectory'],
      });
      if (canceled) return undefined;
      saveLastDirectory('save', filePath);
      return filePath;
    },
  };
}
