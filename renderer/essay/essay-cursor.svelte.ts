import type { EssayView } from '../../main/api/views.ts';
import { callApi } from '../api.ts';
import { Loader } from '../loader.svelte.ts';
import type { EssayQueue } from './queue.ts';

export type LoadedEssay = EssayView & { id: number };

async function fetchEssay(essayId: number): Promise<LoadedEssay> {
  return { ...(await callApi('getEssay', { essayId })), id: essayId };
}

/** The current index in a queue, with a loader for the essay at that index. */
export class EssayCursor {
  index = $state(0);
  readonly loader = new Loader(() => fetchEssay(this.essayId));
  readonly #prefetchLoader = new Loader(() => fetchEssay(this.queue.ids[this.index + 1]));
  queue: EssayQueue;

  constructor(queue: EssayQueue) {
    this.queue = $state.raw(queue);
    this.index = queue.startIndex;
  }

  get essayId(): number {
    return this.queue.ids[this.index];
  }

  get isLast(): boolean {
    return this.index === this.queue.ids.length - 1;
  }

  /** Lets `move(1)` render the next essay in a single frame. */
  prefetchNext(): Promise<void> {
    return this.#prefetchLoader.load();
  }

  openQueue(queue: EssayQueue): void {
    this.queue = queue;
    this.moveTo(queue.startIndex);
  }

  moveTo(index: number): void {
    this.move(index - this.index);
  }

  move(offset: number): void {
    this.index = Math.max(0, Math.min(this.queue.ids.length - 1, this.index + offset));
    if (this.#prefetchLoader.value?.id === this.essayId) this.loader.value = this.#prefetchLoader.value;
    // A prefetched essay is valid for one move: after that, its comments may be stale.
    this.#prefetchLoader.value = undefined;
  }
}
