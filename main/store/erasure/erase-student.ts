// Erases a student from one database. It must work on a backup of any schema version, so tables added after the first
// schema are cleared by their own cascades and triggers.
import { isSameStudent, listStudentNames, type StudentIdentifiers } from '../../domain/students/erasure.ts';
import { normaliseName } from '../../domain/students/names.ts';
import { IN_LIST, type Store } from '../store.ts';
import { loadStudentIdentifiers, VERSION_STAMP } from './identifiers.ts';
import { deleteQuotedKeyPoints } from './key-points.ts';
import { deleteMentioningProblems, findMentioningEssays, redactName } from './mentions.ts';
import { unlearnVersions, type ErasedVersion, type UnlearnResult } from './unlearn.ts';

export interface ErasureResult extends UnlearnResult {
  essayCount: number;
  /** Labels of other students' essays that mention the name. */
  remainingMentions: string[];
}

interface Version extends ErasedVersion {
  versionId: number;
  submissionId: number;
  studentId: number | null;
  stamp: string;
  importHash: string;
  /** Null for a sheet row, whose file is shared by the class. */
  sourceFile: string | null;
}

const deduplicate = <Item>(items: Item[]): Item[] => [...new Set(items)];

/** Deleted rows can remain in the file's free space, so the caller must then copy it with VACUUM INTO. */
export function eraseStudentRows(store: Store, targets: StudentIdentifiers[]): ErasureResult {
  const { matching = [], others = [] } = Object.groupBy(loadStudentIdentifiers(store), (identifiers) =>
    targets.some((student) => isSameStudent(student, identifiers)) ? 'matching' : 'others',
  );
  const known = [...targets, ...matching];
  const rowIds = matching.map(({ rowId }) => rowId);
  const [stamps, importHashes] = [
    new Set(known.flatMap((student) => student.stamps)),
    new Set(known.flatMap((student) => student.importHashes)),
  ];
  const foreignStamps = new Set(targets.flatMap((student) => student.foreignStamps ?? []));
  // In a backup, the student's essay may have no author or the wrong one.
  const { own: versions = [], foreign = [] } = Object.groupBy(
    store
      .all<Version>(
        `SELECT versions.id AS versionId, submissions.id AS submissionId, ifnull(assignment_id, removed_from) AS assignmentId,
         student_id AS studentId, ${VERSION_STAMP} AS stamp, arrival_hash AS importHash, created_at AS createdAt,
         content_hash AS contentHash, iif(typeof(original) = 'blob', file_name, NULL) AS sourceFile
       FROM submissions JOIN versions ON submission_id = submissions.id`,
      )
      .filter(
        ({ studentId, stamp, importHash }) =>
          stamps.has(stamp) || (studentId === null ? importHashes.has(importHash) : rowIds.includes(studentId)),
      ),
    ({ stamp }) => (foreignStamps.has(stamp) ? 'foreign' : 'own'),
  );
  const submissionIds = deduplicate(versions.map(({ submissionId }) => submissionId));
  const submittedAssignmentIds = deduplicate(versions.map(({ assignmentId }) => assignmentId));
  const enrolledAssignments = store.all<{ id: number }>(
    `SELECT assignment_id AS id FROM enrolments JOIN assignment_classes USING (class_id) WHERE student_id ${IN_LIST}`,
    JSON.stringify(rowIds),
  );
  // If another student has the same name, a mention is ambiguous and is not redacted.
  const otherNames = new Set(others.map(({ name }) => normaliseName(name ?? '')));
  const names = deduplicate(known.flatMap(listStudentNames)).filter((name) => !otherNames.has(normaliseName(name)));

  return store.transaction(() => {
    const unlearned = unlearnVersions(store, versions, { rowIds, stamps: [...stamps.difference(foreignStamps)] });
    const versionIds = versions.map(({ versionId }) => versionId);
    deleteQuotedKeyPoints(store, versionIds);
    // In a backup, one submission may hold versions by two students.
    store.run(`DELETE FROM versions WHERE id ${IN_LIST}`, JSON.stringify(versionIds));
    store.run(
      `DELETE FROM submissions WHERE id ${IN_LIST} AND id NOT IN (SELECT submission_id FROM versions)`,
      JSON.stringify(submissionIds),
    );
    store.run(
      `UPDATE submissions SET student_id = NULL WHERE id ${IN_LIST}`,
      JSON.stringify(foreign.map(({ submissionId }) => submissionId)),
    );
    store.run(`DELETE FROM students WHERE id ${IN_LIST}`, JSON.stringify(rowIds));
    deleteMentioningProblems(store, {
      names,
      ids: known.flatMap(({ ids }) => ids),
      files: versions.flatMap(({ sourceFile }) => sourceFile ?? []),
      assignmentIds: [...submittedAssignmentIds, ...enrolledAssignments.map(({ id }) => id)],
    });
    for (const name of names) redactName(store, name);
    return {
      ...unlearned,
      essayCount: submissionIds.length,
      remainingMentions: names.length > 0 ? findMentioningEssays(store, names) : [],
    };
  });
}
