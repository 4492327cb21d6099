export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

/** Divides by N. */
export function covariance(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  return mean(a.map((value, index) => (value - meanA) * (b[index] - meanB)));
}

/** Divides by N. */
export function variance(values: readonly number[]): number {
  return covariance(values, values);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** `dot` for Float32Array only. A monomorphic call site lets V8 run it several times faster. */
export function dotFloat32(a: Float32Array, b: Float32Array): number {
  let [even, odd] = [0, a.length % 2 === 1 ? a[a.length - 1] * b[a.length - 1] : 0];
  for (let index = 1; index < a.length; index += 2) {
    even += a[index - 1] * b[index - 1];
    odd += a[index] * b[index];
  }
  return even + odd;
}

/** The standard deviation, dividing by N - 1. */
export function computeSampleStdDev(values: readonly number[]): number {
  return Math.sqrt((variance(values) * values.length) / (values.length - 1));
}
