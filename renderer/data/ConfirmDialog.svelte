<script lang="ts">
  import type { Snippet } from 'svelte';
  import Modal from '../components/Modal.svelte';

  interface Props {
    title: string;
    /** The confirm button's label. `busyLabel` replaces it while `onconfirm` is pending. */
    actionLabel: string;
    busyLabel: string;
    children: Snippet;
    onconfirm: () => Promise<void>;
    onclose: () => void;
  }
  const { title, actionLabel, busyLabel, children, onconfirm, onclose }: Props = $props();

  let isBusy = $state(false);

  async function runAction(): Promise<void> {
    isBusy = true;
    await onconfirm().finally(onclose);
  }
</script>

<Modal {title} {onclose}>
  {@render children()}
  {#snippet actions()}
    <!-- svelte-ignore a11y_autofocus -->
    <button autofocus disabled={isBusy} onclick={onclose}>Cancel</button>
    <button class="primary" disabled={isBusy} onclick={runAction}>{isBusy ? busyLabel : actionLabel}</button>
  {/snippet}
</Modal>
