<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { SuggestedComment } from '../../main/domain/feedback/suggested-comments.ts';
  import { callApi } from '../api.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { isPlainKey } from '../keys.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import type { LoadedEssay } from './essay-cursor.svelte.ts';
  import type { Passage } from './highlight-edits.ts';
  import { getNameMask } from './name-mask.ts';
  import { getPassageText } from './paper-text.ts';

  interface Props {
    essay: LoadedEssay;
    /** The essay's text as it is shown. */
    text: string;
    onlocate: (passage: Passage) => void;
    onchanged: () => Promise<void>;
  }
  const { essay, text, onlocate, onchanged }: Props = $props();

  /** The essay is shown first, and one that is only paged past costs no request. */
  const LOAD_DELAY_MS = 200;
  const ORIGIN_LABELS: Record<SuggestedComment['origin'], string> = {
    finding: 'From the app’s checks',
    'this-assignment': 'You wrote this on another essay',
    'other-assignment': 'You wrote this on another assignment',
  };

  const maskName = getNameMask();
  const essayId = $derived(essay.id);
  const loader = new Loader(() => callApi('listSuggestedComments', { essayId }));
  let decidedKeys = $state.raw<string[]>([]);
  let selectedKey = $state<string>();
  let panel = $state<HTMLElement>();

  const suggestions = $derived(loader.value?.filter(({ key }) => !decidedKeys.includes(key)) ?? []);
  const index = $derived(
    Math.max(
      0,
      suggestions.findIndex(({ key }) => key === selectedKey),
    ),
  );
  const current = $derived(suggestions.at(index));
  /** Changes with the highlights and the commented passages, and not with each reload of the essay. */
  const inputKey = $derived(JSON.stringify([essay.spans, essay.comments.map(({ id }) => id)]));

  $effect(() => {
    void inputKey;
    const timer = setTimeout(loader.load, LOAD_DELAY_MS);
    return () => clearTimeout(timer);
  });

  function selectNext(): void {
    const next = suggestions[(index + 1) % suggestions.length];
    selectedKey = next.key;
    if (next !== current || suggestions.length > 1) onlocate(next);
  }

  async function decide(suggestion: SuggestedComment, isAccepted: boolean): Promise<void> {
    const { key, partIndex, start, end, body } = suggestion;
    selectNext();
    decidedKeys = [...decidedKeys, key];
    try {
      if (isAccepted) await callApi('acceptSuggestedComment', { essayId, key, partIndex, start, end, body });
      else await callApi('dismissSuggestedComment', { essayId, key, start, end });
    } catch (error) {
      decidedKeys = decidedKeys.filter((each) => each !== key);
      throw error;
    }
    showNotice(isAccepted ? 'Comment added.' : 'Suggestion dismissed.', { undo: undoLastStep });
    if (isAccepted) await onchanged();
  }

  /** Another panel may lie over the sidebar. */
  function isUncovered(element: HTMLElement): boolean {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20)));
  }

  function handleKeydown(event: KeyboardEvent): void {
    const isAccepted = isPlainKey(event, 'a');
    if (!(isAccepted || isPlainKey(event, 'x')) || event.repeat) return;
    if (current && preferences.showSuggestions && panel && isUncovered(panel)) void decide(current, isAccepted);
  }
</script>

<svelte:window onkeydown={handleKeydown} />

{#if current}
  <section aria-label="Suggested comments" bind:this={panel}>
    <details bind:open={preferences.showSuggestions}>
      <summary>Suggested comment <span class="muted">{index + 1} of {suggestions.length}</span></summary>
      <div class="suggestion" aria-live="polite">
        <button class="subtle passage" title="Show in the essay" onclick={() => onlocate(current)}>
          <q class="muted">{getPassageText({ ...essay, text }, current)}</q>
        </button>
        <p class="body">{maskName(current.body)}</p>
        <p class="muted origin">{ORIGIN_LABELS[current.origin]}</p>
      </div>
      <div class="actions">
        <button class="small" onclick={() => decide(current, true)}>Accept <kbd>A</kbd></button>
        <button class="subtle small" onclick={() => decide(current, false)}>Dismiss <kbd>X</kbd></button>
        <span class="grow"></span>
        {#if suggestions.length > 1}
          <button class="subtle small" aria-label="Next suggestion" title="Next" data-repeatable onclick={selectNext}>
            <ChevronRight size={15} />
          </button>
        {/if}
      </div>
    </details>
  </section>
{:else if loader.errorMessage}
  <section class="muted">No comments could be suggested. {loader.errorMessage}</section>
{/if}

<style>
  section {
    flex: none;
    max-height: 55%;
    padding: 0.5rem 0.8rem;
    overflow-y: auto;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }

  summary {
    font-weight: 600;
  }

  summary span {
    margin-left: 0.3rem;
    font-weight: 400;
  }

  .suggestion {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3rem;
    margin-block: 0.3rem 0.5rem;
  }

  .body {
    padding: 0.4rem 0.6rem;
    border: 1px dashed var(--accent);
    border-radius: 7px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .origin {
    font-size: 0.8rem;
  }

  .actions {
    display: flex;
    align-items: center;
    gap: 0.3rem;
  }
</style>
