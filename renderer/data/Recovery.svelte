<script lang="ts">
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { notices, showNotice } from '../notice.svelte.ts';
  import { formatBackupTime } from './backup-wording.ts';
  import BackupList from './BackupList.svelte';
  import ConfirmDialog from './ConfirmDialog.svelte';
  import OpenCopy from './OpenCopy.svelte';

  interface Props {
    onrecovered: () => void;
  }
  const { onrecovered }: Props = $props();

  const workspace = new Loader(() => callApi('getWorkspaceStatus'));
  void workspace.load().then(() => (notices.current = null));
  const [latestBackup, ...olderBackups] = $derived(
    workspace.value?.backups.filter(({ reason }) => reason !== 'damaged') ?? [],
  );

  let isBusy = $state(false);
  let isConfirmingReset = $state(false);

  async function restoreBackup(backup: string | null): Promise<void> {
    isBusy = true;
    await callApi('restoreBackup', { backup }).finally(() => (isBusy = false));
    showNotice('The damaged file is kept, and listed under Backups and privacy.');
    onrecovered();
  }

  async function reopenWorkspace(): Promise<void> {
    if (await callApi('reopenWorkspace')) return onrecovered();
    await workspace.load();
    showNotice('It still cannot be opened.');
  }
</script>

<main class="scroller">
  <LoadingStatus loader={workspace} />
  {#if workspace.value}
    {const { directory, error, isOpen } = $derived(workspace.value)}
    <div class="page narrow stack">
      {#if error && error.kind !== 'damaged'}
        <h1>Your classes cannot be opened</h1>
        <p role="alert">{error.message}</p>
        <p><button class="primary" onclick={reopenWorkspace}>Try again</button></p>
      {:else}
        <h1>The file that holds your classes is damaged</h1>
        {#if latestBackup}
          <p role="alert">
            Your latest backup is from <strong>{formatBackupTime(latestBackup)}</strong>. Restoring it brings back
            everything up to then. The damaged file is kept, in case later work can be got out of it.
          </p>
        {:else}
          <p role="alert">There is no backup on this computer. Whatever you choose, the damaged file is kept.</p>
        {/if}
        <div class="row">
          {#if latestBackup}
            <button class="primary" disabled={isBusy} onclick={() => restoreBackup(latestBackup.name)}>
              {isBusy ? 'Restoring…' : 'Restore the latest backup'}
            </button>
          {/if}
          <OpenCopy onrestored={onrecovered} />
          <button onclick={() => (isConfirmingReset = true)}>Start afresh…</button>
          <button onclick={reopenWorkspace}>{isOpen ? 'See what still opens' : 'Try again'}</button>
        </div>
        {#if olderBackups.length > 0}
          <h2>Earlier backups</h2>
          <BackupList backups={olderBackups} onrestored={onrecovered} />
        {/if}
      {/if}
      <p class="muted directory">For whoever helps you with the computer, the folder is {directory}</p>
    </div>
  {/if}
</main>
{#if isConfirmingReset}
  <ConfirmDialog
    title="Start with no classes?"
    actionLabel="Start afresh"
    busyLabel="Starting…"
    onconfirm={() => restoreBackup(null)}
    onclose={() => (isConfirmingReset = false)}
  >
    <p>The damaged file is kept. Daily backups make way for new ones over the next five days of use.</p>
  </ConfirmDialog>
{/if}

<style>
  .page {
    padding-top: 14vh;
  }

  .directory {
    overflow-wrap: anywhere;
  }
</style>
