<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import { formatLocalTime } from './class-wording.ts';

  interface Props {
    view: ClassView;
    /** Undefined selects all of the assignment's classes. */
    classId: number | undefined;
    /** Null opens the students who have no class. */
    onroster: (classId: number | null) => void;
    ondetails: () => void;
    children: Snippet;
  }
  let { view, classId = $bindable(), onroster, ondetails, children }: Props = $props();

  const classes = $derived(view.assignment.assignedClasses);
  const dueTimes = $derived([
    ...new Set(classes.filter(({ id }) => id === (classId ?? id)).map(({ dueAt }) => dueAt ?? view.assignment.dueAt)),
  ]);
  const classlessCount = $derived(
    view.grades.filter((grade) => grade.classId === null && grade.authorId !== null).length,
  );
</script>

<div class="row muted">
  {#if classes.length > 1}
    <select aria-label="Class shown" bind:value={classId}>
      <option value={undefined}>All {classes.length} classes</option>
      {#each classes as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  {:else}<p>{classes[0].name}</p>{/if}
  <button class="subtle" onclick={() => onroster(classId ?? classes[0].id)}>Roster…</button>
  {#if dueTimes.some(Boolean)}
    <button class="subtle" onclick={ondetails}>
      {dueTimes.length > 1 ? 'Due dates differ' : `Due ${formatLocalTime(dueTimes[0]!)}`}
    </button>
  {/if}
  {#if classlessCount > 0}
    <button class="subtle" onclick={() => onroster(null)}>
      <span class="tag">{classlessCount} without a class</span>
    </button>
  {/if}
  <span>{@render children()}</span>
</div>

<style>
  div {
    gap: 0.3rem;
    font-size: 0.86rem;
  }

  p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  select {
    padding: 0 0.2rem;
    color: var(--text);
  }

  button {
    padding-block: 0;
    font-weight: 400;
  }
</style>
