// Gives a column whose title the LMS's importer would ignore another one in the filled copy.
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import type { CellEdit } from './delimited-file.ts';
import type { GradeColumn } from './layouts/layout.ts';
import type { Gradebook } from './read-gradebook.ts';

export interface ColumnTitle {
  title: string;
  /** Why `title` cannot be used. */
  problem?: string;
}

export interface RetitledColumn {
  filledTitle: ColumnTitle | null;
  edits: CellEdit[];
  warnings: string[];
}

/** A blank `requestedTitle` selects the layout's default. */
export function retitleColumn(
  { layout: { lms }, file, headerLine }: Gradebook,
  { index, retitling }: GradeColumn,
  requestedTitle = '',
): RetitledColumn {
  const chosenTitle = normaliseText(sanitiseName(requestedTitle));
  if (!retitling) {
    const warnings = chosenTitle ? [`${lms} reads this column under its own title, so it is not retitled.`] : [];
    return { filledTitle: null, edits: [], warnings };
  }
  const title = chosenTitle || retitling.defaultTitle;
  const problem = /^[=+\-@]/.test(chosenTitle)
    ? `A spreadsheet takes a title that starts with "${chosenTitle[0]}" for a formula`
    : retitling.findProblem(title);
  if (problem) return { filledTitle: { title, problem: `${problem}. Choose another.` }, edits: [], warnings: [] };
  const heading = (file.encoding === 'legacy' ? title.replace(/\P{ASCII}/gu, '_') : title) + retitling.suffix;
  return {
    filledTitle: { title },
    edits: [{ line: headerLine, columnIndex: index, text: heading }],
    warnings: [
      `${retitling.reason}, so the filled copy titles it "${heading}". ${lms} finds the assignment by that number, and keeps its name.`,
    ],
  };
}
