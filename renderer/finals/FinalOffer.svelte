<script lang="ts">
  import type { ImportPreview } from '../../main/domain/submissions/preview.ts';
  import { callApi } from '../api.ts';
  import { getAssignmentOpener } from '../navigation.ts';
  import { showNotice } from '../notice.svelte.ts';

  interface Props {
    preview: ImportPreview;
    /** Set if the assignment already has a final. */
    finalTitle: string | undefined;
  }
  const { preview, finalTitle }: Props = $props();

  const MIN_REVISION_COUNT = 2;

  const openAssignment = getAssignmentOpener();
  const revisions = $derived(preview.rows.filter(({ outcome }) => outcome === 'revised' || outcome === 'held'));
  /** A tenth of the authors may be one section's worth. At least one revision must displace marked work. */
  const isOffered = $derived(
    revisions.length >= Math.max(MIN_REVISION_COUNT, (preview.students.length - preview.missingStudents.length) / 10) &&
      revisions.some(({ question }) => question === 'displaces-marked'),
  );
  let isBusy = $state(false);

  async function redirectImport(): Promise<void> {
    isBusy = true;
    const entry = await callApi('redirectImportToFinal').finally(() => (isBusy = false));
    if (finalTitle === undefined) showNotice('Created the final. The drafts keep their grades.');
    openAssignment(entry);
  }
</script>

{#if isOffered}
  <div class="row">
    <p class="grow">
      <strong>Are these the finals?</strong> As an assignment of their own they get their own grades, and the drafts keep
      theirs.
    </p>
    <button class="primary" disabled={isBusy} onclick={redirectImport}>
      {finalTitle === undefined ? 'Make them the finals' : `Add them to “${finalTitle}”`}
    </button>
  </div>
{/if}

<style>
  div {
    padding: 0.6rem 0.8rem;
    border-radius: 7px;
    background: var(--accent-background);
  }
</style>
