import ort from 'onnxruntime-node';
import { encodeModel } from './onnx-file.ts';
import { emitGraph } from './onnx-ops.ts';
import type { Feed, Network } from './ops.ts';
import type { Weights } from './weights.ts';

// Without this, ONNX Runtime reports its use to Microsoft. It reads the variable as the first session is made.
process.env.ORT_DISABLE_TELEMETRY = '1';

export type Session<Output extends string> = (feed: Feed) => Promise<Record<Output, Float32Array>>;

function toTensor(input: Feed[string]): ort.Tensor {
  if (input instanceof Int32Array) return new ort.Tensor('int32', input, [input.length]);
  return new ort.Tensor('float32', input.data, [input.data.length / input.width, input.width]);
}

/** Runs a network on one core. Several cores read faster as several processes than as one session's threads. */
export async function openSession<Output extends string>(
  network: Network<Output>,
  weights: Weights,
): Promise<Session<Output>> {
  const graph = emitGraph(network, weights);
  const { inputs, outputs } = graph;
  const session = await ort.InferenceSession.create(encodeModel(graph), {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  return async (feed) => {
    const tensors = [...inputs.keys()].map((name) => [name, toTensor(feed[name])] as const);
    const result = await session.run(Object.fromEntries(tensors));
    return Object.fromEntries(outputs.map((name) => [name, result[name].data])) as Record<Output, Float32Array>;
  };
}
