import type { Random } from '../../math/random.ts';
import { createHeadNetwork, type HeadShape } from '../../reader/head.ts';
import { packEssays, type EssayInputs } from '../../reader/pack.ts';
import type { Feed, Network } from '../../runtime/ops.ts';
import type { PreparedText } from '../../text/clauses.ts';
import type { Example } from './examples.ts';
import { labelClauses } from '../../reader/labels.ts';
import { computeHeadLoss } from './head-loss.ts';

/** An example with its inputs for one training step. */
export interface PreparedExample {
  example: Example;
  text: PreparedText;
  inputs: EssayInputs;
}

export interface TrainingBatch {
  buildFeed: Feed;
  computeLoss(
    outputs: Record<string, Float32Array>,
    transitions: ArrayLike<number>,
  ): { loss: number; outputGradients: Record<string, Float32Array>; transitionGradients?: Float32Array };
}

/** A network with its training loss. */
export interface Objective {
  network: Network;
  buildBatch(batch: PreparedExample[], random: Random): TrainingBatch;
}

/** The reader's own: a CRF over clauses, with effectiveness and the essay's scores beside it. */
export function createSpanObjective(shape: HeadShape): Objective {
  return {
    network: createHeadNetwork(shape),
    buildBatch: (batch) => ({
      buildFeed: packEssays(batch.map(({ inputs }) => inputs)),
      computeLoss: ({ tags, effectiveness, quality }, transitions) =>
        computeHeadLoss(
          { tags, effectiveness, quality },
          transitions,
          batch.map(({ text, example }) => labelClauses(text, example)),
        ),
    }),
  };
}

/** The clause index of each token of the concatenated `essays`. */
export function getClauseIndices(essays: EssayInputs[]): Int32Array {
  const lengths = essays.flatMap(({ clauses }) => clauses.map(({ from, to }) => to - from));
  return Int32Array.from(lengths.flatMap((length, clause) => new Array<number>(length).fill(clause)));
}
