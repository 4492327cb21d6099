import Database from 'better-sqlite3';
import { StoreError } from '../errors.ts';
import { FIRST_SCHEMA } from './migrations/001-first-schema.ts';
import { CASCADE_INDEXES } from './migrations/002-cascade-indexes.ts';
import { TRAINED_MODELS } from './migrations/003-trained-models.ts';
import { RELEASED_GRADES } from './migrations/004-released-grades.ts';
import { STUDENT_IDENTITY } from './migrations/005-student-identity.ts';
import { TRAINING_RECORDS } from './migrations/006-training-records.ts';
import { HISTORY } from './migrations/007-history.ts';
import { ASSIGNMENT_INPUTS } from './migrations/008-assignment-inputs.ts';
import { SCALE_DIRECTION } from './migrations/009-scale-direction.ts';
import { CHECKS } from './migrations/010-checks.ts';
import { QUESTIONS } from './migrations/011-questions.ts';
import { ATTACHMENTS } from './migrations/012-attachments.ts';
import { ANSWER_COMMENTS } from './migrations/013-answer-comments.ts';
import { LAYOUTS } from './migrations/014-layouts.ts';
import { ROSTERS } from './migrations/015-rosters.ts';
import { SUGGESTION_DECISIONS } from './migrations/016-suggestion-decisions.ts';
import { FINALS } from './migrations/017-finals.ts';
import { FEEDBACK } from './migrations/018-feedback.ts';
import { CLASS_HISTORY } from './migrations/019-class-history.ts';
import { FLAG_KEYS } from './migrations/020-flag-keys.ts';

/** Migration n takes `PRAGMA user_version` from n - 1 to n. A released one never changes. */
export const MIGRATIONS = [
  FIRST_SCHEMA,
  CASCADE_INDEXES,
  TRAINED_MODELS,
  RELEASED_GRADES,
  STUDENT_IDENTITY,
  TRAINING_RECORDS,
  HISTORY,
  ASSIGNMENT_INPUTS,
  SCALE_DIRECTION,
  CHECKS,
  QUESTIONS,
  ATTACHMENTS,
  ANSWER_COMMENTS,
  LAYOUTS,
  ROSTERS,
  SUGGESTION_DECISIONS,
  FINALS,
  FEEDBACK,
  CLASS_HISTORY,
  FLAG_KEYS,
];

/** Throws a 'newer' `StoreError` for a database from a newer release. */
export function getSchemaVersion(database: Database.Database, migrations = MIGRATIONS): number {
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version > migrations.length) throw new StoreError('newer');
  return version;
}

export function applyMigrations(database: Database.Database, migrations = MIGRATIONS): void {
  if (getSchemaVersion(database, migrations) === migrations.length) return;
  database
    .transaction(() => {
      for (const sql of migrations.slice(getSchemaVersion(database, migrations))) database.exec(sql);
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

const listSchemaObjects = (database: Database.Database): Set<unknown> =>
  new Set(database.prepare('SELECT name FROM sqlite_schema').pluck().all());

/**
 * Throws a `StoreError` unless `database` is an intact workspace of this or an earlier release. Reads the whole file.
 */
export function checkIntegrity(database: Database.Database): void {
  const version = getSchemaVersion(database);
  const reference = new Database(':memory:');
  applyMigrations(reference, MIGRATIONS.slice(0, version));
  const hasAllObjects = version > 0 && listSchemaObjects(reference).isSubsetOf(listSchemaObjects(database));
  reference.close();
  if (!hasAllObjects || database.pragma('integrity_check(1)', { simple: true }) !== 'ok')
    throw new StoreError('damaged');
}
