// The teacher's corrections to who is who. Each is one transaction.
import { formatAuthorLabel, listAuthors, parseAuthorLabel } from '../../domain/students/author-labels.ts';
import type { KnownStudent } from '../../domain/students/identity.ts';
import { normaliseName, toDisplayName } from '../../domain/students/names.ts';
import type { StudentRecord } from '../../domain/students/student-record.ts';
import { UNKNOWN_AUTHOR, type StudentId } from '../../domain/students/student.ts';
import type { Submission } from '../../domain/submissions/essay.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadSubmissionClassId } from '../../store/classes.ts';
import { loadSubmission } from '../../store/essays.ts';
import { loadMemberClassId, loadSectionPairs, RosterWriter } from '../../store/rosters.ts';
import type { Store } from '../../store/store.ts';
import {
  deleteAlias,
  insertStudent,
  loadKnownStudents,
  loadStudentClassNames,
  loadStudents,
  mergeStudentRows,
  moveExternalId,
  updateStudentName,
  updateStudentSection,
} from '../../store/students.ts';
import { loadAuthorVersions, loadVersionSummaries, moveVersions } from '../../store/versions.ts';
import { createStudentResolver } from '../import/student-resolver.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

function loadStudent(store: Store, assignmentId: number, studentId: number | null): KnownStudent {
  if (studentId === null) throw new UserError('This essay has no student yet. Say who wrote it first.');
  const student = loadKnownStudents(store, assignmentId).find(({ id }) => id === studentId);
  if (!student) throw new UserError('That student no longer exists.');
  return student;
}

export function parseName(text: string): string {
  const name = toDisplayName(text);
  if (normaliseName(name) === '') throw new UserError(`“${text}” is not a name: it has no letter or digit.`);
  return name;
}

/** Returns a function that enrols a student who has no class in the one that `versionId` now belongs to. */
function createEnroller(store: Store, versionId: number): (studentId: number) => void {
  const { id, assignmentId } = loadSubmission(store, versionId);
  const classId = loadSubmissionClassId(store, id);
  return (studentId) => {
    if (classId !== null && loadMemberClassId(store, assignmentId, studentId) === null)
      new RosterWriter(store).enrolStudent(classId, studentId, assignmentId);
  };
}

export function getStudentRecord({ store }: StoreService, essayId: number): StudentRecord {
  const { id: submissionId, assignmentId, studentId } = loadSubmission(store, essayId);
  const students = loadKnownStudents(store, assignmentId);
  const [labels, classNames] = [listAuthors(students).map(formatAuthorLabel), loadStudentClassNames(store)];
  const indexesByLabel = Map.groupBy(labels.keys(), (index) => labels[index]);
  const authorIndex = students.findIndex(({ id }) => id === studentId);
  const options = students.map(({ id, isEnrolled, essayIds }, index) => ({
    id,
    label:
      (isEnrolled && indexesByLabel.get(labels[index])!.length === 1) || !classNames.has(id)
        ? labels[index]
        : `${labels[index]}, ${classNames.get(id)}`,
    isClassmate: isEnrolled,
    hasEssay: essayIds.length > 0,
  }));
  const author = students[authorIndex];
  return {
    author: authorIndex < 0 ? null : { name: author.name, label: labels[authorIndex], ids: author.ids },
    essays: loadAuthorVersions(store, essayId).map(({ assignmentId: id, ...version }) => ({
      ...version,
      title: loadAssignment(store, id).title,
    })),
    versionCount: loadVersionSummaries(store, submissionId).filter(({ isAttachment }) => !isAttachment).length,
    otherStudents: options.filter(({ id }) => id !== studentId).sort((a, b) => a.label.localeCompare(b.label)),
  };
}

/** Changes the name of the essay's author in every assignment. No essay changes its author. */
export function renameStudent({ store }: StoreService, essayId: number, text: string): void {
  store.transaction(() => {
    const submission = loadSubmission(store, essayId);
    if (submission.studentId === null) return moveEssay(store, submission, null, { name: text });
    const { id, ids } = loadStudent(store, submission.assignmentId, submission.studentId);
    const idSuffix = ids.map(({ value }) => `(${value})`).find((suffix) => text.endsWith(suffix)) ?? '';
    updateStudentName(store, id, parseName(text.slice(0, text.length - idSuffix.length)));
  });
}

/** A stored student, or a typed "Name" or "Name (id)", who is created unless a classmate matches. */
export type NewAuthor = { studentId: number } | { name: string };

