<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import { isPlainKey } from '../keys.ts';
  import { formatCount } from '../wording.ts';
  import type { Passage } from './highlight-edits.ts';
  import KeyList from './KeyList.svelte';

  interface Props {
    /** Undefined while the essay is loading. */
    criterionName?: string;
    /** The active criterion's, in the order of the text. */
    passages: Passage[];
    focusedPassage?: Passage;
    isRow: boolean;
    isTaskOpen: boolean;
    onlocate: (passage: Passage) => void;
    ontoggletask: () => void;
  }
  const { criterionName, passages, focusedPassage, isRow, isTaskOpen, onlocate, ontoggletask }: Props = $props();

  let isKeyListOpen = $state(false);
  const passageIndex = $derived(
    passages.findIndex(({ start, end }) => start === focusedPassage?.start && end === focusedPassage.end),
  );
  const passageLabel = $derived.by(() => {
    if (passages.length === 0) return 'no passage is highlighted';
    if (passageIndex < 0) return formatCount(passages.length, 'passage');
    return `passage ${passageIndex + 1} of ${passages.length}`;
  });

  /** Wraps around at both ends. */
  function stepPassage(offset: 1 | -1): void {
    const nextIndex = passageIndex < 0 ? Math.min(0, offset) : passageIndex + offset;
    if (passages.length > 0) onlocate(passages.at(nextIndex % passages.length)!);
  }

  function handleKeydown(event: KeyboardEvent): void {
    if (isPlainKey(event, 'n')) stepPassage(event.shiftKey ? -1 : 1);
    else if (isPlainKey(event, 't') && !event.repeat) ontoggletask();
    else if (isPlainKey(event, '?')) isKeyListOpen = true;
  }
</script>

<svelte:window onkeydown={handleKeydown} />

<div class="row bar" role="group" aria-label="Reading">
  <button class="subtle small" aria-expanded={isTaskOpen} aria-keyshortcuts="T" onclick={ontoggletask}>
    Task <kbd aria-hidden="true">T</kbd>
  </button>
  <p class="muted grow" role="status">
    {#if criterionName}<span class={['name', { emphasised: passages.length > 0 }]}>{criterionName}</span>
      <span>{passageLabel}</span>{/if}
  </p>
  <button
    class="subtle small"
    aria-label="Previous passage"
    title="Previous passage (Shift+N)"
    data-repeatable
    disabled={passages.length === 0}
    onclick={() => stepPassage(-1)}
  >
    <ChevronUp size={16} />
  </button>
  <button
    class="subtle small"
    aria-label="Next passage"
    title="Next passage (N)"
    data-repeatable
    disabled={passages.length === 0}
    onclick={() => stepPassage(1)}
  >
    <ChevronDown size={16} /> <kbd>N</kbd>
  </button>
  <button class="subtle small" aria-label="Keys" title="Keys (?)" onclick={() => (isKeyListOpen = true)}>
    <Keyboard size={16} />
  </button>
</div>
{#if isKeyListOpen}<KeyList {isRow} onclose={() => (isKeyListOpen = false)} />{/if}

<style>
  .bar {
    gap: 0.1rem;
    min-height: 2.7rem;
    padding-inline: 0.5rem;
    border-bottom: 1px solid var(--border);
  }

  p {
    display: flex;
    justify-content: end;
    gap: 0.4rem;
    overflow: hidden;
    font-size: 0.88rem;
    white-space: nowrap;
  }

  .name {
    overflow: hidden;
    color: var(--text);
    text-overflow: ellipsis;
  }

  .emphasised {
    padding-inline: 0.2rem;
    background: var(--passage-background);
    text-decoration: underline 1px var(--passage-underline);
  }
</style>
