import {
  isAliasOf,
  isSameStudent,
  matchesStudentQuery,
  type FoundStudent,
  type StudentIdentifiers,
} from '../../domain/students/erasure.ts';
import { isStoreError, UserError } from '../../errors.ts';
import { getSchemaVersion } from '../schema.ts';
import { createStore, withDatabase, type Store } from '../store.ts';
import { loadStudentIdentifiers } from './identifiers.ts';

export interface StudentSearch {
  /** The workspace's database, then its backups. */
  files: string[];
  /** Prefixes of a name's words in any order, or a complete id. */
  query: string;
}

const MAX_MATCHES = 100;

function loadStudentSummary(
  store: Store,
  { rowId, name, ids }: StudentIdentifiers,
): Omit<FoundStudent, 'onlyInBackups' | 'identifiers'> {
  // A backup from before rosters does not say which of an assignment's classes a student has left.
  const leftClasses = store.one("SELECT 1 FROM sqlite_schema WHERE name = 'roster_overrides'")
    ? 'SELECT assignment_id, class_id, student_id FROM roster_overrides WHERE class_id IS NOT NULL'
    : 'SELECT NULL, NULL, NULL WHERE FALSE';
  const classes = store.all<{ name: string }>(
    `WITH left_classes (assignment_id, class_id, student_id) AS (${leftClasses})
     SELECT name FROM classes WHERE id IN (SELECT class_id FROM enrolments WHERE student_id = ?
       UNION SELECT class_id FROM left_classes WHERE student_id = ?
       UNION SELECT assignment_classes.class_id FROM submissions JOIN assignment_classes USING (assignment_id)
         WHERE student_id = ? AND assignment_id NOT IN (
           SELECT assignment_id FROM enrolments JOIN assignment_classes USING (class_id) WHERE student_id = submissions.student_id
           UNION SELECT assignment_id FROM left_classes WHERE student_id = submissions.student_id))
     ORDER BY name`,
    rowId,
    rowId,
    rowId,
  );
  const essayCount = store.all('SELECT 1 FROM submissions WHERE student_id = ?', rowId).length;
  return { name, ids, classes: classes.map((row) => row.name), essayCount };
}

/** Each student who matches `query` in any of `files`, with details from the newest file that contains the student. */
export function searchStudentsInFiles({ files, query }: StudentSearch): FoundStudent[] {
  function forEachStore(read: (store: Store, isBackup: boolean) => void): void {
    files.forEach((file, index) => {
      try {
        withDatabase(
          file,
          'read',
          (database) => getSchemaVersion(database) > 0 && read(createStore(database), index > 0),
        );
      } catch (error) {
        // A damaged or newer backup is skipped: an erasure deletes it entirely.
        if (index === 0 || !isStoreError(error, 'damaged', 'newer')) throw error;
      }
    });
  }
  const queryMatches: StudentIdentifiers[] = [];
  forEachStore((store) => {
    const matches = loadStudentIdentifiers(store).filter((identifiers) => matchesStudentQuery(identifiers, query));
    if (matches.length > MAX_MATCHES)
      throw new UserError(`More than ${MAX_MATCHES} students fit that. Give more of the name.`);
    queryMatches.push(...matches);
  });

  // A second pass, so that a former name found only in a backup resolves to the student's current record.
  const found: FoundStudent[] = [];
  const newerRecords: StudentIdentifiers[] = [];
  const newerStamps = new Set<string>();
  forEachStore((store, onlyInBackups) => {
    const records = loadStudentIdentifiers(store);
    for (const record of records) {
      const isRelated = (known: StudentIdentifiers): boolean => isSameStudent(known, record);
      const students = found.filter((student) => student.identifiers.some(isRelated));
      if (students.length === 0 && !queryMatches.some(isRelated)) continue;
      for (const student of students)
        addForeignStamps(
          student,
          record.stamps.filter((stamp) => newerStamps.has(stamp)),
        );

      // A record that has since been split is related to two students, and belongs to the one who kept its row.
      const successors = newerRecords.filter(isRelated);
      const hasSameRow = ({ rowId }: StudentIdentifiers): boolean => rowId === record.rowId;
      const isRowKept = successors.some(hasSameRow);
      const owner = students.find((student) => !isRowKept || student.identifiers.some(hasSameRow));
      const identifiers = omitNewerValues(record, successors, newerStamps);
      if (owner) owner.identifiers.push(identifiers);
      else if (students.length === 0)
        found.push({ ...loadStudentSummary(store, record), onlyInBackups, identifiers: [identifiers] });
    }
    for (const record of records) {
      newerRecords.push(record);
      for (const stamp of record.stamps) newerStamps.add(stamp);
    }
  });
  return found;
}

/** The newest file determines whose an essay, an id or a name is. Another student must not be erased through them. */
function omitNewerValues(
  record: StudentIdentifiers,
  successors: StudentIdentifiers[],
  newerStamps: Set<string>,
): StudentIdentifiers {
  return {
    ...record,
    stamps: record.stamps.filter((stamp) => !newerStamps.has(stamp)),
    ids: record.ids.filter((id) => !successors.some(({ ids }) => ids.includes(id))),
    importHashes: record.importHashes.filter((hash) => !successors.some((each) => each.importHashes.includes(hash))),
    aliases: record.aliases?.filter((alias) => !successors.some((each) => isAliasOf(alias, each))),
  };
}

/** Records those of `stamps` that the newer files give to someone other than `student`. */
function addForeignStamps({ identifiers }: FoundStudent, stamps: string[]): void {
  const foreignStamps = stamps.filter((stamp) => !identifiers.some((known) => known.stamps.includes(stamp)));
  identifiers[0].foreignStamps = [...(identifiers[0].foreignStamps ?? []), ...foreignStamps];
}
