import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { mean, variance } from '../math/statistics.ts';

/** The sufficient statistics of a ridge regression: mean products of inputs, and of inputs with the target. */
export interface Moments {
  inputs: Matrix;
  target: Matrix;
}

export function standardise(values: number[]): number[] {
  const [centre, spread] = [mean(values), Math.sqrt(variance(values)) || 1];
  return values.map((value) => (value - centre) / spread);
}

export function computeMoments(rows: number[][], targets: number[]): Moments {
  const columns = new Matrix(rows).transpose();
  return {
    inputs: columns.mmul(new Matrix(rows)).div(rows.length),
    target: columns.mmul(Matrix.columnVector(targets)).div(rows.length),
  };
}

/** Ridge regression, with each weight penalised for its distance from `priorMeans`. */
export function solveRidge({ inputs, target }: Moments, penalties: number[], priorMeans: number[]): number[] {
  const penalty = Matrix.diag(penalties);
  const symmetric = Matrix.add(inputs, inputs.transpose()).div(2).add(penalty);
  return new CholeskyDecomposition(symmetric)
    .solve(Matrix.add(target, penalty.mmul(Matrix.columnVector(priorMeans))))
    .to1DArray();
}
