import type { Grade } from '../../main/domain/grades/grade.ts';

/** A number is a criterion's index in the rubric. */
export type SortKey = 'student' | 'class' | 'total' | 'percent' | 'status' | 'certainty' | number;

export interface Sort {
  key: SortKey;
  descending: boolean;
}

export const nameCollator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

export const isUnfinalised = ({ isFinalised }: Grade): boolean => !isFinalised;

/** Highest for flagged essays, then by error probability; 0 for finalised essays. */
const computeReviewPriority = (grade: Grade): number =>
  isUnfinalised(grade) ? 1 + Number(grade.flags.length > 0) + grade.meanErrorProbability : 0;

export function sortGrades<Row extends Grade>(grades: Row[], { key, descending }: Sort): Row[] {
  const getSortValue = (grade: Grade): number =>
    (typeof key === 'number'
      ? grade.cells[key]?.score
      : {
          student: 0,
          class: 0,
          total: grade.total,
          percent: grade.percent,
          status: -computeReviewPriority(grade),
          certainty: -grade.meanErrorProbability,
        }[key]) ?? -1e9;
  const compareGrades = (a: Grade, b: Grade): number =>
    key === 'student' || key === 'class' ? nameCollator.compare(a.label, b.label) : getSortValue(a) - getSortValue(b);
  return grades.toSorted((a, b) => (descending ? compareGrades(b, a) : compareGrades(a, b)));
}

/** Selecting the current `key` reverses the order. Otherwise score columns start descending, and the rest ascending. */
export function getNextSort(sort: Sort, key: SortKey): Sort {
  return {
    key,
    descending: sort.key === key ? !sort.descending : key === 'total' || key === 'percent' || typeof key === 'number',
  };
}

export function getReviewOrder(grades: Grade[]): Grade[] {
  return sortGrades(grades.filter(isUnfinalised), { key: 'status', descending: false });
}

export const normaliseText = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Matches `search` against name, id and file, and adds the full-text matches in `textMatchIds`. */
export function searchGrades<Row extends Grade>(grades: Row[], search: string, textMatchIds: number[] = []): Row[] {
  const matchedIds = new Set(textMatchIds);
  const query = normaliseText(search.trim());
  return query
    ? grades.filter(
        ({ id, student, studentId, file }) =>
          matchedIds.has(id) || normaliseText([student, studentId, file].join(' ')).includes(query),
      )
    : grades;
}
