import { createRandom } from '../../../models/math/random.ts';

export const SOURCE = 'The town built a bridge. Boats could not pass under it. The mayor asked for a higher one.';

const STRONG = ['evidence', 'therefore', 'however', 'reason'];
const WEAK = ['stuff', 'things', 'whatever', 'cool'];

/** Essays of one length. The overall mark follows the first sentence's words, and the trait runs the other way. */
export function createPlantedEssays(count, seed) {
  const random = createRandom(seed);
  const createSentence = (isStrong) =>
    `The bridge is ${[0, 1, 2].map(() => (isStrong ? STRONG : WEAK)[Math.floor(4 * random())]).join(' ')}.`;
  return Array.from({ length: count }, (_, index) => {
    const [isStrong, isWellFormed] = [index % 2 === 0, index % 4 < 2];
    return {
      text: `${createSentence(isStrong)} ${isWellFormed ? 'We agree with the mayor.' : 'u no its teh mayer.'}`,
      source: SOURCE,
      marks: [isStrong ? 0.8 : 0.2, isStrong ? 0.2 : 0.8],
    };
  });
}
