<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import { onMount } from 'svelte';
  import type { TrashItem } from '../../main/domain/history/trash.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import ConfirmDialog from '../data/ConfirmDialog.svelte';
  import { addHistoryListener, undoLastStep } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    onhome: () => void;
  }
  const { onhome }: Props = $props();

  const trash = new Loader(() => callApi('listTrash'));
  void trash.load();
  onMount(() => addHistoryListener({ reload: trash.load }));

  /** The items that the confirmation dialog is open for. */
  let selectedItems = $state.raw<TrashItem[]>();

  const getName = ({ kind, name }: TrashItem): string =>
    kind === 'essay' && preferences.hideNames ? 'An essay' : name;

  function describeItem({ kind, context, essayCount, versionFile }: TrashItem): string {
    if (versionFile !== null)
      return `One version of an essay in ${context}${preferences.hideNames ? '' : ` · ${versionFile}`}`;
    if (kind === 'essay') return `Essay in ${context}`;
    return `${kind === 'class' ? 'Class with' : 'Assignment in'} ${context} · ${formatCount(essayCount, 'essay')}`;
  }

  const formatSelection = (items: TrashItem[]): string =>
    items.length === 1 ? `“${getName(items[0])}”` : formatCount(items.length, 'item');

  async function restoreItem(item: TrashItem): Promise<void> {
    await callApi('restoreFromTrash', item).finally(trash.load);
    showNotice(`Restored “${getName(item)}”.`, { undo: undoLastStep });
  }

  async function eraseItems(items: TrashItem[]): Promise<void> {
    await callApi('eraseFromTrash', items).finally(trash.load);
    showNotice(`Deleted ${formatSelection(items)} for good.`);
  }
</script>

<main class="scroller">
  <div class="page narrow stack">
    <header class="row">
      <button class="subtle" aria-label="Your classes" onclick={onhome}><ChevronLeft size={18} /></button>
      <h1 class="grow">Trash</h1>
      {#if trash.value?.length}<button onclick={() => (selectedItems = trash.value)}>Empty the trash…</button>{/if}
    </header>
    <p class="muted">What you delete waits here for 30 days, with its marks and comments.</p>
    <LoadingStatus loader={trash} />
    {#each trash.value ?? [] as item (`${item.kind} ${item.id}`)}
      <section class="card row" aria-label={getName(item)}>
        <div class="grow">
          <h2>{getName(item)}</h2>
          <p class="muted">{describeItem(item)}</p>
        </div>
        <span class="muted remaining">{formatCount(item.remainingDays, 'day')} left</span>
        <button onclick={() => restoreItem(item)}>Restore</button>
        <button class="subtle" onclick={() => (selectedItems = [item])}>Delete for good…</button>
      </section>
    {/each}
    {#if trash.value?.length === 0}<p>The trash is empty.</p>{/if}
  </div>
</main>
{#if selectedItems}
  {const items = $derived(selectedItems)}
  {const essayCount = $derived(items.reduce((sum, item) => sum + item.essayCount, 0))}
  <ConfirmDialog
    title="Delete {formatSelection(items)} for good?"
    actionLabel="Delete for good"
    busyLabel="Deleting…"
    onconfirm={() => eraseItems(items)}
    onclose={() => (selectedItems = undefined)}
  >
    <p>
      {#if essayCount > 0}This deletes {formatCount(essayCount, 'essay')}, with every mark and comment.{/if}
      <strong>It cannot be undone,</strong> and neither can anything that you did before it.
    </p>
    <p class="muted">Your backups keep a copy until they are replaced.</p>
  </ConfirmDialog>
{/if}

<style>
  section .grow {
    overflow-wrap: anywhere;
  }

  .remaining {
    white-space: nowrap;
  }
</style>
