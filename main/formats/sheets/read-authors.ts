import { hasDifferentNames } from '../../domain/students/name-variants.ts';
import { isRoundedId, normaliseId } from '../../domain/students/names.ts';
import { isLmsScope, type Author } from '../../domain/students/student.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import type { SheetColumns } from './columns.ts';
import type { Sheet } from './sheet.ts';

const SECTION_TITLE =
  /\b(?:period|section|block|hour|homeroom|class|group|team|gruppe|groupe|grupo|gruppo|groep|klasse)\b/i;
const MAX_SECTION_TITLE_WORDS = 8;
const MAX_SECTION_LENGTH = 100;

/** The indices of the columns that give a period or group, as a title or as a form's question. */
export function findSectionColumns({ header, rows }: Sheet, columns: SheetColumns): number[] {
  return [...header.keys()].filter(
    (index) =>
      SECTION_TITLE.test(header[index]) &&
      (columns.roles[index] === 'detail' || (!columns.roles[index] && /\?|\byour\b|^\S+$/i.test(header[index]))) &&
      header[index].split(' ').length <= MAX_SECTION_TITLE_WORDS &&
      rows.every(({ cells }) => (cells[index] ?? '').length <= MAX_SECTION_LENGTH),
  );
}

/** "1", "1st", "P1" and "Period 1" are one section. */
function formatSection(cell: string): string {
  const number = /^(?:p|per\.?|period)? ?0*(\d\d?)(?:st|nd|rd|th|\.0)?(?: period)?$/i.exec(cell.normalize('NFKC'))?.[1];
  return number === undefined ? cell : `period ${number}`;
}

/** The author of each row, with their section. An id that identifies nobody is dropped. */
export function readAuthors(sheet: Sheet, columns: SheetColumns): Author[] {
  const sectionIndices = findSectionColumns(sheet, columns);
  const authors = sheet.rows.map(({ cells }): Author => {
    const sections = sectionIndices.map((index) => normaliseText(cells[index] ?? '')).filter(Boolean);
    const section = (columns.lms ? sections : sections.map(formatSection)).join(', ');
    const author = columns.readAuthor(cells);
    return { ...author, studentId: author.studentId?.replace(/^'(?=.)/, '') ?? null, ...(section && { section }) };
  });
  const byId = Map.groupBy(authors, ({ studentId }) => normaliseId(studentId ?? ''));
  // An LMS's id is trusted whatever the name, so one that two people share must not reach the matching.
  const isUnusable = ({ studentId, idScope }: Author): boolean =>
    studentId !== null &&
    (isRoundedId(studentId) ||
      (isLmsScope(idScope) && hasDifferentNames(byId.get(normaliseId(studentId))!.map(({ student }) => student))));
  return authors.map((author) => (isUnusable(author) ? { ...author, studentId: null, idScope: null } : author));
}
