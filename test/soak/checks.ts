import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unzipSync } from 'fflate';
import { Workspace } from '../../main/app/workspace/workspace.ts';
import { getBackupPath } from '../../main/store/backups.ts';
import { checkDatabase } from '../../main/store/maintenance.ts';
import { spawnNodeWorker } from '../../main/workers/workers.ts';
import { CLASS_SIZE } from './activities.ts';
import { loadTermRecords } from './term-activity.ts';

/** An independent record of every change that the application has confirmed. A mark is "student: value". */
export class ChangeLog {
  confirmed = [];
  /** The expected marks if the interrupted change was committed. */
  #pending;
  #lastStudentId = 100_000;

  createStudentId() {
    return ++this.#lastStudentId;
  }

  async recordChange(applyEffect, sendRequest) {
    this.#pending = applyEffect(this.confirmed);
    const result = await sendRequest();
    [this.confirmed, this.#pending] = [this.#pending, undefined];
    return result;
  }

  /** An unconfirmed change must be either fully committed or absent. */
  checkStored(storedMarks) {
    if (!isDeepStrictEqual(storedMarks, this.#pending)) assert.deepEqual(storedMarks, this.confirmed);
    [this.confirmed, this.#pending] = [storedMarks, undefined];
  }
}

export async function checkWorkspace(directory, markLog, termLog) {
  const workspace = new Workspace(directory, spawnNodeWorker, 'window');
  try {
    await workspace.open();
    const { store } = workspace;
    assert.deepEqual(store.all('PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
    assert.deepEqual(store.all('PRAGMA foreign_key_check'), []);
    // An essay that lacks its mark or its student shows as "null".
    const rows = store.all(
      `SELECT student_ids.value AS student, marks.value FROM submissions LEFT JOIN student_ids USING (student_id)
       LEFT JOIN versions ON submission_id = submissions.id LEFT JOIN marks ON version_id = versions.id ORDER BY marks.id`,
    );
    markLog.checkStored(rows.map(({ student, value }) => `${student}: ${value}`));
    termLog.checkStored(loadTermRecords(store));
    for (const { name } of workspace.listBackups()) checkDatabase(getBackupPath(directory, name));
  } finally {
    workspace.close();
  }
}

const COMPLETENESS_CHECKS = {
  '.csv': (bytes) => String(bytes).endsWith('\r\n') && String(bytes).split('\r\n').length === CLASS_SIZE + 2,
  '.xlsx': (bytes) => 'xl/workbook.xml' in unzipSync(bytes),
  '.json': (bytes) => JSON.parse(String(bytes)).criteria.length === 1,
  '.pdf': (bytes) => String(bytes).trimEnd().endsWith('%%EOF'),
  '.zip': (bytes) => Object.keys(unzipSync(bytes)).length === CLASS_SIZE,
};

/** Every export seen so far must still exist and be complete. Temporary files end in digits, and are ignored. */
export function checkExports(directory, knownFileNames) {
  for (const name of readdirSync(directory)) if (extname(name) in COMPLETENESS_CHECKS) knownFileNames.add(name);
  for (const name of knownFileNames)
    assert.ok(COMPLETENESS_CHECKS[extname(name)](readFileSync(join(directory, name))), `${name} is incomplete.`);
}
