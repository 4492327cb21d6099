<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { onMount } from 'svelte';
  import type { AssignmentSummary } from '../../main/domain/assignments/assignment.ts';
  import type { MarkingProgress } from '../../main/domain/grades/progress.ts';
  import { callApi } from '../api.ts';
  import { addHistoryListener } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import { getAssignmentOpener } from '../navigation.ts';
  import { formatCount } from '../wording.ts';
  import { onceVisible } from './once-visible.ts';

  interface Props {
    assignment: AssignmentSummary;
  }
  const { assignment }: Props = $props();
  const { id, classId } = $derived(assignment);
  const openAssignment = getAssignmentOpener();

  /** Computing progress loads all the assignment's grades, so it is deferred until the card is visible. */
  const progress = new Loader(() => callApi('getMarkingProgress', { id, classId }));
  onMount(() => addHistoryListener({ reload: async () => progress.value && progress.load() }));

  function formatCounts({
    isWorksheet,
    essayCount,
    markedCount,
    startedCount,
    finalisedCount,
  }: MarkingProgress): string {
    if (essayCount === 0) return 'No essays yet';
    if (isWorksheet) return `${formatCount(essayCount, 'worksheet')} · ${finalisedCount} done`;
    return `${formatCount(essayCount, 'essay')} · ${markedCount} marked${startedCount > 0 ? ` · ${startedCount} started` : ''}${finalisedCount > markedCount ? ` · ${finalisedCount} done` : ''}`;
  }

  function getNextStepLabel({
    isWorksheet,
    nextStep,
    essayCount,
    markedCount,
    startedCount,
    finalisedCount,
  }: MarkingProgress): string {
    return {
      add: 'Add the essays',
      mark: isWorksheet
        ? 'Mark by question'
        : markedCount + startedCount > 0
          ? 'Continue marking'
          : 'Mark the first essays',
      review: `Review ${formatCount(essayCount - finalisedCount, 'essay')}`,
      export: 'Ready to export',
    }[nextStep];
  }
</script>

<button class="card grow" onclick={() => openAssignment({ id, classId })} {@attach onceVisible(progress.load)}>
  <span class="grow">
    {assignment.title}
    <span class="muted">{progress.value ? formatCounts(progress.value) : progress.errorMessage}</span>
  </span>
  {#if progress.value}
    {const { essayCount, finalisedCount } = $derived(progress.value)}
    {#if essayCount > 0}<progress aria-hidden="true" max={essayCount} value={finalisedCount}></progress>{/if}
    <span class="next">{getNextStepLabel(progress.value)}</span>
  {/if}
  <ChevronRight size={16} />
</button>

<style>
  button {
    padding-block: 0.75rem;
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }

  .muted {
    display: block;
    min-height: 1lh;
    font-size: 0.93rem;
    font-weight: 400;
  }

  progress {
    width: 7rem;
  }

  .next {
    width: 11rem;
    color: var(--accent);
    text-align: right;
  }
</style>
