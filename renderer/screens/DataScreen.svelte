<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import BackupList from '../data/BackupList.svelte';
  import EraseStudent from '../data/EraseStudent.svelte';
  import OpenCopy from '../data/OpenCopy.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';

  interface Props {
    onhome: () => void;
  }
  const { onhome }: Props = $props();

  const workspace = new Loader(() => callApi('getWorkspaceStatus'));
  void workspace.load();

  let pendingAction = $state<'backup' | 'copy'>();

  async function createBackup(): Promise<void> {
    pendingAction = 'backup';
    await callApi('createBackup').finally(() => (pendingAction = undefined));
    await workspace.load();
    showNotice('Backed up.');
  }

  async function saveCopy(): Promise<void> {
    pendingAction = 'copy';
    const file = await callApi('saveWorkspace').finally(() => (pendingAction = undefined));
    if (file) showNotice(`Saved ${file}.`);
  }
</script>

<main class="scroller">
  <div class="page narrow stack">
    <header class="row">
      <button class="subtle" aria-label="Your classes" onclick={onhome}><ChevronLeft size={18} /></button>
      <h1>Backups and privacy</h1>
    </header>
    <LoadingStatus loader={workspace} />
    {#if workspace.value}
      {const { backups, directory } = $derived(workspace.value)}
      <section class="card stack" aria-label="Backups">
        <div class="row">
          <div class="grow">
            <h2>Backups</h2>
            <p class="muted">One is made each day that you use the app. The last five are kept.</p>
          </div>
          <button disabled={pendingAction !== undefined} onclick={createBackup}>
            {pendingAction === 'backup' ? 'Backing up…' : 'Back up now'}
          </button>
        </div>
        {#if backups.length > 0}<BackupList {backups} onrestored={onhome} />{/if}
      </section>
      <section class="card stack" aria-label="Another computer">
        <div>
          <h2>Move to another computer, or keep a copy elsewhere</h2>
          <p class="muted">
            The backups above are lost if this computer is. A copy is one file with all your classes. It holds names and
            essays and has no password, so keep it where your school allows.
          </p>
        </div>
        <div class="row">
          <button disabled={pendingAction !== undefined} onclick={saveCopy}>
            {pendingAction === 'copy' ? 'Saving…' : 'Save a copy…'}
          </button>
          <OpenCopy onrestored={onhome} />
        </div>
      </section>
      <section class="card stack" aria-label="Erase a student">
        <div>
          <h2>Erase a student</h2>
          <p class="muted">
            Removes their name and work from your classes, the backups and what the model has learned.
          </p>
        </div>
        <EraseStudent hasDamagedFiles={backups.some(({ reason }) => reason === 'damaged')} onerased={workspace.load} />
      </section>
      <p class="muted directory">Nothing leaves this computer. Your classes are in {directory}</p>
    {/if}
  </div>
</main>

<style>
  section.stack {
    gap: 0.7rem;
  }

  .directory {
    overflow-wrap: anywhere;
  }
</style>
