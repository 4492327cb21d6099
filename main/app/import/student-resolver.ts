import {
  getIdScope,
  isAssignmentScope,
  StudentIndex,
  type AuthorSource,
  type KnownStudent,
} from '../../domain/students/identity.ts';
import { isNameVariant } from '../../domain/students/name-variants.ts';
import { normaliseName } from '../../domain/students/names.ts';
import { isLmsScope, type Author } from '../../domain/students/student.ts';
import type { Store } from '../../store/store.ts';
import {
  insertAlias,
  insertExternalId,
  insertStudent,
  loadKnownStudents,
  updateStudentName,
  updateStudentSection,
} from '../../store/students.ts';

/** The teacher's spelling replaces the stored name. A file's spelling becomes an alias. */
function saveName(store: Store, student: KnownStudent, name: string, source: AuthorSource): void {
  if (student.name === name || (student.name !== null && !isNameVariant(student.name, name))) return;
  const isEqual = normaliseName(student.name ?? '') === normaliseName(name);
  if (student.name === null || (source === 'teacher' && !isEqual)) {
    updateStudentName(store, student.id, name);
    student.name = name;
  } else if (!isEqual && !student.aliases.includes(name)) {
    insertAlias(store, student.id, name);
    student.aliases.push(name);
  }
}

/**
 * Returns a function that matches or creates the student for an author. It returns null for an unknown author.
 * `authors` are all those of the import. The caller enrols the student.
 */
export function createStudentResolver(
  store: Store,
  assignmentId: number,
  authors: Author[] = [],
): (author: Author, source?: AuthorSource, classId?: number) => number | null {
  const index = new StudentIndex(loadKnownStudents(store, assignmentId), authors);
  return (author, source = 'roster', classId) => {
    const { student: name, studentId: value, section } = author;
    if (name === null && value === null) return null;
    const scope = getIdScope(author);
    const student: KnownStudent = index.matchAuthor(author, source, classId) ?? {
      id: insertStudent(store, name),
      name,
      ids: [],
      aliases: [],
      section: null,
      essayIds: [],
      isEnrolled: true,
    };
    if (name !== null) saveName(store, student, name, source);
    if (value !== null && !student.ids.some((id) => id.scope === scope)) {
      insertExternalId(store, student.id, { scope, value }, isAssignmentScope(scope) ? assignmentId : null);
      student.ids.push({ scope, value });
    }
    if (section !== undefined && student.section === null && !isLmsScope(scope)) {
      updateStudentSection(store, student.id, section);
      student.section = section;
    }
    student.classId ??= classId;
    index.addStudent(student);
    return student.id;
  };
}
