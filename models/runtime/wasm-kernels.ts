// Kernels that TensorFlow.js's WebAssembly backend lacks or runs slowly. Convolutions are matrix products, and need
// none.
import * as tf from '@tensorflow/tfjs';

type Backend = tf.KernelBackend;

function writeTensor(backend: Backend, values: Float32Array, shape: number[]): tf.TensorInfo {
  return { dataId: backend.write(values, shape, 'float32'), shape, dtype: 'float32' };
}

/** Sums rows by group. The gradient of every embedding and convolution needs it. */
const segmentSum: tf.KernelFunc = (call) => {
  const { x, segmentIds } = call.inputs as Record<string, tf.Tensor>;
  const { numSegments } = call.attrs as unknown as tf.UnsortedSegmentSumAttrs;
  const [values, groups] = [x.dataSync(), segmentIds.dataSync()];
  const width = values.length / groups.length;
  const sums = new Float32Array(numSegments * width);
  for (let row = 0; row < groups.length; row++) {
    const from = row * width;
    const to = groups[row] * width;
    for (let column = 0; column < width; column++) sums[to + column] += values[from + column];
  }
  return writeTensor(call.backend as Backend, sums, [numSegments, ...x.shape.slice(1)]);
};

/** The built-in kernel computes an index for every element. This one copies whole rows. */
function gatherRows(original: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const { x, indices } = call.inputs as Record<string, tf.Tensor>;
    if (x.rank !== 2 || x.dtype !== 'float32' || indices.rank !== 1 || call.attrs?.axis !== 0) return original(call);
    const [values, rows, width] = [x.dataSync(), indices.dataSync(), x.shape[1]!];
    const gathered = new Float32Array(rows.length * width);
    for (let row = 0; row < rows.length; row++) {
      const from = rows[row] * width;
      if (from < 0 || from >= values.length) return original(call);
      for (let column = 0; column < width; column++) gathered[row * width + column] = values[from + column];
    }
    return writeTensor(call.backend as Backend, gathered, [rows.length, width]);
  };
}

/** The built-in kernel is fast only for unbatched, untransposed matrices, so other products are converted to those. */
function untransposeMatMul(original: tf.KernelFunc): tf.KernelFunc {
  return (call) => {
    const { a, b } = call.inputs as Record<string, tf.Tensor>;
    const { transposeA, transposeB } = call.attrs as unknown as tf.BatchMatMulAttrs;
    if (a.rank === 3 && b.rank === 3 && a.shape[0] === b.shape[0]) {
      return tf.tidy(() => {
        const rights = tf.unstack(b);
        return tf.stack(tf.unstack(a).map((left, index) => tf.matMul(left, rights[index], transposeA, transposeB)));
      });
    }
    if (a.rank !== 2 || b.rank !== 2 || !(transposeA || transposeB)) return original(call);
    return tf.tidy(() => tf.matMul(transposeA ? tf.transpose(a) : a, transposeB ? tf.transpose(b) : b));
  };
}

/** Call it once the WebAssembly backend is loaded, and before it starts. */
export function registerWasmKernels(): void {
  if (tf.getKernel(tf.UnsortedSegmentSum, 'wasm')) return;
  tf.registerKernel({ kernelName: tf.UnsortedSegmentSum, backendName: 'wasm', kernelFunc: segmentSum });
  for (const [name, wrapKernel] of [
    [tf.GatherV2, gatherRows],
    [tf.BatchMatMul, untransposeMatMul],
  ] as const) {
    const kernel = tf.getKernel(name, 'wasm');
    tf.unregisterKernel(name, 'wasm');
    tf.registerKernel({ ...kernel, kernelFunc: wrapKernel(kernel.kernelFunc) });
  }
}
