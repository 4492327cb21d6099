// Keeps the cache of layouts current. An import stores them, so this concerns the essays of an earlier release.
import { loadAnswers } from '../../store/answers.ts';
import { loadEssayText, loadOriginal } from '../../store/essays.ts';
import { loadMissingLayoutIds, saveLayout } from '../../store/layouts.ts';
import { hasVersion } from '../../store/versions.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** Derives the missing layouts from the original files: all of the assignment's, or only that of `versionId`. */
export async function updateLayouts(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  { versionId, signal }: { versionId?: number; signal?: AbortSignal } = {},
): Promise<void> {
  await mapConcurrently(workers, loadMissingLayoutIds(store, assignmentId, versionId), async (id) => {
    signal?.throwIfAborted();
    if (!hasVersion(store, id)) return;
    const { text, excludedParts } = loadEssayText(store, id);
    const isWorksheet = loadAnswers(store, id).length > 0;
    const blocks = await workers.run('readLayout', { ...loadOriginal(store, id), text, excludedParts, isWorksheet });
    saveLayout(store, id, text ?? '', blocks);
  });
}
