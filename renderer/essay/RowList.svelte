<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { createRowQueue, type EssayQueue } from './queue.ts';
  import { computeRowProgress } from './row-progress.ts';

  interface Props {
    view: ClassView;
    /** In the order in which they will open. */
    essayIds: number[];
    onqueue: (queue: EssayQueue) => void;
  }
  const { view, essayIds, onqueue }: Props = $props();
</script>

<ul aria-label="Rows">
  {#each view.assignment.rubric.criteria as { id, name }, index (id)}
    {const { essayCount, openIds, hasModelScores } = $derived(computeRowProgress(view.grades, essayIds, index))}
    <li class="row">
      <span class="grow">{name}</span>
      <span class="muted count">
        {openIds.length === 0 ? 'Done' : `${essayCount - openIds.length} of ${essayCount} done`}
      </span>
      <button
        class="small"
        aria-label="Mark {name}"
        onclick={() => onqueue(createRowQueue(view, essayIds, index, 'mark'))}
      >
        Mark
      </button>
      <button
        class="small"
        aria-label="Review {name}"
        disabled={!hasModelScores}
        onclick={() => onqueue(createRowQueue(view, essayIds, index, 'review'))}
      >
        Review
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 0;
  }

  li {
    gap: 0.4rem;
    padding: 0.3rem 3px;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  .count {
    font-size: 0.88rem;
    white-space: nowrap;
  }

  button.small {
    padding-inline: 0.6rem;
  }
</style>
