<script lang="ts">
  import type { GradebookPreview } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import Modal from '../components/Modal.svelte';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    id: number;
    classId: number | undefined;
    onclose: () => void;
  }
  const { id, classId, onclose }: Props = $props();

  /** Key order is display order: outcomes that need attention come first. */
  const OUTCOME_LABELS: Record<GradebookPreview['rows'][number]['outcome'], string> = {
    replaced: 'Replaces the grade there',
    ambiguous: 'Cannot tell which student this is',
    locked: 'Locked in the gradebook',
    'no-grade': 'No grade to give',
    filled: 'Filled in',
    same: 'Already there',
  };

  const options = $state<{ column?: number; maximum?: number; filledTitle?: string; includeUnapproved: boolean }>({
    includeUnapproved: false,
  });
  let preview = $state.raw<GradebookPreview>();
  const rows = $derived(
    Object.keys(OUTCOME_LABELS).flatMap((outcome) => preview?.rows.filter((row) => row.outcome === outcome) ?? []),
  );
  const countRows = (outcome: keyof typeof OUTCOME_LABELS): number =>
    rows.filter((row) => row.outcome === outcome).length;

  $effect(() => {
    void callApi('previewGradebook', { id, classId, ...options }).then(
      (result) => (preview = result),
      (error: unknown) => {
        onclose();
        throw error;
      },
    );
  });

  /** A maximum or a title that was typed for one column does not apply to another. */
  function selectColumn(index: number): void {
    [options.column, options.maximum, options.filledTitle] = [index, undefined, undefined];
  }

  async function saveGradebook(): Promise<void> {
    const file = await callApi('saveGradebook', { id, classId, ...options });
    if (!file) return;
    showNotice(`Saved ${file}. Upload it to ${preview?.lms}.`);
    onclose();
  }
</script>

{#if preview}
  <Modal title="Fill your {preview.lms} gradebook" wide {onclose}>
    <div class="row">
      <label class="row">
        Column
        <select value={preview.column} onchange={({ currentTarget }) => selectColumn(Number(currentTarget.value))}>
          <option value={null} hidden>Choose…</option>
          {#each preview.columns as { index, title } (index)}<option value={index}>{title}</option>{/each}
        </select>
      </label>
      <label class="row">
        out of
        <input
          type="number"
          step="any"
          min="0"
          value={preview.maximum}
          onchange={({ currentTarget }) => (options.maximum = currentTarget.valueAsNumber || undefined)}
        />
      </label>
      <span class="grow"></span>
      {#if preview.unapprovedCount > 0}
        <label>
          <input type="checkbox" bind:checked={options.includeUnapproved} /> Include {formatCount(
            preview.unapprovedCount,
            'score',
          )} that I have not approved
        </label>
      {/if}
    </div>
    {#if preview.filledTitle}
      <label class="row">
        Its title in the copy
        <input
          value={preview.filledTitle.title}
          aria-invalid={preview.filledTitle.problem !== undefined}
          onchange={({ currentTarget }) => (options.filledTitle = currentTarget.value)}
        />
        <strong role="alert">{preview.filledTitle.problem}</strong>
      </label>
    {/if}
    {#if preferences.hideNames}
      {const noteCount = $derived(preview.exclusions.length + preview.warnings.length)}
      <label>
        <input type="checkbox" bind:checked={preferences.hideNames} />
        Hide names{noteCount > 0 ? `, and ${formatCount(noteCount, 'note')} on these grades that may give them` : ''}
      </label>
    {/if}
    {#each preferences.hideNames ? [] : [...preview.exclusions, ...preview.warnings] as warning, index (index)}<p
        class="muted"
      >
        {warning}
      </p>{/each}
    {#if preview.notInGradebook.length > 0}
      <p>
        <strong>Not in this gradebook:</strong>
        {preferences.hideNames
          ? formatCount(preview.notInGradebook.length, 'student')
          : preview.notInGradebook.join(', ')}. They may be in another section’s.
      </p>
    {/if}
    <table class="list">
      <thead><tr><th>Student</th><th>Now</th><th>After</th><th></th></tr></thead>
      <tbody>
        {#each rows as row (row)}
          <tr>
            <td>{preferences.hideNames ? 'Hidden' : row.student}</td>
            <td class="muted">{row.old || '–'}</td>
            <td>{row.new ?? (row.old || '–')}</td>
            <td>
              <span class={row.outcome === 'filled' || row.outcome === 'same' ? 'muted' : 'tag'}>
                {OUTCOME_LABELS[row.outcome]}
              </span>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#snippet actions()}
      <span class="muted grow">
        {countRows('filled')} to fill in, {countRows('replaced')} to replace, {countRows('no-grade')} without a grade.
      </span>
      <button onclick={onclose}>Cancel</button>
      <button class="primary" disabled={!preview?.isReady} onclick={saveGradebook}>Save the filled copy…</button>
    {/snippet}
  </Modal>
{/if}

<style>
  select {
    max-width: 22rem;
  }

  input[type='number'] {
    width: 5rem;
  }
</style>
