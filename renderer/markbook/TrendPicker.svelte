<script lang="ts">
  import type { Markbook } from '../../main/domain/markbook/markbook.ts';
  import TrendLine from './TrendLine.svelte';

  interface Props {
    markbook: Markbook;
    /** Undefined selects the percentages. */
    criterion: string | undefined;
  }
  let { markbook, criterion = $bindable() }: Props = $props();

  const scoredCriteria = $derived(
    markbook.criteria
      .map(({ name }, index) => ({ name, trend: markbook.criterionTrends[index] }))
      .filter((_, index) => markbook.criterionMeans[index] !== null),
  );
</script>

<nav aria-label="The class’s trend in each criterion">
  {#each [{ name: undefined, trend: markbook.trend }, ...scoredCriteria] as { name, trend } (name ?? '')}
    <button class="subtle" aria-pressed={criterion === name} onclick={() => (criterion = name)}>
      {name ?? 'Grades'}
      <TrendLine {trend} />
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0.2rem;
    max-height: 7.5rem;
    padding: 3px;
    overflow-y: auto;
  }

  nav [aria-pressed='true'] {
    background: var(--surface-muted);
    color: var(--text);
  }
</style>
