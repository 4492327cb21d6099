import { sampleNormal, createRandom } from '../math/random.ts';
import { getWeight, type Weights } from '../runtime/weights.ts';
import { clamp, covariance, mean, variance } from '../math/statistics.ts';
import { initialiseWeights } from '../runtime/backpropagate.ts';
import type { Example } from './batches.ts';
import { buildFeed, createScoringNetwork, standardiseLength, type NetworkConfig } from './scoring-network.ts';
import type { NetworkFamily } from './family.ts';

/** The forget gate starts at about 0.9, so that the last state still depends on the first sentence. */
const FORGET_BIAS = 2.5;
/** Zero output weights can stall untrained layers for epochs, and random ones add noise above pretrained layers. */
const HEAD_STD_DEV = { fresh: 0.5, shipped: 0 };

/** A sigmoid unit's bias and slope that follow the marks' regression on length. */
function regressOnLength(config: NetworkConfig, examples: Example[], output: number): { bias: number; slope: number } {
  const marked = examples.filter(({ marks }) => marks[output] !== undefined);
  if (marked.length === 0) return { bias: 0, slope: 0 };
  const lengths = marked.map(({ part }) => standardiseLength(config, part));
  const marks = marked.map((example) => example.marks[output]!);
  const level = clamp(mean(marks), 0.05, 0.95);
  const slope = covariance(lengths, marks) / (variance(lengths) + 0.01) / (level * (1 - level));
  return { bias: Math.log(level / (1 - level)) - slope * mean(lengths), slope };
}

/** The output layers start as a regression on length, so that a small class's few steps fit only the residual. */
export function createInitialWeights(
  family: NetworkFamily,
  config: NetworkConfig,
  examples: Example[],
  seed: number,
): Weights {
  const feed = buildFeed(family, config, [examples[0].part]);
  const weights = initialiseWeights(createScoringNetwork(family, config), feed, createRandom(seed));
  for (const [name, { data, shape }] of weights) {
    const pretrained = family.pretrainedWeights.get(name);
    if (pretrained) data.set(pretrained.data);
    else if (name === 'words.table') data.fill(0);
    else if (name.endsWith('.state.weight')) {
      const { data: biases } = getWeight(weights, name.replace('.state.weight', '.bias'));
      biases.fill(FORGET_BIAS, 2 * shape[0], 3 * shape[0]);
    } else if (name === 'overallOut.weight' || name === 'traitsOut.weight') {
      // A separate generator initialises the overall output identically in the single-task and multi-task networks.
      const random = createRandom(seed + 1);
      const stdDev = HEAD_STD_DEV[family.pretrainedWeights.size > 0 ? 'shipped' : 'fresh'] / Math.sqrt(shape[0]);
      data.set(data.map(() => stdDev * sampleNormal(random)));
    }
  }
  config.taught.forEach((_, output) => {
    const [head, column] = output === 0 ? ['overallOut', 0] : ['traitsOut', output - 1];
    const { bias, slope } = regressOnLength(config, examples, output);
    getWeight(weights, `${head}.bias`).data[column] = bias;
    // Length is the vector's first value.
    getWeight(weights, `${head}.weight`).data[column] = slope;
  });
  return weights;
}
