// Masked-word pretraining (Devlin et al. 2019) of the head. The frozen encoder sees unmasked text, so a masked word
// still affects its neighbours' vectors.
import { TOKEN_FEATURE_COUNT } from '../../reader/features.ts';
import { computeHeadStates, type HeadShape } from '../../reader/head.ts';
import { packEssays } from '../../reader/pack.ts';
import { getClauseIndices, type Objective } from './objective.ts';
import { computeSoftmaxLoss } from './softmax-loss.ts';

const MASK_RATE = 0.15;

export function createMaskedWordObjective(shape: HeadShape): Objective {
  return {
    network(ops) {
      const { tokens, clauses } = computeHeadStates(ops, shape);
      const context = [
        ops.gatherRows(tokens, ops.indices('masked')),
        ops.gatherRows(clauses, ops.indices('maskedClauses')),
      ];
      const hidden = ops.gelu(ops.linear('guess', ops.concat(context), shape.wordWidth));
      return { words: ops.linear('wordsOut', hidden, shape.words) };
    },
    buildBatch(batch, random) {
      const essays = batch.map(({ inputs }) => inputs);
      const feed = packEssays(essays);
      const clauseIndices = getClauseIndices(essays);
      const masked = Int32Array.from(feed.words.keys()).filter((token) => token === 0 || random() < MASK_RATE);
      const targets = Array.from(masked, (token) => feed.words[token] || undefined);
      const { data, width } = feed.vectors;
      for (const token of masked) {
        feed.words[token] = 0;
        data.fill(0, token * width, (token + 1) * width);
        feed.tokenFeatures.data.fill(0, token * TOKEN_FEATURE_COUNT, (token + 1) * TOKEN_FEATURE_COUNT);
      }
      return {
        buildFeed: { ...feed, masked, maskedClauses: masked.map((token) => clauseIndices[token]) },
        computeLoss({ words }) {
          const gradients = new Float32Array(words.length);
          return {
            loss: computeSoftmaxLoss(words, targets, 1 / masked.length, gradients),
            outputGradients: { words: gradients },
          };
        },
      };
    },
  };
}
