import { computeSimilarity } from '../domain/finals/similarity.ts';
import type { PairableEssay } from '../domain/finals/finals.ts';
import { loadEssayText } from './essays.ts';
import type { Store } from './store.ts';

/** By the pair of content hashes. A version never changes, so no entry becomes stale. */
const caches = new WeakMap<Store, Map<string, number>>();

type HashedVersion = Pick<PairableEssay, 'id' | 'contentHash'>;

/** `computeSimilarity` of two versions' texts. Zero if either is a scan. */
export function loadSimilarity(store: Store, a: HashedVersion, b: HashedVersion): number {
  const cache = caches.get(store) ?? new Map<string, number>();
  caches.set(store, cache);
  const key = `${a.contentHash} ${b.contentHash}`;
  if (!cache.has(key)) {
    const [textA, textB] = [a, b].map(({ id }) => loadEssayText(store, id).text);
    cache.set(key, textA === null || textB === null ? 0 : computeSimilarity(textA, textB));
  }
  return cache.get(key)!;
}
