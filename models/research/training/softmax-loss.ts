/**
 * The cross-entropy of each row of `scores` against its target, summed and multiplied by `weight`. Its gradient is
 * written to `gradients`. A row without a target is ignored.
 */
export function computeSoftmaxLoss(
  scores: Float32Array,
  targets: (number | undefined)[],
  weight: number,
  gradients: Float32Array,
): number {
  const width = scores.length / targets.length;
  let loss = 0;
  targets.forEach((target, row) => {
    if (target === undefined) return;
    const [from, to] = [row * width, (row + 1) * width];
    let total = 0;
    for (let index = from; index < to; index++) total += gradients[index] = Math.exp(scores[index]);
    for (let index = from; index < to; index++) gradients[index] *= weight / total;
    gradients[from + target] -= weight;
    loss += weight * (Math.log(total) - scores[from + target]);
  });
  return loss;
}
