import { normaliseTitle } from '../../domain/text/titles.ts';
import { UserError } from '../../errors.ts';
import type { GradebookLayout, GradeColumn } from './layouts/layout.ts';

export interface GradeColumnChoice {
  column: GradeColumn | undefined;
  warnings: string[];
}

const getWordKey = (title: string): string =>
  ` ${(title.match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? []).map(normaliseTitle).join(' ')} `;
const getNumberKey = (title: string): string => (title.match(/\d+/g) ?? []).join();
const describeUnfillable = ({ title, unfillableReason }: GradeColumn): string =>
  `"${title}" cannot be filled. ${unfillableReason}`;

/** The columns titled `expectedTitle`, else those that only add or omit words. "Essay" does not match "Essay 2". */
function filterByTitle(columns: GradeColumn[], expectedTitle: string): GradeColumn[] {
  if (!normaliseTitle(expectedTitle)) return [];
  const exactMatches = columns.filter(({ title }) => normaliseTitle(title) === normaliseTitle(expectedTitle));
  if (exactMatches.length > 0) return exactMatches;
  return columns.filter(
    ({ title }) =>
      getNumberKey(title) === getNumberKey(expectedTitle) &&
      (getWordKey(title).includes(getWordKey(expectedTitle)) || getWordKey(expectedTitle).includes(getWordKey(title))),
  );
}

export function chooseGradeColumn(
  { lms, columns, isUntitled }: GradebookLayout,
  title: string,
  requestedIndex: number | undefined,
): GradeColumnChoice {
  const fillable = columns.filter(({ unfillableReason }) => !unfillableReason);
  const titleMatches = filterByTitle(columns, title);
  if (fillable.length === 0) {
    const unfillable = titleMatches.at(0) ?? columns.at(0);
    throw new UserError(
      unfillable
        ? describeUnfillable(unfillable)
        : `The file has no column that takes grades. Create the assignment in ${lms}, then export again.`,
    );
  }
  if (requestedIndex !== undefined) {
    const column = columns.find(({ index }) => index === requestedIndex);
    if (!column) throw new UserError(`Column ${requestedIndex + 1} of the file does not take grades. Choose another.`);
    if (column.unfillableReason) throw new UserError(describeUnfillable(column));
    return { column, warnings: [] };
  }
  // If the assignment's column is unfillable, no other column may be selected instead.
  const unfillable = titleMatches.filter(({ unfillableReason }) => unfillableReason);
  if (unfillable.length > 0) return { column: undefined, warnings: unfillable.map(describeUnfillable) };
  if (titleMatches.length === 1) return { column: titleMatches[0], warnings: [] };
  if (fillable.length > 1) return { column: undefined, warnings: [] };
  const warning = `The file's only grade column is "${fillable[0].title}". Check that it is the one for "${title}".`;
  return { column: fillable[0], warnings: isUntitled ? [] : [warning] };
}
