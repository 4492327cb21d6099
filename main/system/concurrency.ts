import pMap, { pMapSkip } from 'p-map';

/**
 * Maps `items` with one call more in flight than the pool has processes: each process stays busy while a result is
 * stored, and other tasks do not queue behind all the items. The first error is thrown after the other items have
 * completed. As many errors as there are concurrent calls indicate a general failure, and skip the remaining items.
 */
export async function mapConcurrently<Item, Result>(
  pool: { size: number },
  items: Item[],
  mapItem: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const concurrency = pool.size + 1;
  const errors: unknown[] = [];
  async function tryItem(item: Item): Promise<Result | typeof pMapSkip> {
    try {
      return errors.length < concurrency ? await mapItem(item) : pMapSkip;
    } catch (error) {
      errors.push(error);
      return pMapSkip;
    }
  }
  const results = await pMap(items, tryItem, { concurrency });
  if (errors.length > 0) throw errors[0];
  return results;
}
