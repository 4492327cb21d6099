// The teacher's edits to a class's roster. Each is one transaction.
import { parseAuthorLabel } from '../../domain/students/author-labels.ts';
import { getIdScope } from '../../domain/students/identity.ts';
import { normaliseId, normaliseName } from '../../domain/students/names.ts';
import type { Roster, RosterScope, SchoolClass } from '../../domain/students/roster.ts';
import { UNKNOWN_AUTHOR, type StudentId } from '../../domain/students/student.ts';
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadActiveClasses, loadClass } from '../../store/classes.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import {
  deleteUnreferencedStudent,
  loadLeavers,
  loadRosterStudents,
  RosterWriter,
  updateExpectation,
} from '../../store/rosters.ts';
import type { Store } from '../../store/store.ts';
import { deleteExternalId, insertExternalId, insertStudent, updateStudentName } from '../../store/students.ts';
import type { StoreService } from '../services.ts';
import { parseName } from './student-identity.ts';

function requireClass(store: Store, classId: number): SchoolClass {
  const schoolClass = loadClass(store, classId);
  if (!schoolClass) throw new UserError('That class no longer exists.');
  return schoolClass;
}

export const listClasses = ({ store }: StoreService): SchoolClass[] => loadActiveClasses(store);

export function getRoster({ store }: StoreService, { classId, assignmentId }: RosterScope): Roster {
  const assigned = assignmentId === undefined ? [] : loadAssignment(store, assignmentId).assignedClasses;
  const own = classId === null ? [] : [requireClass(store, classId)];
  const classes = new Map([...assigned, ...own, ...loadActiveClasses(store)].map(({ id, name }) => [id, { id, name }]));
  const students = loadRosterStudents(store, classId, assignmentId ?? null);
  const memberIds = new Set(students.map(({ id }) => id));
  const missingWork =
    assignmentId === undefined || classId === null ? [] : loadMissingWork(store, assignmentId, classId);
  return {
    students,
    leavers: missingWork.filter(({ authorId }) => !memberIds.has(authorId)),
    classes: [...classes.values()],
  };
}

/** Returns the roster, after checking that each of `studentIds` is on it. */
function requireMembers(store: Store, scope: RosterScope, studentIds: number[]): Roster['students'] {
  const { students } = getRoster({ store }, scope);
  if (!new Set(studentIds).isSubsetOf(new Set(students.map(({ id }) => id))))
    throw new UserError('That student is no longer in this class.');
  return students;
}

function checkIdIsFree(students: Roster['students'], { scope, value }: StudentId, ownerId?: number): void {
  const holder = students.find(
    ({ id, ids }) =>
      id !== ownerId && ids.some((other) => other.scope === scope && normaliseId(other.value) === normaliseId(value)),
  );
  if (holder) throw new UserError(`${holder.name ?? 'Another student'} already has the id ${value}.`);
}

/** Each line of `text` is "Name" or "Name (id)". A student who left the class returns to it with their work. */
export function addStudents({ store }: StoreService, scope: RosterScope & { classId: number }, text: string): void {
  store.transaction(() => {
    const writer = new RosterWriter(store);
    const { students } = getRoster({ store }, scope);
    const leavers = loadLeavers(store, scope.classId);
    for (const line of text
      .split(/[\r\n]/)
      .map((each) => sanitiseName(each).trim())
      .filter(Boolean)) {
      const author = parseAuthorLabel(line, UNKNOWN_AUTHOR, { stored: [], incoming: [] });
      const name = parseName(author.student ?? line);
      const ids = author.studentId === null ? [] : [{ scope: getIdScope(author), value: author.studentId }];
      const isNamesake = (other: { name: string | null }): boolean =>
        normaliseName(other.name ?? '') === normaliseName(name);
      if (ids.length === 0 && students.some(isNamesake))
        throw new UserError(`${name} is already in this class. For a second ${name}, add an id: “${name} (1234)”.`);
      for (const id of ids) checkIdIsFree(students, id);
      const hasTypedId = (leaver: { ids: StudentId[] }): boolean =>
        ids.every((typed) => leaver.ids.some(({ value }) => normaliseId(value) === normaliseId(typed.value)));
      const returning = leavers.filter((leaver) => isNamesake(leaver) && hasTypedId(leaver));
      const id = returning.length === 1 ? returning[0].id : insertStudent(store, name);
      if (returning.length !== 1) for (const externalId of ids) insertExternalId(store, id, externalId, null);
      writer.enrolStudent(scope.classId, id, scope.assignmentId);
      students.push({ id, name, ids, isExpected: true, hasEssay: false });
    }
  });
}

export interface StudentEdit {
  name?: string;
  /** Replaces `previous`, or adds a school id or an email address. An empty `value` deletes `previous`. */
  externalId?: { previous?: StudentId; value: string };
  /** Whether the student is on the roster of the scope's assignment. */
  isExpected?: boolean;
}

export function editStudent({ store }: StoreService, scope: RosterScope, studentId: number, edit: StudentEdit): void {
  store.transaction(() => {
    const students = requireMembers(store, scope, [studentId]);
    const { name, externalId, isExpected } = edit;
    if (name !== undefined) updateStudentName(store, studentId, parseName(sanitiseName(name)));
    if (externalId?.previous) deleteExternalId(store, studentId, externalId.previous);
    if (externalId?.value) {
      const value = sanitiseName(externalId.value);
      const id = { scope: externalId.previous?.scope ?? (value.includes('@') ? 'email' : 'school'), value };
      checkIdIsFree(students, id, studentId);
      insertExternalId(store, studentId, id, null);
    }
    if (isExpected !== undefined && scope.assignmentId !== undefined)
      updateExpectation(store, scope.assignmentId, studentId, isExpected);
  });
}

/** The students keep their work, and the new class's collected assignments are not expected of them. */
export function moveStudents(
  { store }: StoreService,
  scope: RosterScope,
  studentIds: number[],
  toClassId: number,
): void {
  store.transaction(() => {
    requireMembers(store, scope, studentIds);
    requireClass(store, toClassId);
    const writer = new RosterWriter(store);
    for (const id of studentIds) writer.moveStudent(id, scope.classId, toClassId);
  });
}

/** The student's essays, zeros and excusals stay in their assignments. */
export function withdrawStudent({ store }: StoreService, classId: number, studentId: number): void {
  store.transaction(() => {
    requireMembers(store, { classId }, [studentId]);
    new RosterWriter(store).withdrawStudent(classId, studentId);
    deleteUnreferencedStudent(store, studentId);
  });
}

/** Takes a student who has left the class off the roster of an assignment that they still owed. */
export function dropLeaver({ store }: StoreService, scope: Required<RosterScope>, studentId: number): void {
  store.transaction(() => {
    if (!getRoster({ store }, scope).leavers.some(({ authorId }) => authorId === studentId))
      throw new UserError('That student is no longer listed here.');
    updateExpectation(store, scope.assignmentId, studentId, false);
    deleteUnreferencedStudent(store, studentId);
  });
}
