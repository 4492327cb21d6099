import { UserError } from '../../errors.ts';
import { validateMark } from '../grades/marks.ts';
import type { IncomingEssay } from '../submissions/extraction.ts';
import { findColumnsByTitle, normaliseTitle } from '../text/titles.ts';
import { MAX_LEVELS, rubricSchema, type Rubric } from './rubric.ts';

/**
 * Infers a rubric from the marks of `essays` if they only partly match the default rubric `starter`. Importing only the
 * matching columns would sum the teacher's marks with scores on another scale.
 */
export function inferRubricFromMarks(essays: IncomingEssay[], starter: Rubric): Rubric | undefined {
  const columns = [
    ...Map.groupBy(
      essays.flatMap(({ marks }) => Object.entries(marks)),
      ([title]) => title,
    ),
  ].map(([name, cells]) => ({
    name,
    values: cells.map(([, value]) => value),
    starterCriterion: starter.criteria.find((criterion) => normaliseTitle(criterion.name) === normaliseTitle(name)),
  }));
  const allFit = columns.every(
    ({ starterCriterion, values }) =>
      starterCriterion && values.every((value) => !validateMark(starterCriterion, value)),
  );
  // A title such as "Content (1-4)" would also match the starter's criterion, although it has its own scale.
  const matchedColumns = findColumnsByTitle(
    columns.map(({ name }) => name),
    starter.criteria.map(({ name }) => name),
  );
  if (allFit || matchedColumns.flat().length === 0) return undefined;

  const criteria = columns.map(({ name, values }) => {
    const [low, high] = [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
    const length = Math.min(high - low, MAX_LEVELS) + 1;
    return { name, levels: Array.from({ length }, (_, index) => ({ points: low + index })) };
  });
  const parsed = rubricSchema.safeParse({ name: 'From the sheet', criteria });
  if (parsed.success) return parsed.data;
  throw new UserError(
    `The marks under ${columns.map(({ name }) => name).join(', ')} do not fit the starter rubric. Give yours with --rubric.`,
  );
}
