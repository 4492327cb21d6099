import type { GradebookStudent } from '../../domain/students/match-students.ts';
import type { StudentId } from '../../domain/students/student.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import type { SheetColumns } from '../sheets/columns.ts';
import type { Sheet } from '../sheets/sheet.ts';

const EMAIL_ADDRESS = /^[^\s@]+@[^\s@]+$/;
const SCIENTIFIC_NOTATION = /^\d(?:[.,]\d+)?E\+\d+$/i;

export function readGradebookStudents({ header, rows }: Sheet, columns: SheetColumns): GradebookStudent[] {
  const keys = header.map(normaliseTitle);
  const schoolIdIndex = keys.findIndex(
    (key, index) => key === 'sisuserid' || (columns.roles[index] === 'id' && key !== 'uniqueuserid'),
  );
  return rows.flatMap(({ line, cells }) => {
    const { student: name, studentId } = columns.readAuthor(cells);
    const idCells: StudentId[] = [
      ...(columns.lms ? [{ scope: columns.lms, value: studentId ?? '' }] : []),
      { scope: 'school', value: cells[schoolIdIndex] ?? '' },
      { scope: 'email', value: columns.getCell(cells, 'email') },
    ];
    const nonEmptyIds = idCells.filter(({ value }) => value !== '');
    // Mean and Sum are family names too, but those rows have ids.
    if (nonEmptyIds.length === 0 && (!name || columns.isSummary(cells))) return [];
    if (columns.lms === 'canvas' && name === 'Test Student') return [];
    const login = columns.getCell(cells, 'username');
    const aliases: StudentId[] = [
      ...(login ? [{ scope: 'school' as const, value: login }] : []),
      // The email column's title may be localised.
      ...cells.filter((cell) => EMAIL_ADDRESS.test(cell)).map((value) => ({ scope: 'email' as const, value })),
    ];
    const ids = nonEmptyIds.filter(({ value }) => !SCIENTIFIC_NOTATION.test(value));
    const label = name ?? (cells[0] || nonEmptyIds[0].value);
    return [{ line, cells, name, label, ids, aliases, hasRoundedId: ids.length < nonEmptyIds.length }];
  });
}
