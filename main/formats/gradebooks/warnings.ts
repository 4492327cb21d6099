import { formatLimitedList } from '../../domain/text/lists.ts';
import { SEPARATOR_NAMES } from './delimited-file.ts';
import type { FillTarget, RowFill, RowNotice } from './fill-row.ts';
import type { GradebookLayout } from './layouts/layout.ts';
import type { Gradebook } from './read-gradebook.ts';

export function getRowWarnings({ lms, lock, commentInstructions }: GradebookLayout, fills: RowFill[]): string[] {
  const formatters: Record<RowNotice, (names: string) => string> = {
    ambiguous: (names) => `Not filled for ${names}: more than one student has that name or id. Enter these in ${lms}.`,
    contradicted: (names) =>
      `Not filled for ${names}: their id in this file is not the one on their work. Check that the file is for this class and assignment.`,
    locked: (names) => `Not filled for ${names}: ${lock?.reason}.`,
    excused: (names) => `The file has no way to say "excused". Excuse ${names} in ${lms} yourself.`,
    capped: (names) => `${lms} takes no grade above the maximum, so the maximum is given to ${names}.`,
    'comment-replaced': (names) => `Your comment replaces the feedback already in the file for ${names}.`,
    'comment-lost': () => `Your comments are not in this file. ${commentInstructions}`,
  };
  return (Object.keys(formatters) as RowNotice[]).flatMap((notice) => {
    const names = fills.filter(({ notices }) => notices.includes(notice)).map(({ row }) => row.student);
    return names.length > 0 ? [formatters[notice](formatLimitedList(names))] : [];
  });
}

export function getMaximumWarnings({ column, maximum }: FillTarget): string[] {
  if (column.maximum === null || column.maximum === maximum) return [];
  return [`The grades are out of ${maximum}, but the file says that "${column.title}" is out of ${column.maximum}.`];
}

/** Warns of changes that a spreadsheet made to the file. Filling preserves them, so they will affect the import. */
export function getFileWarnings({ layout: { lms, separators }, file, students }: Gradebook): string[] {
  const warnings: string[] = [];
  const reExportHint = 'Fill a fresh export that has not been saved by a spreadsheet.';
  if (file.hasRowsAboveHeader)
    warnings.push(`${lms} expects the column titles in the first row. Delete the rows above them.`);
  if (!separators.includes(file.separator)) {
    const separator = SEPARATOR_NAMES[file.separator];
    warnings.push(
      lms === 'Moodle' && file.separator !== '|'
        ? `When you upload the file, choose ${separator} as the separator.`
        : `${lms} may not read a file that has a ${separator} between its cells. ${reExportHint}`,
    );
  }
  // Blackboard's own export is UTF-16.
  if (file.encoding === 'legacy' || (file.encoding === 'UTF-16' && lms !== 'Blackboard')) {
    warnings.push(`The file is not in UTF-8, so ${lms} may refuse it or misread accents. ${reExportHint}`);
  }
  const roundedIdLabels = students.filter((student) => student.hasRoundedId).map(({ label }) => label);
  if (roundedIdLabels.length > 0)
    warnings.push(`A spreadsheet has rounded the long ids of ${formatLimitedList(roundedIdLabels)}. ${reExportHint}`);
  return warnings;
}
