<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { getAssignmentOpener } from '../navigation.ts';
  import NewFinalDialog from './NewFinalDialog.svelte';

  interface Props {
    view: ClassView;
    /** The selected class, which stays selected in a linked assignment. */
    classId: number | undefined;
  }
  const { view, classId }: Props = $props();

  const openAssignment = getAssignmentOpener();
  const { draft, finals } = $derived(view.links);
  let isDialogOpen = $state(false);
</script>

{#if draft}<button class="subtle" onclick={() => openAssignment({ id: draft.id, classId })}>
    Follows “{draft.title}”
  </button>{/if}
{#each finals as { id, title } (id)}
  <button class="subtle" onclick={() => openAssignment({ id, classId })}>Followed by “{title}”</button>
{/each}
{#if !draft && finals.length === 0 && view.grades.length > 0 && !view.isMarkedByQuestion}
  <button class="subtle" onclick={() => (isDialogOpen = true)}>Set a final…</button>
{/if}
{#if isDialogOpen}<span>
    <NewFinalDialog draftId={view.assignment.id} onclose={() => (isDialogOpen = false)} />
  </span>{/if}

<style>
  button.subtle {
    display: inline-block;
    max-width: 20rem;
    padding: 0 0.3rem;
    overflow: hidden;
    font-weight: 400;
    text-overflow: ellipsis;
    vertical-align: bottom;
  }

  /* The dialog would inherit the header's text styles. */
  span {
    color: var(--text);
    font-size: 1rem;
    white-space: normal;
  }
</style>
