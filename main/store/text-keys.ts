import { computeTextKey } from '../domain/training/training-record.ts';
import { IN_LIST, type Store } from './store.ts';

/** Text keys by content hash. A version never changes, so no entry becomes stale. */
const caches = new WeakMap<Store, Map<string, string>>();

function selectTextKeys(store: Store, condition: string, ...values: (string | number)[]): Map<number, string> {
  const cache = caches.get(store) ?? new Map<string, string>();
  caches.set(store, cache);
  const rows = store.all<{ id: number; hash: string }>(
    `SELECT versions.id, content_hash AS hash FROM submissions JOIN versions ON submission_id = submissions.id
     WHERE words IS NOT NULL AND ${condition}`,
    ...values,
  );
  for (const { id, hash } of rows) {
    if (cache.has(hash)) continue;
    cache.set(hash, computeTextKey(store.one<{ body: string }>('SELECT body FROM versions WHERE id = ?', id)!.body));
  }
  return new Map(rows.map(({ id, hash }) => [id, cache.get(hash)!]));
}

/** By version id, for each of the assignment's versions that has a text. */
export const loadTextKeys = (store: Store, assignmentId: number): Map<number, string> =>
  selectTextKeys(store, 'assignment_id = ?', assignmentId);

/** By version id, for the whole workspace, including removed essays. */
export const loadAllTextKeys = (store: Store): Map<number, string> => selectTextKeys(store, 'TRUE');

/** By version id, for the versions that have one of `contentHashes`. */
export const loadTextKeysByContent = (store: Store, contentHashes: string[]): Map<number, string> =>
  selectTextKeys(store, `content_hash ${IN_LIST}`, JSON.stringify(contentHashes));

/** The ids of the assignment's versions whose text keys are in `record`. */
export function findRecordedVersionIds(store: Store, assignmentId: number, record: Set<string>): Set<number> {
  return new Set([...loadTextKeys(store, assignmentId)].flatMap(([id, key]) => (record.has(key) ? id : [])));
}
