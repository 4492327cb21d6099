// Places the students of an import in the assignment's classes.
import { StudentIndex } from '../../domain/students/identity.ts';
import {
  createSectionReader,
  planImportGroups,
  type ClassChange,
  type ClassChoices,
  type ImportGroup,
} from '../../domain/students/import-classes.ts';
import type { ListedAuthor } from '../../domain/submissions/extraction.ts';
import type { ImportBatch } from '../../domain/submissions/versions.ts';
import { loadAssignment } from '../../store/assignments.ts';
import {
  deleteEmptyAssignmentClass,
  findOrInsertClass,
  insertAssignmentClass,
  loadClass,
} from '../../store/classes.ts';
import { resetDueClass } from '../../store/lateness.ts';
import { isEnrolled, loadMemberClassId, RosterWriter } from '../../store/rosters.ts';
import type { Store } from '../../store/store.ts';
import { loadKnownStudents, loadStudents } from '../../store/students.ts';

export interface ImportClasses {
  groups: ImportGroup[];
  getClassId(author: ListedAuthor): number | undefined;
  /** Enrols or moves each student. Call it once, after the authors have been resolved. */
  placeStudents(students: [author: ListedAuthor, studentId: number | null][]): ClassChange[];
}

/** Adds the classes that the teacher chose to the assignment. */
export function prepareImportClasses(
  store: Store,
  assignmentId: number,
  { entries, missingStudents, inputNames = [], classChoices }: ImportBatch,
): ImportClasses {
  const choices: ClassChoices = classChoices ?? { classNames: {} };
  const authors = [...missingStudents, ...entries.map((entry) => ({ ...entry, ...entry.correctedAuthor }))];
  const known = loadKnownStudents(store, assignmentId);
  const index = new StudentIndex(known, authors);
  const classes = loadAssignment(store, assignmentId).assignedClasses.map((assigned) => ({
    ...assigned,
    memberCount: known.filter(({ classId }) => classId === assigned.id).length,
  }));
  const findMemberClassId = (author: ListedAuthor): number | undefined =>
    index.matchAuthor(author)?.classId ?? undefined;
  const groups = planImportGroups(authors, { classes, findMemberClassId, inputNames }, choices);

  const targets = new Map<string, ImportGroup & { classId: number }>();
  for (const group of groups) {
    if (group.className === null) continue;
    const classId = group.isChosen
      ? findOrInsertClass(store, group.className)
      : classes.find(({ name }) => name === group.className)!.id;
    insertAssignmentClass(store, assignmentId, classId);
    targets.set(group.section, { ...group, classId });
  }
  const getSection = createSectionReader(authors);

  const placeStudents: ImportClasses['placeStudents'] = (students) => {
    const writer = new RosterWriter(store);
    const changes = new Map<number, Omit<ClassChange, 'student'>>();
    for (const [author, studentId] of students) {
      const target = targets.get(getSection(author));
      if (!target || studentId === null || changes.has(studentId)) continue;
      const fromClassId = loadMemberClassId(store, assignmentId, studentId);
      if (fromClassId === null) writer.enrolStudent(target.classId, studentId, assignmentId);
      // An old download must not bring back a student who has left.
      if (fromClassId === null || fromClassId === target.classId || !isEnrolled(store, fromClassId, studentId))
        continue;
      const isMoved = choices.shouldMove ?? (target.isChosen && !target.isMixed);
      if (isMoved) writer.moveStudent(studentId, fromClassId, target.classId, assignmentId);
      // A download that is dropped again for another class corrects a mistake, and no student changed class.
      if (isMoved && target.isChosen && entries.length > 0) resetDueClass(store, assignmentId, studentId);
      changes.set(studentId, {
        fromClassName: loadClass(store, fromClassId)!.name,
        toClassName: target.className!,
        isMoved,
      });
    }
    // A class that has been split into its sections has nothing left here.
    if (groups.filter(({ isChosen }) => isChosen).length > 1 && classes.length === 1)
      deleteEmptyAssignmentClass(store, assignmentId, classes[0].id);
    if (changes.size === 0) return [];
    return loadStudents(store, assignmentId).flatMap(({ id, name, ids }) =>
      changes.has(id) ? { student: name ?? ids.at(-1)?.value ?? '', ...changes.get(id)! } : [],
    );
  };
  return { groups, getClassId: (author) => targets.get(getSection(author))?.classId, placeStudents };
}
