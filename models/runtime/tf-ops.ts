import * as tf from '@tensorflow/tfjs';
import { NORM_EPSILON, POOL_SCORE_LIMIT, type Feed, type Ops } from './ops.ts';
import { runLstmInLoops, runLstmInTensors } from './tf-lstm.ts';

export type WeightSource = (name: string, shape: number[]) => tf.Tensor;
/** Returns `size` factors with a mean of one, of which the fraction `rate` are zero. */
export type DropoutMasks = (size: number, rate: number) => Float32Array;

/** TensorFlow.js's own gradient of this sum allows for negative groups, at several times the cost. */
function sumByGroup(x: tf.Tensor, groups: tf.Tensor, count: number): tf.Tensor {
  return tf.customGrad(() => ({
    value: tf.unsortedSegmentSum(x, groups as tf.Tensor1D, count),
    gradFunc: (outputGradient: tf.Tensor) => tf.gather(outputGradient, groups),
  }))(x);
}

/** Evaluates a network eagerly. Call it inside `tf.tidy`. */
export function createTfOps(feed: Feed, loadWeight: WeightSource, masks?: DropoutMasks): Ops<tf.Tensor> {
  const inputs = new Map<string, tf.Tensor>();
  function getInput(name: string): tf.Tensor {
    const value = feed[name];
    const tensor =
      inputs.get(name) ??
      (value instanceof Int32Array
        ? tf.tensor1d(value, 'int32')
        : tf.tensor2d(value.data, [value.data.length / value.width, value.width]));
    inputs.set(name, tensor);
    return tensor;
  }
  const getWidth = (x: tf.Tensor): number => x.shape[1]!;
  const getFeedIndices = (indices: tf.Tensor): Int32Array =>
    feed[[...inputs].find(([, tensor]) => tensor === indices)![0]] as Int32Array;

  const ops: Ops<tf.Tensor> = {
    floats: getInput,
    indices: getInput,
    embed: (name, ids, rows, width) => tf.gather(loadWeight(`${name}.table`, [rows, width]), ids),
    linear: (name, x, width) =>
      tf.add(tf.matMul(x, loadWeight(`${name}.weight`, [getWidth(x), width])), loadWeight(`${name}.bias`, [width])),
    norm(name, x) {
      const centred = tf.sub(x, tf.mean(x, 1, true));
      const normed = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), 1, true), NORM_EPSILON)));
      return tf.add(
        tf.mul(normed, loadWeight(`${name}.gain`, [getWidth(x)])),
        loadWeight(`${name}.bias`, [getWidth(x)]),
      );
    },
    gelu: (x) => tf.mul(tf.mul(x, 0.5), tf.add(tf.erf(tf.mul(x, Math.SQRT1_2)), 1)),
    relu: (x) => tf.relu(x),
    tanh: (x) => tf.tanh(x),
    sigmoid: (x) => tf.sigmoid(x),
    softmax: (x) => tf.softmax(x),
    rowMax: (x) => tf.max(x, 1, true),
    add: (a, b) => tf.add(a, b),
    multiply: (a, b) => tf.mul(a, b),
    matMul: (a, b) => tf.matMul(a, b),
    matMulTransposed: (a, b) => tf.matMul(a, b, false, true),
    concat: (parts) => tf.concat(parts, 1),
    gatherRows: (x, indices) => tf.gather(x, indices),
    shiftRows: (x, offset) =>
      tf.slice(tf.pad(x, [offset < 0 ? [1, 0] : [0, 1], [0, 0]]), [offset < 0 ? 0 : 1, 0], x.shape),
    windows: (x, indices, size) =>
      tf.reshape(tf.gather(tf.concat([x, tf.zeros([1, getWidth(x)])]), indices), [-1, size * getWidth(x)]),
    pool(x, scores, groups) {
      const count = getFeedIndices(groups).at(-1)! + 1;
      const exponentials = tf.exp(tf.clipByValue(scores, -POOL_SCORE_LIMIT, POOL_SCORE_LIMIT));
      return tf.div(sumByGroup(tf.mul(x, exponentials), groups, count), sumByGroup(exponentials, groups, count));
    },
    lstm(name, x, groups, width) {
      const runLstm = tf.getBackend() === 'webgpu' ? runLstmInTensors : runLstmInLoops;
      return runLstm(
        ops.linear(name, x, 4 * width),
        loadWeight(`${name}.state.weight`, [width, 4 * width]),
        getFeedIndices(groups),
      );
    },
    attention(query, key, value, heads, bias) {
      const [rows, width] = query.shape;
      const splitHeads = (x: tf.Tensor): tf.Tensor =>
        tf.transpose(tf.reshape(x, [rows, heads, width / heads]), [1, 0, 2]);
      let scores = tf.matMul(splitHeads(tf.mul(query, Math.sqrt(heads / width))), splitHeads(key), false, true);
      if (bias) scores = tf.add(scores, tf.reshape(tf.transpose(bias), [heads, rows, rows]));
      return tf.reshape(tf.transpose(tf.matMul(tf.softmax(scores), splitHeads(value)), [1, 0, 2]), [rows, width]);
    },
    dropout: (x, rate) => (masks && rate > 0 ? tf.mul(x, tf.tensor(masks(x.size, rate), x.shape)) : x),
  };
  return ops;
}
