// Essays with equal texts. `textKeys` is by essay; without it, every text is distinct.
import type { Estimate } from './estimate.ts';

/** Groups `essays` by text, in order of first occurrence. */
export function groupDuplicates(essays: Iterable<number>, textKeys?: string[]): number[][] {
  return [...Map.groupBy(essays, (essay) => textKeys?.[essay] ?? essay).values()];
}

/** The marks of `essays`, ascending. */
export const listMarks = (essays: number[], marks: (number | undefined)[]): number[] =>
  essays.flatMap((essay) => marks[essay] ?? []).sort((a, b) => a - b);

/** The upper median of `values`, which are ascending and not empty, with their range and the share that differs from it. */
export function summariseMarks(values: number[], minErrorProbability = 0): Estimate {
  const score = values[values.length >> 1];
  const disagreement = values.filter((value) => value !== score).length / values.length;
  return {
    score,
    raw: score,
    low: values[0],
    high: values.at(-1)!,
    errorProbability: Math.max(minErrorProbability, disagreement),
  };
}

export const areMarksAdmissible = (values: number[], admissibleScores: number[] | undefined): boolean =>
  values.every((value) => admissibleScores?.includes(value) ?? true);

/** Gives each unmarked essay the mark of its marked duplicates: their upper median, if they differ. A mark
 * that is not among the essay's `admissibleScores` is not copied. */
export function copyMarksToDuplicates(
  estimates: (Estimate | null)[],
  marks: (number | undefined)[],
  textKeys?: string[],
  admissibleScores: (number[] | undefined)[] = [],
): (Estimate | null)[] {
  const result = [...estimates];
  for (const group of groupDuplicates(estimates.keys(), textKeys)) {
    const values = listMarks(group, marks);
    if (values.length === 0) continue;
    const estimate = summariseMarks(values);
    for (const essay of group)
      if (marks[essay] === undefined && areMarksAdmissible(values, admissibleScores[essay])) result[essay] = estimate;
  }
  return result;
}
