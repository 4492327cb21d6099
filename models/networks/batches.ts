import { shuffle, type Random } from '../math/random.ts';
import { sum } from '../math/statistics.ts';
import type { EssayPart } from './family.ts';

export interface Example {
  part: EssayPart;
  /** Fractions of the scale, by output. */
  marks: (number | undefined)[];
}

/** Batches of at most `maxSize` parts that share a source and fit in memory. They are shuffled if `random` is given. */
export function createBatches(examples: Example[], maxSize: number, random?: Random): Example[][] {
  const batches: Example[][] = [];
  for (const group of Map.groupBy(random ? shuffle(examples, random) : examples, ({ part }) => part.source).values()) {
    // Equal sizes, so that no step has only one or two essays.
    const targetSize = Math.ceil(group.length / Math.ceil(group.length / maxSize));
    let batch: Example[] | undefined;
    for (const example of group) {
      if (
        !batch ||
        batch.length === targetSize ||
        sum([...batch, example].map(({ part }) => part.memoryFraction)) > 1
      ) {
        batches.push((batch = []));
      }
      batch.push(example);
    }
  }
  return random ? shuffle(batches, random) : batches;
}
