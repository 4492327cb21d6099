<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';

  /** Outlives the home screen, so that a list stays open on the way back from an assignment. */
  const expandedClassIds = new SvelteSet<number>();
</script>

<script lang="ts">
  import Table from '@lucide/svelte/icons/table-2';
  import type { AssignmentSummary } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import AssignmentActions from './AssignmentActions.svelte';
  import AssignmentCard from './AssignmentCard.svelte';

  interface Props {
    /** Those of one class, newest first. */
    assignments: AssignmentSummary[];
    onmarkbook: (classId: number) => void;
    onchanged: () => Promise<void>;
  }
  const { assignments, onmarkbook, onchanged }: Props = $props();

  /** A collapsed list shows this many of the latest assignments, and the next one from last year. */
  const RECENT_COUNT = 2;
  /** A list of up to this many is never collapsed. */
  const MAX_SHORT_LIST = 4;

  const { classId, className } = $derived(assignments[0]);
  const started = $derived(
    assignments.filter(({ isPlanned }) => !isPlanned).sort((a, b) => b.activeAt.localeCompare(a.activeAt)),
  );
  const planned = $derived(assignments.filter(({ isPlanned }) => isPlanned).reverse());
  const isLong = $derived(assignments.length > MAX_SHORT_LIST);
  const isCollapsed = $derived(isLong && !expandedClassIds.has(classId));
  const shown = $derived(
    isCollapsed ? [...started.slice(0, RECENT_COUNT), ...planned.slice(0, 1)] : [...started, ...planned],
  );
</script>

<section aria-label={className}>
  <div class="row line">
    <h2>{className}</h2>
    <button class="subtle" aria-label="Markbook of {className}" onclick={() => onmarkbook(classId)}>
      <Table size={16} /> Markbook
    </button>
    {#if isLong}
      <button
        class="subtle"
        aria-expanded={!isCollapsed}
        onclick={() => expandedClassIds[isCollapsed ? 'add' : 'delete'](classId)}
      >
        {isCollapsed ? `Show all ${assignments.length}` : 'Show the latest'}
      </button>
    {/if}
    <span class="grow"></span>
    <AssignmentActions
      name={className}
      isArchived={Boolean(assignments[0].archived)}
      onarchive={(archived) => callApi('archiveClass', { name: className, archived })}
      ondelete={() => callApi('removeClass', { name: className })}
      onrename={(to) => callApi('renameClass', { from: className, to })}
      {onchanged}
    />
  </div>
  {#each shown as assignment (assignment.id)}
    {const { id, title, classCount } = $derived(assignment)}
    <div class="row line">
      <AssignmentCard {assignment} />
      <AssignmentActions
        name={title}
        isArchived={Boolean(assignment.archived)}
        onarchive={(archived) => callApi('archiveAssignment', { id, archived })}
        ondelete={() => callApi('removeAssignment', { id })}
        sharing={classCount > 1
          ? { className, classCount, onremoveclass: () => callApi('removeAssignmentClass', { id, classId }) }
          : undefined}
        onrename={(to) => callApi('renameAssignment', { id, title: to })}
        {onchanged}
      />
    </div>
  {/each}
</section>

<style>
  section {
    display: grid;
    gap: 0.5rem;
  }

  h2 {
    overflow-wrap: anywhere;
  }

  .line:has(h2):not(:hover, :focus-within) {
    --actions-opacity: 0;
  }
</style>
