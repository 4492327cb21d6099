import { join } from 'node:path';
import { expect, test } from 'vitest';
import { computePearson } from '../../../models/math/agreement.ts';
import { ENCODER_FILES, openEncoder, readEncoderShape } from '../../../models/reader/encode.ts';
import { createEncoderNetwork } from '../../../models/reader/encoder.ts';
import { SHIPPED_WEIGHTS } from '../../../models/reader/manifest.ts';
import { openSession } from '../../../models/runtime/onnx-session.ts';
import { dequantise, readWeights } from '../../../models/runtime/weights.ts';
import { prepareText } from '../../../models/text/clauses.ts';
import { computeMaxDifference } from '../tiny-head.ts';

const SENTENCE = 'every student should learn to cook, because it saves money and builds confidence.';
const PIECES = Int32Array.from([
  101, 2296, 3076, 2323, 4553, 2000, 5660, 1010, 2138, 2009, 13169, 2769, 1998, 16473, 7023, 1012, 102,
]);
// The first columns of the shipped encoder's state at "cook", with zero features, as PyTorch computes them in floats.
const AT_COOK = [
  0.298, -0.231, -0.109, -0.337, -0.272, -0.013, -0.35, -0.21, -0.612, 0.096, -0.234, -0.02, 0.227, -0.231, 0.9, 0.107,
  0.42, 0.225, -0.038, -0.56, -1.207, 0.763, -0.48, -0.151,
];
// The first columns of the mean state of intfloat/e5-small-v2's sixth layer.
const MEAN = [
  0.005, -0.044, -0.101, -0.018, -0.085, 0.23, 0.072, -0.09, -0.362, 0.013, -0.102, -0.175, 0.011, 0.081, 0.061, -0.098,
  0.358, 0.225, -0.611, -0.286, -0.118, 0.02, 0.009, 0.097,
];

test('the shipped encoder, turned back into floats, gives PyTorch’s states', async () => {
  const shape = readEncoderShape(SHIPPED_WEIGHTS);
  const run = await openSession(
    createEncoderNetwork(shape),
    dequantise(readWeights(join(SHIPPED_WEIGHTS, ENCODER_FILES.weights))),
  );
  const { states } = await run({
    pieces: PIECES,
    positions: PIECES.map((_, index) => index),
    pieceFeatures: { data: new Float32Array(PIECES.length * shape.tokenFeatures), width: shape.tokenFeatures },
  });
  expect(
    computeMaxDifference(states.subarray(6 * shape.width, 6 * shape.width + AT_COOK.length), AT_COOK),
  ).toBeLessThan(0.002);
});

test('from text, in int8, its mean state stays near the pretrained encoder’s', async () => {
  const { mean } = await (await openEncoder(SHIPPED_WEIGHTS))(prepareText(SENTENCE));
  expect(computePearson([...mean.subarray(0, MEAN.length)], MEAN)).toBeGreaterThan(0.85);
});
