// Run as a process, because the dynamic linker reads the software driver's directory only at start-up.
import * as tf from '@tensorflow/tfjs';
import { NETWORKS } from '../../../models/networks/names.ts';
import { openNetwork } from '../../../models/networks/predict.ts';
import { trainNetwork } from '../../../models/networks/train.ts';
import { createRandom } from '../../../models/math/random.ts';
import { openEncoder } from '../../../models/reader/encode.ts';
import { createHeadNetwork } from '../../../models/reader/head.ts';
import { SHIPPED_WEIGHTS } from '../../../models/reader/manifest.ts';
import { packEssays } from '../../../models/reader/pack.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { backpropagate, initialiseWeights } from '../../../models/runtime/backpropagate.ts';
import { buildInputs, SHAPE } from '../tiny-head.ts';
import { SOURCE } from './planted-essays.ts';

const [kind, rate = 0.004] = process.argv.slice(2);
const device = await startDevice(kind);
const encode = await openEncoder(SHIPPED_WEIGHTS);
// As many tokens in each, so that length tells nothing, but not as many sentences, so that an LSTM's group ends early.
const essays = [
  { text: 'The evidence is clear. We agree with the mayor.', source: SOURCE, marks: [0.8, 0.3] },
  { text: 'Stuff is cool. Boats too. So it is.', source: SOURCE, marks: [0.2, 0.7] },
];

const networks = {};
for (const network of NETWORKS) {
  const errors = [];
  const bytes = await trainNetwork(
    { network, essays, epochs: 3, rate: Number(rate), seed: 1, encode },
    ({ epoch, trainError }) => {
      if (epoch > 0) errors[epoch - 1] = trainError;
    },
  );
  networks[network] = { errors, scores: await (await openNetwork(bytes, encode))(essays[0].text, SOURCE) };
}

const [head, feed] = [createHeadNetwork(SHAPE), packEssays([buildInputs('We cook, because it helps. So we do it.')])];
const gradients = await backpropagate(head, initialiseWeights(head, feed, createRandom(1)), feed, (outputs) => outputs);
const headGradient = [...gradients.values()].flatMap((values) => [...values]);

console.log(JSON.stringify({ device, networks, headGradient, tensors: tf.memory().numTensors }));
