<script lang="ts">
  import type { Backup } from '../../main/domain/workspace/backups.ts';
  import { callApi } from '../api.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatBackupTime, BACKUP_REASON_LABELS, formatBackupSize } from './backup-wording.ts';
  import ConfirmDialog from './ConfirmDialog.svelte';

  interface Props {
    backups: Backup[];
    onrestored: () => void;
  }
  const { backups, onrestored }: Props = $props();

  let selectedBackup = $state.raw<Backup>();

  async function restoreBackup(backup: Backup): Promise<void> {
    await callApi('restoreBackup', { backup: backup.name });
    showNotice(`Restored the backup of ${formatBackupTime(backup)}.`);
    onrestored();
  }
</script>

<table class="list" aria-label="Backups">
  <tbody>
    {#each backups as backup (backup.name)}
      <tr>
        <td>{formatBackupTime(backup)}</td>
        <td class="muted">{BACKUP_REASON_LABELS[backup.reason]}</td>
        <td class="muted end">{formatBackupSize(backup)}</td>
        <td class="end">
          {#if backup.reason !== 'damaged'}
            <button
              class="small"
              aria-label="Restore {formatBackupTime(backup)}"
              onclick={() => (selectedBackup = backup)}
            >
              Restore…
            </button>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if selectedBackup}
  <ConfirmDialog
    title="Restore this backup?"
    actionLabel="Restore"
    busyLabel="Restoring…"
    onconfirm={() => restoreBackup(selectedBackup!)}
    onclose={() => (selectedBackup = undefined)}
  >
    <p>All your classes go back to how they were on {formatBackupTime(selectedBackup)}.</p>
    <p class="muted">What you have now is kept among the backups.</p>
  </ConfirmDialog>
{/if}

<style>
  table.list td.end {
    text-align: right;
    white-space: nowrap;
  }

  td {
    height: 2.5rem;
  }
</style>
