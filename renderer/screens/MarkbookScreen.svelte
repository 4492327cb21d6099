<script lang="ts" module>
  export interface MarkbookLocation {
    classId: number;
    /** The criterion that the cells show. Without one, they show percentages. */
    criterion?: string;
    /** The scroll offsets and the focused cell, restored on the way back from an essay. */
    scroll?: { top: number; left: number };
    cellKey?: string;
  }
</script>

<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import { onMount, untrack } from 'svelte';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { addHistoryListener } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import MarkbookTable, { type CellTarget } from '../markbook/MarkbookTable.svelte';
  import TrendPicker from '../markbook/TrendPicker.svelte';
  import { getAssignmentOpener } from '../navigation.ts';
  import { showNotice } from '../notice.svelte.ts';
  import RosterDialog from '../roster/RosterDialog.svelte';
  import { formatCount } from '../wording.ts';

  interface Props {
    location: MarkbookLocation;
    onreturn: (location: MarkbookLocation) => void;
    onhome: () => void;
  }
  const { location, onreturn, onhome }: Props = $props();

  const initial = untrack(() => location);
  const { classId } = initial;
  const openAssignment = getAssignmentOpener();
  const loader = new Loader(() => callApi('getMarkbook', { classId }));
  void loader.load();
  onMount(() => addHistoryListener({ reload: loader.load }));
  const markbook = $derived(loader.errorMessage ? undefined : loader.value);
  let criterion = $state(initial.criterion);
  let isRosterOpen = $state(false);
  let scroller = $state<HTMLElement>();

  function restoreLocation(element: HTMLElement): void {
    element.scrollTo(initial.scroll ?? {});
    element.querySelector<HTMLElement>(`[data-cell="${initial.cellKey}"]`)?.focus({ preventScroll: true });
  }

  async function openCell({ assignmentId, essayId, cellKey, showsDraftScore }: CellTarget): Promise<void> {
    const next = { classId, criterion, cellKey, scroll: { top: scroller!.scrollTop, left: scroller!.scrollLeft } };
    if (essayId !== undefined && showsDraftScore) await callApi('exposeDraftScores', { essayId });
    const navigate = onreturn.bind(undefined, next);
    openAssignment({ id: assignmentId, classId, essayId, back: { label: 'Back to the markbook', navigate } });
  }

  function closeRoster(): Promise<void> {
    isRosterOpen = false;
    return loader.load();
  }

  async function exportMarkbook(format: 'csv' | 'xlsx'): Promise<void> {
    const file = await callApi('exportMarkbook', { classId, format });
    if (file) showNotice(`Saved ${file}.`);
  }
</script>

<header class="row">
  <button class="subtle" aria-label="Your classes" onclick={onhome}><ChevronLeft size={18} /></button>
  <div class="grow">
    <p class="muted">{markbook?.className}</p>
    <h1>Markbook</h1>
  </div>
  {#if markbook}<button class="subtle" onclick={() => (isRosterOpen = true)}>Roster…</button>{/if}
  {#if markbook?.columns.length}
    <button onclick={() => exportMarkbook('xlsx')}>Save for Excel</button>
    <button onclick={() => exportMarkbook('csv')}>Save as CSV</button>
  {/if}
</header>
<main>
  <LoadingStatus {loader} />
  {#if markbook}
    {#if markbook.columns.length === 0}
      <p class="muted">An assignment shows here once this class has essays in it.</p>
    {:else}
      <TrendPicker {markbook} bind:criterion />
      <div class="card scroller" bind:this={scroller} {@attach restoreLocation}>
        <MarkbookTable
          {markbook}
          criterionIndex={markbook.criteria.findIndex(({ name }) => name === criterion)}
          onopen={openCell}
        />
      </div>
      <p class="muted key">
        Only what you marked or approved is shown. <span class="late">Underlined</span> work was late, and ••• is not
        graded yet.
        {criterion
          ? 'The trend is in percent of the scale.'
          : 'The average counts zeros, but not missing or excused work.'}
      </p>
    {/if}
    {#if markbook.unplacedCount > 0}
      <p class="warning">
        {formatCount(markbook.unplacedCount, 'essay is', 'essays are')} left out, for want of a student’s name or class.
      </p>
    {/if}
  {/if}
</main>
{#if isRosterOpen}<RosterDialog {classId} onclose={closeRoster} />{/if}

<style>
  header {
    padding: 0.6rem 2rem 0.6rem 0.8rem;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }

  header p,
  .key {
    min-height: 1lh;
    font-size: 0.86rem;
  }

  h1 {
    font-size: 1.35rem;
  }

  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.6rem;
    min-height: 0;
    padding: 0.7rem 1.2rem 0.6rem;
  }

  .card {
    flex: 0 1 auto;
    align-self: start;
    max-width: 100%;
    padding: 0;
    scrollbar-gutter: auto;
  }

  .card:has(:global(.slanted)) {
    align-self: stretch;
  }

  .late {
    text-decoration: underline 2px var(--warning);
    text-underline-offset: 0.25em;
  }
</style>
