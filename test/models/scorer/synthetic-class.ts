import { sampleNormal, createRandom } from '../../../models/math/random.ts';
import { FEATURES, packEssayFeatures } from '../../../models/scorer/essay-features.ts';
import { getShippedPriors } from '../../../models/scorer/priors.ts';

const { spread, traits } = getShippedPriors('argumentative');

/** Every feature follows the latent `quality`, and the embedding has the independent latent factor `side`. */
export function createSyntheticClass(size) {
  const random = createRandom(size);
  const createRandomBits = () => Uint32Array.from({ length: 16 }, () => random() * 2 ** 32);
  const [quality, side] = [0, 1].map(() => Array.from({ length: size }, () => sampleNormal(random)));
  const featureBlobs = quality.map((value, essay) =>
    packEssayFeatures({
      features: Float32Array.from(
        FEATURES,
        (_, index) =>
          traits.overall.centre[index] +
          spread[index] * (0.8 * value * Math.sign(traits.overall.weights[index]) + 0.6 * sampleNormal(random)),
      ),
      embedding: Float32Array.from({ length: 8 }, (_, index) => (index === 0 ? 3 * side[essay] : sampleNormal(random))),
      grams: createRandomBits(),
      stems: createRandomBits(),
    }),
  );
  return { task: { genre: 'argumentative', sources: [], featureBlobs, classSize: size }, quality, side };
}
