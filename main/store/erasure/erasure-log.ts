// Logs erased students by row ids and import times only, so that restoring an old copy cannot reintroduce them.
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { StudentIdentifiers } from '../../domain/students/erasure.ts';
import { UserError } from '../../errors.ts';
import { replaceFile } from '../../system/atomic-write.ts';
import { PRIVATE_FILE_MODE } from '../../system/permissions.ts';
import { ERASURES_FILE } from '../directory.ts';
import type { Store } from '../store.ts';
import { VERSION_STAMP } from './identifiers.ts';

/** Indexed by student, then by each database file that contained the student. */
const logSchema = z.array(z.array(z.object({ rowId: z.int(), stamps: z.array(z.string()) })));

function readLog(directory: string): z.infer<typeof logSchema> {
  const file = join(directory, ERASURES_FILE);
  try {
    return existsSync(file) ? logSchema.parse(JSON.parse(readFileSync(file, 'utf8'))) : [];
  } catch {
    throw new UserError(
      `The record of erased students, ${file}, cannot be read. Delete it to go on; a copy that you saved before an erasure would then bring that student back.`,
    );
  }
}

export function loadErasedStudents(directory: string): StudentIdentifiers[][] {
  return readLog(directory).map((student) =>
    student.map((entry) => ({ ...entry, name: null, ids: [], importHashes: [] })),
  );
}

function writeLog(directory: string, log: z.infer<typeof logSchema>): Promise<void> {
  return replaceFile(
    join(directory, ERASURES_FILE),
    (temporaryPath) => writeFile(temporaryPath, JSON.stringify(log)),
    PRIVATE_FILE_MODE,
  );
}

/** Call before erasing, so that no erasure goes unrecorded. */
export function recordErasure(directory: string, student: StudentIdentifiers[]): Promise<void> {
  return writeLog(directory, [...readLog(directory), student.map(({ rowId, stamps }) => ({ rowId, stamps }))]);
}

/**
 * Drops the last entry if its erasure was interrupted, so that a later restore does not erase the student unexpectedly.
 */
export async function dropUnfinishedErasure(directory: string, store: Store): Promise<void> {
  const log = readLog(directory);
  const isStored = (stamp: string): boolean =>
    store.one(`SELECT 1 FROM versions WHERE id = ? AND ${VERSION_STAMP} = ?`, parseInt(stamp), stamp) !== undefined;
  if (log.at(-1)?.some(({ stamps }) => stamps.some(isStored))) await writeLog(directory, log.slice(0, -1));
}
