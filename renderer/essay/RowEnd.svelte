<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { formatCount } from '../wording.ts';
  import type { EssayQueue } from './queue.ts';
  import type { RowProgress } from './row-progress.ts';
  import RowList from './RowList.svelte';

  interface Props {
    view: ClassView;
    criterionName: string;
    essayIds: number[];
    progress: RowProgress;
    onqueue: (queue: EssayQueue) => void;
  }
  const { view, criterionName, essayIds, progress, onqueue }: Props = $props();

  const { essayCount, markedCount, approvedCount, openIds } = $derived(progress);
</script>

<section aria-label="End of the row" {@attach (section) => section.scrollIntoView({ block: 'start' })}>
  <div role="alert">
    {#if openIds.length > 0}
      <h2>{formatCount(openIds.length, 'earlier essay still needs', 'earlier essays still need')} {criterionName}</h2>
      <p>Press <kbd>Enter</kbd> to go to the first.</p>
    {:else}
      <h2>
        {criterionName} is done{essayCount < view.grades.length ? ` for ${formatCount(essayCount, 'essay')}` : ''}
      </h2>
      <p>You marked {markedCount} and approved {approvedCount}.</p>
    {/if}
  </div>
  {#if openIds.length === 0}<RowList {view} {essayIds} {onqueue} />{/if}
</section>

<style>
  section {
    display: grid;
    gap: 0.5rem;
    padding: 0.7rem 1.1rem 0.6rem 1.3rem;
    background: var(--accent-background);
    overflow-wrap: anywhere;
  }
</style>
