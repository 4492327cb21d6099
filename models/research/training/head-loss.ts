import { computeCrfLoss, TAG_COUNT } from '../../reader/crf.ts';
import type { HeadOutput } from '../../reader/head.ts';
import { QUALITIES } from '../../reader/reading.ts';
import type { Labels } from '../../reader/labels.ts';
import { computeSoftmaxLoss } from './softmax-loss.ts';

/** An essay has about 40 clauses, so this makes its tags count about one. */
const TAG_WEIGHT = 1 / 40;
const EFFECTIVENESS_WEIGHT = 0.2 / 40;
const QUALITY_WEIGHTS = QUALITIES.map((name) => (name === 'holistic' ? 0.15 : 0.05));

export interface HeadLoss {
  /** The mean over the batch's essays. */
  loss: number;
  outputGradients: Record<HeadOutput, Float32Array>;
  transitionGradients: Float32Array;
}

/** The loss of all heads together, and its gradients. An essay counts only where it has labels. */
export function computeHeadLoss(
  outputs: Record<HeadOutput, Float32Array>,
  transitions: ArrayLike<number>,
  batch: Labels[],
): HeadLoss {
  const essayWeight = 1 / batch.length;
  const outputGradients = {
    tags: new Float32Array(outputs.tags.length),
    effectiveness: new Float32Array(outputs.effectiveness.length),
    quality: new Float32Array(outputs.quality.length),
  };
  const transitionGradients = new Float32Array(transitions.length);
  const levels = batch.flatMap(({ effectiveness }) => effectiveness);
  let loss = computeSoftmaxLoss(
    outputs.effectiveness,
    levels,
    essayWeight * EFFECTIVENESS_WEIGHT,
    outputGradients.effectiveness,
  );
  let clause = 0;
  batch.forEach(({ tags, effectiveness, quality }, essay) => {
    if (tags) {
      const weight = essayWeight * TAG_WEIGHT;
      const crf = computeCrfLoss(
        outputs.tags.subarray(clause * TAG_COUNT, (clause + tags.length) * TAG_COUNT),
        transitions,
        tags,
      );
      loss += weight * crf.loss;
      crf.scoreGradients.forEach(
        (gradient, index) => (outputGradients.tags[clause * TAG_COUNT + index] = weight * gradient),
      );
      crf.transitionGradients.forEach((gradient, index) => (transitionGradients[index] += weight * gradient));
    }
    clause += effectiveness.length;
    quality.forEach((target, index) => {
      if (target === undefined) return;
      const offset = essay * QUALITIES.length + index;
      const error = outputs.quality[offset] - target;
      loss += essayWeight * QUALITY_WEIGHTS[index] * error ** 2;
      outputGradients.quality[offset] = essayWeight * QUALITY_WEIGHTS[index] * 2 * error;
    });
  });
  return { loss, outputGradients, transitionGradients };
}
