<script lang="ts">
  import type { FeedbackFormat } from '../../main/domain/feedback/export-notes.ts';
  import { callApi } from '../api.ts';
  import { getWorkNoun } from '../class/work-noun.ts';
  import Modal from '../components/Modal.svelte';
  import { formatCount } from '../wording.ts';

  type Output = FeedbackFormat | 'class-pdf';

  interface Props {
    id: number;
    classId?: number;
    /** The essays as the window labels them, which is by number while names are hidden. */
    essays: { id: number; label: string }[];
    isEmpty: boolean;
    /** The number of essays that are neither marked nor approved. */
    unfinalisedCount: number;
    canExport: () => Promise<boolean>;
    onsaved: (file: string | null) => void;
  }
  const { id, classId, essays, isEmpty, unfinalisedCount, canExport, onsaved }: Props = $props();
  const noun = getWorkNoun();

  let includeUnapproved = $state(false);
  let isBusy = $state(false);
  let notes = $state<string[]>([]);
  let pendingExport = $state<{ output: Output; warning: string }>();
  const scope = $derived({ id, classId, includeUnapproved });

  async function exportFeedback(output: Output): Promise<void> {
    if (!(await canExport())) return;
    const labels = Object.fromEntries(essays.map((essay) => [essay.id, essay.label]));
    const warning = await callApi('getOutdatedWarning', { ...scope, labels });
    if (warning) pendingExport = { output, warning };
    else await saveFeedback(output);
  }

  async function saveFeedback(format: Output): Promise<void> {
    pendingExport = undefined;
    isBusy = true;
    const request =
      format === 'class-pdf' ? callApi('exportClassPdf', scope) : callApi('exportFeedback', { ...scope, format });
    const saved = await request.finally(() => (isBusy = false));
    notes = saved.notes;
    onsaved(saved.file);
  }
</script>

<section class="card stack" aria-label="Feedback for students">
  <div>
    <h2>Hand back feedback</h2>
    <p class="muted">
      A zip with each student’s own Word file or PDF, with your comments and a last page for the rubric, grade and
      feedback. Other work gets a handout. Canvas and Moodle take the zip back if the {noun.current}s came from them.
    </p>
  </div>
  {#if unfinalisedCount > 0}
    <label>
      <input type="checkbox" bind:checked={includeUnapproved} /> Use the model’s scores for {formatCount(
        unfinalisedCount,
        noun.current,
      )} still to review
      {#if includeUnapproved}<span class="muted">
          (labelled as estimates; later marks on these do not count towards agreement)
        </span>{/if}
    </label>
  {/if}
  <div class="row">
    <button class="primary" disabled={isEmpty || isBusy} onclick={() => exportFeedback('original')}>
      Save their own files…
    </button>
    <button disabled={isEmpty || isBusy} onclick={() => exportFeedback('class-pdf')}>Save one PDF to print…</button>
    <span class="muted" role="status">{isBusy ? 'Saving…' : ''}</span>
  </div>
  <div class="row">
    <span class="muted">All in one format:</span>
    <button disabled={isEmpty || isBusy} onclick={() => exportFeedback('docx')}>Save as Word files…</button>
    <button disabled={isEmpty || isBusy} onclick={() => exportFeedback('pdf')}>Save as PDFs…</button>
  </div>
  {#each notes as note (note)}<p class="warning" role="alert">{note}</p>{/each}
</section>
{#if pendingExport}
  <Modal title="Your wording may be out of date" onclose={() => (pendingExport = undefined)}>
    <p>{pendingExport.warning}</p>
    {#snippet actions()}
      <button class="primary" onclick={() => (pendingExport = undefined)}>Go back and check</button>
      <button onclick={() => saveFeedback(pendingExport!.output)}>Save anyway…</button>
    {/snippet}
  </Modal>
{/if}

<style>
  .row {
    flex-wrap: wrap;
  }
</style>
