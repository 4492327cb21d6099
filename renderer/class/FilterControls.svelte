<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { FILTERS, type Filter, type EssaySelection } from './filters.ts';
  import { getWorkNoun } from './work-noun.ts';

  interface Props {
    search: string;
    filter: Filter;
    /** If defined, it is rendered instead of the filter list. */
    selection: EssaySelection | undefined;
    onclear: () => void;
  }

  let { search = $bindable(), filter = $bindable(), selection, onclear }: Props = $props();
  const noun = getWorkNoun();
  const searchLabel = $derived(noun.current === 'essay' ? 'Search names and essays' : 'Search names and text');
</script>

<input type="search" aria-label={searchLabel} placeholder={searchLabel} bind:value={search} />
{#if selection}
  <button class="selection" title="Show all {noun.current}s" onclick={onclear}>
    {selection.name}
    <X size={14} />
  </button>
{:else}
  <select aria-label="Show" bind:value={filter}>
    {#each Object.keys(FILTERS) as name (name)}<option value={name}>
        {name.replace('essay', noun.current)}
      </option>{/each}
  </select>
{/if}

<style>
  input[type='search'] {
    width: 15rem;
  }

  input[type='search'],
  select {
    padding-block: 0.25rem;
  }

  .selection {
    border-color: transparent;
    background: var(--accent-background);
    color: var(--accent);
  }
</style>
