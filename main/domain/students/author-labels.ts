// The text by which the teacher sees and types an author: "Mia Stone (4107)".
import { isNameVariant, splitNameWords } from './name-variants.ts';
import { normaliseId, normaliseName, toDisplayName } from './names.ts';
import { UNKNOWN_AUTHOR, type Author, type Student } from './student.ts';

/** Parallel to `students`. Only a student who has a namesake keeps a `section`. */
export function listAuthors(students: Student[]): Author[] {
  const byName = Map.groupBy(students, ({ name }) => normaliseName(name ?? ''));
  return students.map(({ name, ids, section }) => ({
    student: name,
    studentId: ids.at(-1)?.value ?? null,
    idScope: ids.at(-1)?.scope ?? null,
    ...(section !== null && byName.get(normaliseName(name ?? ''))!.length > 1 && { section }),
  }));
}

export function formatAuthorLabel({ student, studentId, section }: Author): string {
  const detail = studentId ?? section;
  return student && detail ? `${student} (${detail})` : (student ?? studentId ?? '');
}

export interface AuthorCandidates {
  /** The class's students. */
  stored: Author[];
  /** The authors and the roster of the import. */
  incoming: Author[];
}

const pickAuthor = ({ student, studentId, idScope, section }: Author): Author => ({
  student,
  studentId,
  idScope,
  ...(section !== undefined && { section }),
});

/**
 * Returns the author that the teacher means by replacing `original` with `label`. Respelling a name keeps the id and
 * its scope. Another person's name never takes the id of a stored student.
 */
export function parseAuthorLabel(label: string, original: Author, { stored, incoming }: AuthorCandidates): Author {
  if (label === '') return UNKNOWN_AUTHOR;
  const candidates = [...stored, ...incoming];
  const listed = candidates.find((author) => formatAuthorLabel(author) === label);
  if (listed) return pickAuthor(listed);

  const [, nameText = label, detail] = /^(.*?)\s*\(\s*([^()]*[^()\s])\s*\)$/s.exec(label) ?? [];
  const hasId = (id: string) => (author: Author) => normaliseId(author.studentId ?? '') === normaliseId(id);
  const sectionOwner = [original, ...candidates].find(({ section }) => detail !== undefined && section === detail);
  const idOwner = [original, ...candidates].find(hasId(detail ?? label));
  if (detail === undefined && idOwner) return pickAuthor(idOwner);
  if (sectionOwner && !idOwner) return { ...UNKNOWN_AUTHOR, student: toDisplayName(nameText) || null, section: detail };

  // Other text in brackets, such as a nickname, is part of the name.
  if (detail !== undefined && (idOwner || /[\d@]/.test(detail))) {
    const student = toDisplayName(nameText) || null;
    const ownerName = stored.find(hasId(detail))?.student;
    if (student && ownerName && !isNameVariant(student, ownerName)) return { ...UNKNOWN_AUTHOR, student };
    const idScope = idOwner?.idScope ?? (detail.includes('@') ? 'email' : 'school');
    return { student, studentId: idOwner?.studentId ?? detail, idScope };
  }

  const student = toDisplayName(label) || null;
  const originalName = original.student ?? (original.studentId && stored.find(hasId(original.studentId))?.student);
  const isOtherStudent = candidates.some(
    (author) =>
      normaliseName(author.student ?? '') === normaliseName(label) &&
      author.idScope === original.idScope &&
      author.studentId !== original.studentId,
  );
  const keepsId = !isOtherStudent && (!originalName || isNameVariant(originalName, label));
  return keepsId ? { ...pickAuthor(original), student } : { ...UNKNOWN_AUTHOR, student };
}

/**
 * Returns a function that finds the only one of `students` whose whole name, in any word order, is in a file's name.
 * Extraction does not detect a name that reads like a title.
 */
export function createFileAuthorFinder(students: Student[]): (file: string) => number | null {
  const names = students.map(({ id, name }) => ({ id, words: splitNameWords(name ?? '') }));
  return (file) => {
    const fileWords = new Set(splitNameWords(file.replace(/[^\p{L}\p{M}'’]+/gu, ' ')));
    const matches = names.filter(({ words }) => words.length > 1 && words.every((word) => fileWords.has(word)));
    return matches.length === 1 ? matches[0].id : null;
  };
}
