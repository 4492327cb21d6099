import type { ClassView, DraftComparison } from '../../main/api/views.ts';
import { callApi } from '../api.ts';
import { Loader } from '../loader.svelte.ts';

/** The open essay's comparison with its draft. Construct it while a component initialises. */
export class DraftState {
  /** The changes replace the essay's text. It carries over to the next essay. */
  isDiffRequested = $state(false);
  readonly loader = new Loader(async () => {
    const essayId = this.#getEssayId();
    return { essayId, comparison: await callApi('getDraftComparison', { essayId }) };
  });
  readonly #getView: () => ClassView;
  readonly #getEssayId: () => number;

  constructor(getView: () => ClassView, getEssayId: () => number) {
    this.#getView = getView;
    this.#getEssayId = getEssayId;
    // Depends on the view too, because marks and corrections change the checks.
    $effect(() => void (this.isFinal && this.loader.load()));
  }

  get isFinal(): boolean {
    return this.#getView().links.draft !== undefined;
  }

  /** Undefined while loading, and null for an author without a draft. */
  get comparison(): DraftComparison | null | undefined {
    return this.loader.value?.essayId === this.#getEssayId() ? this.loader.value.comparison : undefined;
  }

  /** The changes to show in place of the essay's text, if any. */
  get shownChanges(): DraftComparison['changes'] {
    return (this.isDiffRequested && this.comparison?.changes) || null;
  }

  readonly toggleDiff = (): void => void (this.isDiffRequested = !this.isDiffRequested);

  readonly showResults = async (): Promise<void> => {
    await callApi('exposeDraftScores', { essayId: this.#getEssayId() });
    await this.loader.load();
  };
}
