<script lang="ts">
  import { untrack } from 'svelte';
  import type { AssignmentSummary } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import Modal from '../components/Modal.svelte';
  import { describeError } from '../errors.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    assignments: AssignmentSummary[];
    onstarted: () => Promise<void>;
    onclose: () => void;
  }
  const { assignments, onstarted, onclose }: Props = $props();

  const summaries = untrack(() => assignments).filter(({ sample }) => !sample);
  const hasCurrent = summaries.some(({ archived }) => !archived);
  const choices = $state(
    [...Map.groupBy(summaries, ({ classId }) => classId)]
      .map(([classId, rows]) => ({
        classId,
        oldName: rows[0].className,
        name: rows[0].className,
        assignmentCount: rows.length,
        isChosen: !hasCurrent || rows.some(({ archived }) => !archived),
      }))
      .sort(
        (a, b) => Number(b.isChosen) - Number(a.isChosen) || a.name.localeCompare(b.name, undefined, { numeric: true }),
      ),
  );
  const chosen = $derived(choices.filter(({ isChosen }) => isChosen));

  /** The years in which the chosen classes were active, such as "2026–27". */
  function proposeLabel(): string {
    const rows = summaries.filter(({ classId }) => chosen.some((choice) => choice.classId === classId));
    const years = rows.map(({ activeAt }) => new Date(activeAt).getFullYear());
    const lastYear = Math.max(...years);
    return years.includes(lastYear - 1) ? `${lastYear - 1}–${String(lastYear).slice(2)}` : String(lastYear);
  }
  let label = $state(proposeLabel());
  let isBusy = $state(false);
  let errorMessage = $state<string>();

  async function startNewYear(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    [isBusy, errorMessage] = [true, undefined];
    try {
      const count = await callApi('startNewYear', { label, classes: chosen });
      await onstarted();
      showNotice(`The new year starts with ${formatCount(count, 'assignment')}. Last year is in the archive.`, {
        undo: undoLastStep,
      });
      onclose();
    } catch (error) {
      errorMessage = describeError(error);
    } finally {
      isBusy = false;
    }
  }
</script>

<Modal title="Start a new year" medium {onclose}>
  <p>
    Each class that you tick starts again with its assignments, its rubrics and what they learned, but with no students,
    essays or due dates. Your saved comments stay. Last year’s classes go to the archive, with all their work.
  </p>
  <form id="new-year" class="stack" onsubmit={startNewYear}>
    <table class="list">
      <thead><tr><th>Last year’s class</th><th>Its name in the new year</th></tr></thead>
      <tbody>
        {#each choices as choice (choice.classId)}
          <tr>
            <td>
              <label>
                <input type="checkbox" bind:checked={choice.isChosen} />
                {choice.oldName} <span class="muted">· {formatCount(choice.assignmentCount, 'assignment')}</span>
              </label>
            </td>
            <td>
              <input
                aria-label="New name of {choice.oldName}"
                bind:value={choice.name}
                disabled={!choice.isChosen}
                required
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    <label class="field">
      <span>
        Call last year {#if chosen.length > 0}<span class="muted">
            As in “{chosen[0].oldName} ({label.trim()})”.
          </span>{/if}
      </span>
      <input bind:value={label} required />
    </label>
  </form>
  {#if errorMessage}<p class="warning" role="alert">{errorMessage}</p>{/if}
  {#snippet actions()}
    {#if isBusy}<span class="muted grow" role="status">Collecting what your marks taught…</span>{/if}
    <button disabled={isBusy} onclick={onclose}>Cancel</button>
    <button class="primary" form="new-year" disabled={isBusy || chosen.length === 0}>Start the new year</button>
  {/snippet}
</Modal>

<style>
  form {
    padding: 3px;
  }

  td > input {
    width: 100%;
  }

  .field .muted {
    margin-left: 0.4rem;
  }
</style>
