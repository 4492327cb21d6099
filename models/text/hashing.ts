/** FNV-1a, with its high bits folded down so that any run of low bits is usable. */
export function hashString(text: string, from = 0, to = text.length): number {
  let hash = 0x811c9dc5;
  for (let index = from; index < to; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** The hash of every sequence of `size` consecutive items, by start index. */
export function hashShingles(items: string[], size: number): number[] {
  const hashes = items.map((item) => hashString(item));
  return hashes.slice(size - 1).map((_, start) => {
    // 52 bits, so that collisions are unlikely among thousands of essays.
    let [high, low] = [0, 0];
    for (let index = start; index < start + size; index++) {
      high = Math.imul(high ^ hashes[index], 0x9e3779b1) + 1;
      low = (Math.imul(low, 31) + hashes[index]) | 0;
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  });
}

/** A set of hashes as bits. `wordCount` must be a power of two. */
export function createBitSet(hashes: Iterable<number>, wordCount: number): Uint32Array {
  const bits = new Uint32Array(wordCount);
  for (const hash of hashes) bits[(hash >>> 5) & (wordCount - 1)] |= 1 << (hash & 31);
  return bits;
}

export function countSharedBits(a: Uint32Array, b: Uint32Array): number {
  let count = 0;
  for (let index = 0; index < a.length; index++) {
    let bits = a[index] & b[index];
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
