import type { Store } from './store.ts';

export function loadInputPathHash(store: Store, assignmentId: number): string | undefined {
  return store.one<{ pathHash: string }>(
    'SELECT path_hash AS pathHash FROM assignment_inputs WHERE assignment_id = ?',
    assignmentId,
  )?.pathHash;
}

export function saveInputPathHash(store: Store, assignmentId: number, pathHash: string): void {
  store.run('INSERT OR REPLACE INTO assignment_inputs VALUES (?, ?)', assignmentId, pathHash);
}
