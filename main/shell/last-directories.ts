// From Electron 43, a file dialog opens in Downloads unless it is given a directory.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { loadSettings, saveSettings } from './settings-file.ts';

const FILE_NAME = 'directories.json';
const directoriesSchema = z.object({ open: z.string().optional(), save: z.string().optional() });
type DialogKind = keyof z.infer<typeof directoriesSchema>;

/** Undefined if the directory no longer exists, as on an unplugged drive. */
export function loadLastDirectory(kind: DialogKind): string | undefined {
  const directory = loadSettings(FILE_NAME, directoriesSchema)?.[kind];
  return directory && existsSync(directory) ? directory : undefined;
}

export function saveLastDirectory(kind: DialogKind, chosenPath: string): void {
  saveSettings(FILE_NAME, { ...loadSettings(FILE_NAME, directoriesSchema), [kind]: dirname(chosenPath) });
}

export function clearLastDirectories(): void {
  saveSettings(FILE_NAME, {});
}