function resolveNewAuthor(store: Store, assignmentId: number, author: NewAuthor): number {
  if ('studentId' in author) return loadStudent(store, assignmentId, author.studentId).id;
  const stored = listAuthors(loadStudents(store, assignmentId));
  const nameKey = normaliseName(parseName(author.name));
  if (stored.filter(({ student }) => normaliseName(student ?? '') === nameKey).length > 1)
    throw new UserError(`The class has several students called ${author.name}. Choose one from the list.`);
  const parsed = parseAuthorLabel(author.name, UNKNOWN_AUTHOR, { stored, incoming: [] });
  return createStudentResolver(store, assignmentId)(parsed, 'essay')!;
}

/** Null for `versionId` moves every version. */
function moveEssay(store: Store, submission: Submission, versionId: number | null, author: NewAuthor): void {
  const studentId = resolveNewAuthor(store, submission.assignmentId, author);
  if (studentId === submission.studentId)
    throw new UserError('The essay is already that student’s. For a namesake, choose “These are two students”.');
  const versions = loadVersionSummaries(store, submission.id);
  // Attachments go with the last draft, or one would be scored as the former author's essay.
  const movesAll =
    versionId === null || versions.every(({ essayId, isAttachment }) => isAttachment || essayId === versionId);
  const enrolStudent = createEnroller(store, versions[0].essayId);
  moveVersions(store, submission.id, movesAll ? versions.map(({ essayId }) => essayId) : [versionId], studentId);
  enrolStudent(studentId);
}

/** Gives one version, or all, to `author` with its marks. The previous author keeps their name, ids and other work. */
export function reassignEssay(
  { store, scheduler }: ScoringServices,
  essayId: number,
  author: NewAuthor,
  includeAllVersions: boolean,
): void {
  const submission = loadSubmission(store, essayId);
  store.transaction(() => moveEssay(store, submission, includeAllVersions ? null : essayId, author));
  void scheduler.scheduleAnalysis(submission.assignmentId);
}

/**
 * Makes the essay's author and `otherStudentId` one student, who has the essays, ids, classes and labels of both. Of two
 * sections, they stay in that of the newer record, as a student who changed section does.
 */
export function mergeStudents(
  { store }: StoreService,
  essayId: number,
  otherStudentId: number,
  keptName: 'author' | 'other',
): void {
  store.transaction(() => {
    const { assignmentId, studentId } = loadSubmission(store, essayId);
    const [author, other] = [studentId, otherStudentId].map((id) => loadStudent(store, assignmentId, id));
    if (author.id === other.id) throw new UserError('Choose another student to merge with.');
    const [kept, merged] = keptName === 'author' ? [author, other] : [other, author];
    const [olderId, newerId] = [author.id, other.id].sort((a, b) => a - b);
    const writer = new RosterWriter(store);
    for (const { from, to } of loadSectionPairs(store, olderId, newerId)) writer.moveStudent(olderId, from, to);
    mergeStudentRows(store, kept.id, merged.id);
  });
}

/** The second of two students who share one record. */
export interface SecondStudent {
  name: string;
  /** The versions that they wrote. */
  essayIds: number[];
  ids: StudentId[];
}

/** Moves some of the versions and ids of the essay's author to a new student, who may have the same name. */
export function splitStudent({ store, scheduler }: ScoringServices, essayId: number, second: SecondStudent): void {
  const { assignmentId, studentId } = loadSubmission(store, essayId);
  const first = loadStudent(store, assignmentId, studentId);
  const name = parseName(second.name);
  const versions = second.essayIds.map((versionId) => ({ ...loadSubmission(store, versionId), versionId }));
  if (versions.some((version) => version.studentId !== first.id))
    throw new UserError('One of those essays is no longer this student’s.');

  store.transaction(() => {
    const secondId = insertStudent(store, name);
    for (const [submissionId, group] of Map.groupBy(versions, ({ id }) => id)) {
      createEnroller(store, group[0].versionId)(secondId);
      moveVersions(
        store,
        submissionId,
        group.map(({ versionId }) => versionId),
        secondId,
      );
    }
    for (const id of second.ids) moveExternalId(store, first.id, secondId, id);
    const isSameName = (other: string | null): boolean => normaliseName(other ?? '') === normaliseName(name);
    for (const alias of first.aliases.filter(isSameName)) deleteAlias(store, first.id, alias);
    if (!isSameName(first.name)) return;
    // Namesakes need distinct labels, so that the teacher can choose between them at the next import.
    if (first.section === null) updateStudentSection(store, first.id, 'no. 1');
    const namesakeCount = loadKnownStudents(store, assignmentId).filter(
      (student) => student.isEnrolled && student.id !== secondId && isSameName(student.name),
    ).length;
    updateStudentSection(store, secondId, `no. ${namesakeCount + 1}`);
  });
  for (const id of new Set(versions.map((version) => version.assignmentId))) void scheduler.scheduleAnalysis(id);
}
