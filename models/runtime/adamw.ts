// AdamW (Loshchilov and Hutter 2019), on plain arrays: as tensor operations it costs more than the network.
import { getWeight, type Weights } from './weights.ts';
import { dotFloat32, sum } from '../math/statistics.ts';
import type { Gradients } from './backpropagate.ts';

const BETA1 = 0.9;
const BETA2 = 0.99;
const EPSILON = 1e-8;
const MAX_GRADIENT_NORM = 1;

export interface AdamwStep {
  /** Counted from one. */
  step: number;
  getLearningRate: (name: string) => number;
  /** Applies to linear layers only. */
  decay: number;
}

/** A separate function with primitive arguments, so that V8 keeps the whole loop in registers. */
function updateParameters(
  data: Float32Array,
  means: Float32Array,
  squares: Float32Array,
  gradient: Float32Array,
  clipFactor: number,
  decayFactor: number,
  rate: number,
  squareBias: number,
): void {
  for (let index = 0; index < data.length; index++) {
    const clippedGradient = gradient[index] * clipFactor;
    const mean = (means[index] = BETA1 * means[index] + (1 - BETA1) * clippedGradient);
    const square = (squares[index] = BETA2 * squares[index] + (1 - BETA2) * clippedGradient * clippedGradient);
    data[index] = data[index] * decayFactor - (rate * mean) / (Math.sqrt(square * squareBias) + EPSILON);
  }
}

/** Changes `weights` and the running `moments` in place. */
export function applyAdamw(
  weights: Weights,
  moments: Weights,
  gradients: Gradients,
  { step, getLearningRate, decay }: AdamwStep,
): void {
  const gradientNorm = Math.sqrt(sum([...gradients.values()].map((gradient) => dotFloat32(gradient, gradient))));
  if (!Number.isFinite(gradientNorm)) throw new Error(`Training diverged at step ${step}.`);
  const clipFactor = Math.min(1, MAX_GRADIENT_NORM / gradientNorm);
  const [meanBias, squareBias] = [1 / (1 - BETA1 ** step), 1 / (1 - BETA2 ** step)];
  for (const [name, gradient] of gradients) {
    const { data, shape } = getWeight(weights, name);
    const [means, squares] = [`${name}.mean`, `${name}.square`].map((key) => {
      if (!moments.has(key)) moments.set(key, { shape, data: new Float32Array(data.length) });
      return getWeight(moments, key).data;
    });
    const rate = getLearningRate(name);
    const decayFactor = name.endsWith('.weight') ? 1 - rate * decay : 1;
    updateParameters(
      data as Float32Array,
      means as Float32Array,
      squares as Float32Array,
      gradient,
      clipFactor,
      decayFactor,
      rate * meanBias,
      squareBias,
    );
  }
}
