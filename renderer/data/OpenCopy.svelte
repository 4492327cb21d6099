<script lang="ts">
  import { callApi } from '../api.ts';
  import { showNotice } from '../notice.svelte.ts';
  import ConfirmDialog from './ConfirmDialog.svelte';

  interface Props {
    onrestored: () => void;
  }
  const { onrestored }: Props = $props();

  let isConfirming = $state(false);

  async function openCopy(): Promise<void> {
    const file = await callApi('openSavedWorkspace');
    if (!file) return;
    showNotice(`Your classes are now those of ${file}.`);
    onrestored();
  }
</script>

<button onclick={() => (isConfirming = true)}>Open a saved copy…</button>
{#if isConfirming}
  <ConfirmDialog
    title="Open a saved copy?"
    actionLabel="Choose the copy…"
    busyLabel="Opening…"
    onconfirm={openCopy}
    onclose={() => (isConfirming = false)}
  >
    <p>Its classes take the place of all those on this computer. The two are not merged.</p>
    <p class="muted">What you have now is kept among the backups.</p>
  </ConfirmDialog>
{/if}
