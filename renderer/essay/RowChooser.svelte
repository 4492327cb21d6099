<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import Modal from '../components/Modal.svelte';
  import { formatCount } from '../wording.ts';
  import type { EssayQueue } from './queue.ts';
  import RowList from './RowList.svelte';

  interface Props {
    /** The text of the button that opens the dialog. */
    label: string;
    view: ClassView;
    essayIds: number[];
    onqueue: (queue: EssayQueue) => void;
  }
  const { label, view, essayIds, onqueue }: Props = $props();

  let isOpen = $state(false);

  function openQueue(queue: EssayQueue): void {
    isOpen = false;
    onqueue(queue);
  }
</script>

<button class="subtle" disabled={essayIds.length === 0} onclick={() => (isOpen = true)}>{label}</button>
{#if isOpen}
  <Modal title="One row across the class" onclose={() => (isOpen = false)}>
    <p class="muted">
      {#if essayIds.length < view.grades.length}
        This takes the {formatCount(essayIds.length, 'essay')} that the table shows, out of {view.grades.length}.
      {/if}
      Each essay opens at the passages that bear on the row. <strong>Mark</strong> hides the model’s score, and
      <strong>Review</strong> shows it for that row alone.
    </p>
    <RowList {view} {essayIds} onqueue={openQueue} />
    {#snippet actions()}<button onclick={() => (isOpen = false)}>Cancel</button>{/snippet}
  </Modal>
{/if}

<style>
  p,
  p + :global(ul) {
    white-space: normal;
  }
</style>
