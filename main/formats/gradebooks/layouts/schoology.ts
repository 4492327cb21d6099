import { normaliseTitle } from '../../../domain/text/titles.ts';
import { FileError } from '../../file-error.ts';
import { getColumnRole } from '../../sheets/columns.ts';
import { parseNumber, type Sheet } from '../../sheets/sheet.ts';
import { toUsableMaximum, type GradebookLayout, type GradeColumn } from './layout.ts';

const WITH_MAXIMUM = /^(.*?) ?[([]max(?:imum)?\.? ?(?:points|pts)?:? ?(\d+(?:[.,]\d+)?)/i;
const CALCULATED = /^overall\b|\bcategory score\b|\bgrading period\b/i;

export function parseSchoologyLayout({ header }: Sheet): GradebookLayout {
  if (header.some((title) => normaliseTitle(title) === 'assignmenttitle')) {
    throw new FileError(
      'unsupported-format',
      'This Schoology export has a row for every grade. Export again and choose "Gradebook as CSV".',
    );
  }
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, points] = WITH_MAXIMUM.exec(heading) ?? [];
    if (title) return [{ index, title, maximum: toUsableMaximum(parseNumber(points)) }];
    const isItem = (getColumnRole(heading) ?? 'essay') === 'essay' && !CALCULATED.test(heading);
    return isItem ? [{ index, title: heading, maximum: null }] : [];
  });
  // If any heading includes a maximum, the columns without one are totals.
  const columnsWithMaximum = columns.filter(({ index }) => WITH_MAXIMUM.test(header[index]));
  return {
    lms: 'Schoology',
    columns: columnsWithMaximum.length > 0 ? columnsWithMaximum : columns,
    separators: [','],
    commentInstructions: "Schoology's gradebook file has no column for them.",
    importInstructions: [
      "In Schoology's Gradebook, choose Import, then match Unique User ID and this assignment's column only.",
    ],
  };
}
