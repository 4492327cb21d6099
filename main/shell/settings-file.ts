import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type { z } from 'zod';
import { PRIVATE_FILE_MODE } from '../system/permissions.ts';

const getSettingsPath = (fileName: string): string => join(app.getPath('userData'), fileName);

/** Undefined if the file is missing or does not match `schema`. */
export function loadSettings<Settings>(fileName: string, schema: z.ZodType<Settings>): Settings | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(getSettingsPath(fileName), 'utf8')));
  } catch {
    return undefined;
  }
}

export function saveSettings(fileName: string, settings: object): void {
  try {
    writeFileSync(getSettingsPath(fileName), JSON.stringify(settings), { mode: PRIVATE_FILE_MODE });
  } catch {
    // Every setting has a default, so a full disk must not interrupt the caller.
  }
}
