<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import NewFinalDialog from './NewFinalDialog.svelte';

  interface Props {
    view: ClassView;
    onchanged: () => Promise<void>;
  }
  const { view, onchanged }: Props = $props();

  const { id } = $derived(view.assignment);
  const { draft, removedDraftTitle } = $derived(view.links);
  const candidates = new Loader(() => callApi('listDraftCandidates', { id }));
  // The candidates depend on the assignment's classes.
  $effect(() => void (view.assignment && candidates.load()));
  const others = $derived(candidates.value?.filter((each) => each.id !== draft?.id) ?? []);
  let isDialogOpen = $state(false);

  async function linkDraft(value: string): Promise<void> {
    await callApi('linkDraft', { id, draftId: value ? Number(value) : null });
    await onchanged();
    showNotice(`${value ? 'Linked' : 'Unlinked'}. Your marks and approved scores stay.`, { undo: undoLastStep });
  }
</script>

<section class="field" aria-label="Draft and final">
  <label for="draft">Follows <span class="muted">The draft that these essays revise.</span></label>
  <div class="row">
    <select
      id="draft"
      class="grow"
      value={String(draft?.id ?? (removedDraftTitle ? 'removed' : ''))}
      onchange={({ currentTarget }) => linkDraft(currentTarget.value)}
    >
      <option value="">No draft</option>
      {#if removedDraftTitle}<option value="removed" disabled>{removedDraftTitle} (in the trash)</option>{/if}
      {#each draft ? [draft, ...others] : others as option (option.id)}
        <option value={String(option.id)}>{option.title}</option>
      {/each}
    </select>
    <button onclick={() => (isDialogOpen = true)}>Set a final that follows this…</button>
  </div>
</section>
{#if isDialogOpen}<NewFinalDialog draftId={id} onclose={() => (isDialogOpen = false)} />{/if}

<style>
  section {
    max-width: 50rem;
    margin-top: 1.1rem;
    padding-top: 1.1rem;
    border-top: 1px solid var(--border);
  }

  label span {
    margin-left: 0.4rem;
  }
</style>
