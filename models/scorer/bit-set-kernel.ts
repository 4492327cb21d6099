import { mean } from '../math/statistics.ts';
import { countSharedBits } from '../text/hashing.ts';

/** One term of the kernel: the inner product of essays' bit sets, centred on the class's mean. */
export interface BitSetKernel {
  product(a: number, b: number): number;
  /** Every essay's product with a weighted sum of essays, at the cost of one pass over each. */
  project(essays: number[], weights: number[]): number[];
}

/** A lower bound on the centred variance, which applies only where a class's essays are nearly identical. */
const MIN_VARIANCE_FRACTION = 0.1;

export function listSetBits(bits: Uint32Array): Uint16Array {
  const indices = new Uint16Array(countSharedBits(bits, bits));
  let count = 0;
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1)
      indices[count++] = 32 * word + 31 - Math.clz32(rest & -rest);
  }
  return indices;
}

/**
 * `variance` is the mean product of an essay with itself. `unitLength` normalises each set, so that length has no
 * effect.
 */
export function createBitSetKernel(
  sets: Uint32Array[],
  classSize: number,
  variance: number,
  unitLength: boolean,
): BitSetKernel {
  const indices = sets.map(listSetBits);
  const values = indices.map(({ length }) => (unitLength ? 1 / Math.sqrt(length + 1) : 1));
  const scratch = new Float64Array(32 * sets[0].length);

  function projectUncentred(essays: number[], weights: number[]): number[] {
    scratch.fill(0);
    essays.forEach((essay, index) => {
      const [bitIndices, weight] = [indices[essay], weights[index] * values[essay]];
      for (let bit = 0; bit < bitIndices.length; bit++) scratch[bitIndices[bit]] += weight;
    });
    return indices.map((bitIndices, essay) => {
      let total = 0;
      for (let bit = 0; bit < bitIndices.length; bit++) total += scratch[bitIndices[bit]];
      return total * values[essay];
    });
  }

  const members = [...Array(classSize).keys()];
  const meanProducts = projectUncentred(
    members,
    members.map(() => 1 / classSize),
  );
  const meanSquare = mean(meanProducts.slice(0, classSize));
  const meanSelfProduct = mean(members.map((essay) => indices[essay].length * values[essay] ** 2));

  const scale = variance / Math.max(meanSelfProduct - meanSquare, MIN_VARIANCE_FRACTION * meanSelfProduct, 1e-9);
  return {
    product: (a, b) =>
      scale *
      (values[a] * values[b] * countSharedBits(sets[a], sets[b]) - meanProducts[a] - meanProducts[b] + meanSquare),
    project(essays, weights) {
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      const weightedMeanProduct = essays.reduce((sum, essay, index) => sum + weights[index] * meanProducts[essay], 0);
      return projectUncentred(essays, weights).map(
        (value, essay) => scale * (value - total * meanProducts[essay] - weightedMeanProduct + total * meanSquare),
      );
    },
  };
}
