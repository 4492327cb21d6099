<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { SpanType } from '../../models/reader/reading.ts';
  import { SPAN_TYPE_STYLES } from './segments.ts';

  interface Props {
    spans: Highlight[];
    hiddenTypes: SvelteSet<SpanType>;
  }
  const { spans, hiddenTypes }: Props = $props();

  function toggleType(type: SpanType): void {
    if (!hiddenTypes.delete(type)) hiddenTypes.add(type);
  }
</script>

<div role="group" aria-label="Highlights">
  {#each Object.keys(SPAN_TYPE_STYLES) as SpanType[] as type (type)}
    {const count = $derived(spans.filter((span) => span.type === type).length)}
    <button
      class={{ missing: count === 0 }}
      style:--hue={SPAN_TYPE_STYLES[type].hue}
      aria-pressed={!hiddenTypes.has(type)}
      title={count === 0 ? 'None found' : 'Show or hide'}
      onclick={() => toggleType(type)}
    >
      {SPAN_TYPE_STYLES[type].name} <span>{count}</span>
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
  }

  button {
    gap: 0.3em;
    padding: 0.1rem 0.4rem;
    border-color: var(--border);
    border-radius: 1rem;
    color: var(--text-muted);
    font-size: 0.82rem;
  }

  button:not(.missing)::before {
    content: '';
    width: 0.5em;
    height: 0.5em;
    border-radius: 50%;
    background: oklch(0.72 0.1 var(--hue));
  }

  span {
    font-weight: 400;
  }

  .missing,
  [aria-pressed='false'] {
    border: 1px dashed var(--border-strong);
  }

  [aria-pressed='false'] {
    text-decoration: line-through;
  }
</style>
