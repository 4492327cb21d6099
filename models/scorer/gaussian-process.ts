import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { ClassSpace } from './class-space.ts';

/** The prior variance of the teacher's mean, large enough that the first mark nearly determines it. */
export const LEVEL_VARIANCE = 4;
/**
 * More marked essays than this are partitioned among experts whose predictions are averaged, which keeps the cost
 * linear.
 */
const EXPERT_SIZE = 1200;

/** Chosen on ASAP's dev folds. Noise rises with the mark count, which keeps the n-gram kernels from overfitting. */
const NOISE_VARIANCE = { base: 0.3, extra: 0.45, midpoint: 150 };

export const getNoiseVariance = (markCount: number): number =>
  NOISE_VARIANCE.base + (NOISE_VARIANCE.extra * markCount) / (markCount + NOISE_VARIANCE.midpoint);

/** Gives the weights on the marked essays whose projection fits the targets. */
export type Solve = (essays: number[], targets: number[]) => number[];

/** A solver for any subset of the marked essays. It computes each kernel value once, and each subset's factors once. */
export function createSolver(space: ClassSpace, marked: number[]): Solve {
  const expertCount = Math.ceil(marked.length / EXPERT_SIZE);
  const markedIndices = new Map(marked.map((essay, markedIndex) => [essay, markedIndex]));
  const getExpert = (essay: number): number => markedIndices.get(essay)! % expertCount;
  const getRow = (essay: number): number => Math.floor(markedIndices.get(essay)! / expertCount);
  const triangles = Array.from({ length: expertCount }, (_, expert) => {
    const members = marked.filter((essay) => getExpert(essay) === expert);
    return members.map((a, row) =>
      Float64Array.from({ length: row + 1 }, (_, column) => space.kernel(a, members[column])),
    );
  });
  // Criteria are solved one after another, and mostly share their essays, so one subset an expert is kept.
  const cachedFactors = new Map<number, { key: string; factors: CholeskyDecomposition }>();

  function getFactors(expert: number, essays: number[]): CholeskyDecomposition {
    const rows = essays.map(getRow);
    const key = rows.join();
    if (cachedFactors.get(expert)?.key !== key) {
      const gram = new Matrix(rows.length, rows.length);
      rows.forEach((a, row) => {
        for (let column = 0; column <= row; column++) {
          const value =
            triangles[expert][a][rows[column]] + LEVEL_VARIANCE + (column === row ? getNoiseVariance(rows.length) : 0);
          gram.set(row, column, value).set(column, row, value);
        }
      });
      cachedFactors.set(expert, { key, factors: new CholeskyDecomposition(gram) });
    }
    return cachedFactors.get(expert)!.factors;
  }

  return (essays, targets) => {
    const weights = new Array<number>(essays.length);
    for (const [expert, members] of Map.groupBy(essays.keys(), (index) => getExpert(essays[index]))) {
      const solution = getFactors(
        expert,
        members.map((index) => essays[index]),
      ).solve(Matrix.columnVector(members.map((index) => targets[index])));
      members.forEach((index, row) => (weights[index] = (solution.get(row, 0) * members.length) / essays.length));
    }
    return weights;
  };
}
