<script lang="ts">
  import { untrack } from 'svelte';
  import { callApi } from '../api.ts';
  import { formatCount } from '../wording.ts';
  import type { CorrectionProps } from './correction.ts';
  import CorrectionDialog from './CorrectionDialog.svelte';

  const { essayId, record, ...handlers }: CorrectionProps = $props();

  let name = $state(untrack(() => record.author?.name ?? ''));
  const essayCount = $derived(record.essays.filter(({ draftNumber }) => draftNumber === 1).length);

  async function renameStudent(): Promise<string> {
    await callApi('renameStudent', { essayId, name });
    return `The name is now ${name.trim()}.`;
  }
</script>

<CorrectionDialog
  title="Correct this student’s name"
  actionLabel="Correct the name"
  isComplete={name.trim() !== ''}
  onsubmit={renameStudent}
  {...handlers}
>
  <label class="field">Name <input bind:value={name} /></label>
  <p class="muted">
    The name changes in every class and assignment, on {formatCount(essayCount, 'essay')}. If another student wrote this
    one, choose “This is someone else’s essay” instead.
  </p>
</CorrectionDialog>
