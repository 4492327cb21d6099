// Gradient-boosted regression trees (Friedman 2001) on standardised inputs.
import type { Random } from '../math/random.ts';
import { clamp } from '../math/statistics.ts';

/** A leaf's value, or [input index, threshold, subtree below the threshold, subtree at or above it]. */
export type Tree = number | [number, number, Tree, Tree];

export function predictTrees(trees: Tree[], row: number[]): number {
  let total = 0;
  for (let tree of trees) {
    while (typeof tree !== 'number') tree = row[tree[0]] < tree[1] ? tree[2] : tree[3];
    total += tree;
  }
  return total;
}

// Chosen on ASAP's dev folds.
const [TREE_COUNT, MAX_DEPTH, LEARNING_RATE, COLUMN_SAMPLE_RATE] = [80, 4, 0.05, 0.25];
/** In units of weight. It also shrinks every leaf. */
const MIN_LEAF_WEIGHT = 40;
const [BIN_COUNT, BIN_WIDTH] = [32, 0.2];

export interface Sample {
  row: number[];
  target: number;
  weight: number;
}

/** `usableInputs` lists the inputs that a tree may split on. */
export function fitTrees(samples: Sample[], usableInputs: number[], random: Random): Tree[] {
  const bins = usableInputs.map((input) =>
    Uint8Array.from(samples, ({ row }) => clamp(Math.floor(row[input] / BIN_WIDTH + BIN_COUNT / 2), 0, BIN_COUNT - 1)),
  );
  const weights = Float64Array.from(samples, ({ weight }) => weight);
  const residuals = Float64Array.from(samples, ({ target }) => target);

  function growTree(members: number[], depth: number): Tree {
    let [total, weight] = [0, 0];
    for (const index of members) {
      total += weights[index] * residuals[index];
      weight += weights[index];
    }
    let best = { gain: total ** 2 / weight, column: -1, bin: 0 };
    for (let column = 0; depth < MAX_DEPTH && column < bins.length; column++) {
      if (random() > COLUMN_SAMPLE_RATE) continue;
      const [totals, masses] = [new Float64Array(BIN_COUNT), new Float64Array(BIN_COUNT)];
      for (const index of members) {
        totals[bins[column][index]] += weights[index] * residuals[index];
        masses[bins[column][index]] += weights[index];
      }
      for (let bin = 1, below = 0, mass = 0; bin < BIN_COUNT; bin++) {
        below += totals[bin - 1];
        mass += masses[bin - 1];
        if (Math.min(mass, weight - mass) < MIN_LEAF_WEIGHT) continue;
        const gain = below ** 2 / mass + (total - below) ** 2 / (weight - mass);
        if (gain > best.gain) best = { gain, column, bin };
      }
    }
    if (best.column < 0) {
      const value = Number(((LEARNING_RATE * total) / (weight + MIN_LEAF_WEIGHT)).toFixed(4));
      for (const index of members) residuals[index] -= value;
      return value;
    }
    const growBranch = (isBelow: boolean): Tree =>
      growTree(
        members.filter((index) => bins[best.column][index] < best.bin === isBelow),
        depth + 1,
      );
    return [
      usableInputs[best.column],
      Number(((best.bin - BIN_COUNT / 2) * BIN_WIDTH).toFixed(1)),
      growBranch(true),
      growBranch(false),
    ];
  }

  return Array.from({ length: TREE_COUNT }, () => growTree([...samples.keys()], 0));
}
