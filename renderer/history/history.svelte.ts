// The renderer's side of undo and redo. The steps themselves are in the main process.
import PQueue from 'p-queue';
import type { MethodOutput } from '../../main/api/api.ts';
import { callApi } from '../api.ts';
import { showNotice } from '../notice.svelte.ts';
import { preferences } from '../preferences.svelte.ts';

export type Direction = 'undo' | 'redo';
export type RevertedStep = NonNullable<MethodOutput<'undoStep'>>;

interface HistoryListener {
  /** Resolves when the component's queued edits are stored, so that undo reverts the last of them. */
  flush?: () => Promise<unknown>;
  /** Fetches the component's data again after a step has been reverted. Listeners run in the order of mounting. */
  reload?: (step: RevertedStep) => Promise<unknown>;
}

/** `revision` increases after each reload. A component that copies stored values into its own state is keyed on it. */
export const undoState = $state({ revision: 0 });

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing renders it.
const listeners = new Set<HistoryListener>();
const revertQueue = new PQueue({ concurrency: 1 });

/** Returns a function that removes the listener. */
export function addHistoryListener(listener: HistoryListener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function describeLocation({ student, assignment }: RevertedStep): string {
  const parts = [!preferences.hideNames && student, assignment?.title].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

export function revertStep(direction: Direction): Promise<void> {
  return revertQueue.add(async () => {
    for (const { flush } of listeners) await flush?.();
    const step = await callApi(`${direction}Step`);
    if (!step) return showNotice(`There is nothing to ${direction}.`);
    for (const { reload } of listeners) await reload?.(step);
    undoState.revision++;
    const text = `${step.label}${describeLocation(step)}.`;
    if (direction === 'undo') showNotice(`Undid ${text}`, { redo: () => revertStep('redo') });
    else showNotice(`Redid ${text}`, { undo: undoLastStep });
  });
}

/** For a notice's `undo`. Any later step dismisses that notice, so the last step is the one that it announced. */
export const undoLastStep = (): Promise<void> => revertStep('undo');
