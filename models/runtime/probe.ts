// A small network of the operations that the real ones use, to test whether a device trains and how fast.
import { sampleNormal, createRandom } from '../math/random.ts';
import { dotFloat32 } from '../math/statistics.ts';
import { backpropagate, initialiseWeights } from './backpropagate.ts';
import type { Feed, Network } from './ops.ts';

/** A real batch. On a smaller one, a GPU would lose by its fixed cost for each operation. */
const [BATCH_ESSAYS, ESSAY_SENTENCES, SENTENCE_TOKENS] = [8, 20, 20];
const [WORDS, WIDTH, WINDOW] = [50, 96, 3];
/** The first steps include compilation. The timeout never applies before the second step. */
const [MAX_STEPS, TIMEOUT_MS] = [5, 2000];
const LEARNING_RATE = 0.0002;

export type Hardware = 'cpu' | 'gpu' | 'emulated-gpu';

const network: Network<'score'> = (ops) => {
  const words = ops.embed('words', ops.indices('words'), WORDS, WIDTH);
  const tokens = ops.gelu(ops.linear('convolution', ops.windows(words, ops.indices('windows'), WINDOW), WIDTH));
  const sentences = ops.norm('norm', ops.pool(tokens, ops.linear('weigh', tokens, 1), ops.indices('sentences')));
  const states = ops.lstm('lstm', ops.attention(sentences, sentences, sentences, 2), ops.indices('essays'), 16);
  return { score: ops.linear('scoreOut', states, 1) };
};

/**
 * Trains for a few steps on the current backend. Returns batches per second, and throws unless the loss decreased.
 * A 'gpu' is timed by the clock alone, since its work takes no CPU time. An 'emulated-gpu' is too slow for a whole batch.
 */
export async function probeBackend(hardware: Hardware): Promise<number> {
  const sentenceCount = hardware === 'emulated-gpu' ? ESSAY_SENTENCES / 2 : BATCH_ESSAYS * ESSAY_SENTENCES;
  const tokenCount = sentenceCount * SENTENCE_TOKENS;
  const random = createRandom(1);
  const createIndices = (length: number, offset: (index: number) => number): Int32Array =>
    Int32Array.from({ length }, (_, index) => offset(index));
  const feed: Feed = {
    words: createIndices(tokenCount, () => random() * WORDS),
    windows: createIndices(
      tokenCount * WINDOW,
      (index) => (Math.floor(index / WINDOW) + (index % WINDOW)) % tokenCount,
    ),
    sentences: createIndices(tokenCount, (index) => index / SENTENCE_TOKENS),
    essays: createIndices(sentenceCount, (index) => index / ESSAY_SENTENCES),
  };
  const targets = Float32Array.from({ length: sentenceCount }, () => sampleNormal(random));
  const weights = initialiseWeights(network, feed, random);
  const losses: number[] = [];
  let minStepMs = Infinity;
  const deadline = performance.now() + TIMEOUT_MS;
  while (losses.length < 2 || (losses.length < MAX_STEPS && performance.now() < deadline)) {
    const [startTime, usage] = [performance.now(), process.cpuUsage()];
    const gradients = await backpropagate(network, weights, feed, ({ score }) => {
      const errors = score.map((value, index) => value - targets[index]);
      losses.push(dotFloat32(errors, errors));
      return { score: errors };
    });
    // CPU time excludes other processes' load. On Windows its resolution is too coarse for one step.
    const { user, system } = process.cpuUsage(usage);
    const cpuMs = hardware === 'gpu' || process.platform === 'win32' ? Infinity : (user + system) / 1000 || Infinity;
    minStepMs = Math.min(minStepMs, performance.now() - startTime, cpuMs);
    for (const [name, gradient] of gradients) {
      const { data } = weights.get(name)!;
      for (let index = 0; index < data.length; index++) data[index] -= LEARNING_RATE * gradient[index];
    }
  }
  if (!(losses.at(-1)! < losses[0]))
    throw new Error(`The probe's loss did not decrease: from ${losses[0]} to ${losses.at(-1)}.`);
  return (1000 / minStepMs) * (sentenceCount / (BATCH_ESSAYS * ESSAY_SENTENCES));
}
