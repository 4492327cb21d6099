// Unsupervised features that compare an essay with its classmates: whether its content resembles the stronger essays'.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { dot, dotFloat32, mean, variance } from '../math/statistics.ts';
import { createBitSetKernel, listSetBits } from './bit-set-kernel.ts';
import { INPUTS } from './priors.ts';
import type { EssayFeatures } from './essay-features.ts';

const MAX_SAMPLE_SIZE = 150;
const QUALITY_PROXY_INDICES = (['letters', 'distinctTopicWords', 'holistic'] as const).map((input) =>
  INPUTS.indexOf(input),
);
/** Ranges of the fraction of classmates who use a stem: topical, core, uncommon and unique stems. */
const DOCUMENT_FREQUENCY_RANGES = [
  [0.05, 1],
  [0.2, 1],
  [0.01, 0.1],
  [-1, 0.005],
];

/** Each essay's embedding minus the class's mean, at unit length. */
export function centreEmbeddings(featureBlobs: EssayFeatures[], classSize: number): Float32Array[] {
  const topic = new Float32Array(featureBlobs[0].embedding.length);
  for (const { embedding } of featureBlobs.slice(0, classSize))
    embedding.forEach((value, index) => (topic[index] += value / classSize));
  return featureBlobs.map(({ embedding }) => {
    const essayValues = embedding.map((value, index) => value - topic[index]);
    const length = Math.sqrt(dotFloat32(essayValues, essayValues) + 1e-6);
    return essayValues.map((value) => value / length);
  });
}

/** The diagonal of a matrix's inverse from its Cholesky factor `lower`, for a sixth of the work of the whole inverse. */
function computeInverseDiagonal(lower: number[][]): number[] {
  const solution = new Float64Array(lower.length);
  return lower.map((_, column) => {
    let squares = 0;
    for (let row = column; row < lower.length; row++) {
      let remainder = Number(row === column);
      for (let index = column; index < row; index++) remainder -= lower[row][index] * solution[index];
      solution[row] = remainder / lower[row][row];
      squares += solution[row] ** 2;
    }
    return squares;
  });
}

/** Predicts each essay's `quality` by leave-one-out kernel ridge regression on `sample`. */
function predictQualityFromPeers(
  kernel: (a: number, b: number) => number,
  sample: number[],
  quality: number[],
): number[] {
  const gram = new Matrix(sample.length, sample.length);
  sample.forEach((a, row) => {
    for (let column = 0; column <= row; column++) {
      const value = kernel(a, sample[column]) + 1 + Number(row === column);
      gram.set(row, column, value).set(column, row, value);
    }
  });
  const factors = new CholeskyDecomposition(gram);
  const weights = factors.solve(Matrix.columnVector(sample.map((essay) => quality[essay]))).to1DArray();
  const inverseDiagonal = computeInverseDiagonal(factors.lowerTriangularMatrix.to2DArray());
  return quality.map((essayValues, essay) => {
    const row = sample.indexOf(essay);
    return row >= 0
      ? essayValues - weights[row] / inverseDiagonal[row]
      : dot(
          weights,
          sample.map((other) => kernel(essay, other) + 1),
        );
  });
}

/** The trees' inputs: each essay's `zScores`, then its peer features, also standardised. */
export function buildTreeRows(
  featureBlobs: EssayFeatures[],
  embeddings: Float32Array[],
  zScores: number[][],
  classSize: number,
): number[][] {
  const size = Math.min(MAX_SAMPLE_SIZE, classSize);
  const sample = Array.from({ length: size }, (_, index) => Math.floor((index * classSize) / size));
  const quality = zScores.map((row) => mean(QUALITY_PROXY_INDICES.map((input) => row[input])));
  const sets = featureBlobs.map(({ stems }) => stems);
  const stems = sets.map(listSetBits);
  const documentFrequencies = new Float32Array(32 * sets[0].length);
  for (const essayValues of stems.slice(0, classSize)) for (const stem of essayValues) documentFrequencies[stem]++;
  const usage = DOCUMENT_FREQUENCY_RANGES.map(([low, high]) =>
    stems.map((essayValues, essay) => {
      const getPeerFraction = (stem: number): number =>
        (documentFrequencies[stem] - Number(essay < classSize)) / classSize;
      return Math.log(
        3 +
          essayValues.reduce(
            (count, stem) => count + Number(getPeerFraction(stem) > low && getPeerFraction(stem) <= high),
            0,
          ),
      );
    }),
  );
  const kernels = [
    (a: number, b: number): number => dotFloat32(embeddings[a], embeddings[b]),
    createBitSetKernel(sets, classSize, 1, true).product,
  ];
  const columns = [...usage, ...kernels.map((kernel) => predictQualityFromPeers(kernel, sample, quality))].map(
    (column) => {
      const [centre, spread] = [mean(column.slice(0, classSize)), Math.sqrt(variance(column.slice(0, classSize))) || 1];
      return column.map((value) => (value - centre) / spread);
    },
  );
  return zScores.map((row, essay) => [...row, ...columns.map((column) => column[essay])]);
}

/** The mean of the two peer predictions that end a row of `buildTreeRows`. */
export const getPeerQuality = (row: number[]): number => mean(row.slice(-2));
