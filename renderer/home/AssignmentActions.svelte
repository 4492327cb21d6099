<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Modal from '../components/Modal.svelte';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    /** The title of an assignment, or the name of a class. */
    name: string;
    isArchived: boolean;
    onrename: (name: string) => Promise<void>;
    onarchive: (isArchived: boolean) => Promise<void>;
    /** For a class, resolves to the number of its assignments. */
    ondelete: () => Promise<number | void>;
    /** Set for an assignment that is listed under `className` and also has other classes. */
    sharing?: { className: string; classCount: number; onremoveclass: () => Promise<void> };
    onchanged: () => Promise<void>;
  }
  const { name, isArchived, onrename, onarchive, ondelete, sharing, onchanged }: Props = $props();

  let newName = $state<string>();
  let isChoosingScope = $state(false);

  async function toggleArchived(): Promise<void> {
    const noticeText = `${isArchived ? 'Restored' : 'Archived'} “${name}”${sharing ? ` for all ${sharing.classCount} classes` : ''}.`;
    await onarchive(!isArchived);
    showNotice(noticeText, { undo: undoLastStep });
    await onchanged();
  }

  async function moveToTrash(): Promise<void> {
    isChoosingScope = false;
    const count = await ondelete();
    const contents = count ? formatCount(count, 'assignment') : 'essays and marks';
    showNotice(`Moved “${name}” to the trash with its ${contents}.`, { undo: undoLastStep });
    await onchanged();
  }

  async function removeClass(): Promise<void> {
    const { className, onremoveclass } = sharing!;
    isChoosingScope = false;
    await onremoveclass();
    showNotice(`${className} is off “${name}”. Any essays of theirs are in the trash.`, { undo: undoLastStep });
    await onchanged();
  }

  async function submitRename(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await onrename(newName!);
    newName = undefined;
    await onchanged();
  }
</script>

<div>
  <button class="subtle" aria-label="Rename {name}" title="Rename" onclick={() => (newName = name)}>
    <Pencil size={16} />
  </button>
  <button
    class="subtle"
    aria-label="{isArchived ? 'Restore' : 'Archive'} {name}"
    title={isArchived ? 'Restore' : 'Archive'}
    onclick={toggleArchived}
  >
    {#if isArchived}<ArchiveRestore size={16} />{:else}<Archive size={16} />{/if}
  </button>
  <button
    class="subtle"
    aria-label="Delete {name}"
    title="Delete"
    onclick={sharing ? () => (isChoosingScope = true) : moveToTrash}
  >
    <Trash size={16} />
  </button>
</div>
{#if isChoosingScope && sharing}
  <Modal title="Delete “{name}”" medium onclose={() => (isChoosingScope = false)}>
    <p>It is set for {sharing.classCount} classes. The essays and marks that you delete wait in the trash.</p>
    {#snippet actions()}
      <button onclick={() => (isChoosingScope = false)}>Cancel</button>
      <button onclick={moveToTrash}>For all {sharing.classCount} classes</button>
      <button class="primary" onclick={removeClass}>For {sharing.className} only</button>
    {/snippet}
  </Modal>
{/if}
{#if newName !== undefined}
  <Modal title="Rename “{name}”" onclose={() => (newName = undefined)}>
    <form id="rename" onsubmit={submitRename}>
      <label class="field">Name <input bind:value={newName} required /></label>
    </form>
    {#snippet actions()}
      <button onclick={() => (newName = undefined)}>Cancel</button>
      <button class="primary" form="rename">Rename</button>
    {/snippet}
  </Modal>
{/if}

<style>
  div {
    display: flex;
    opacity: var(--actions-opacity, 1);
  }

  form {
    padding: 3px;
  }
</style>
