<script lang="ts">
  import type { MethodOutput } from '../../main/api/api.ts';
  import type { StudentSearchResult } from '../../main/api/workspace-methods.ts';
  import { callApi } from '../api.ts';
  import { notices } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';
  import ConfirmDialog from './ConfirmDialog.svelte';

  interface Props {
    hasDamagedFiles: boolean;
    onerased: () => Promise<void>;
  }
  const { hasDamagedFiles, onerased }: Props = $props();

  let query = $state('');
  let isSearching = $state(false);
  let matches = $state.raw<StudentSearchResult[]>();
  let selectedStudent = $state.raw<StudentSearchResult>();
  let result = $state.raw<MethodOutput<'eraseStudent'>>();

  const formatStudent = ({ name, ids }: StudentSearchResult): string => name ?? ids.join(', ');

  async function findStudents(): Promise<void> {
    isSearching = true;
    matches = await callApi('findStudents', { query }).finally(() => (isSearching = false));
  }

  function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    result = undefined;
    return findStudents();
  }

  async function eraseStudent({ token }: StudentSearchResult): Promise<void> {
    result = await callApi('eraseStudent', { token });
    // The current notice may contain the student's name, or an undo that restores their essay.
    notices.current = null;
    // Search again: a student has two records if two classes were imported without ids.
    await Promise.all([findStudents(), onerased()]);
  }
</script>

<form class="row" onsubmit={handleSubmit}>
  <input
    class="grow"
    aria-label="Student’s name or id"
    placeholder="Name or id"
    autocomplete="off"
    required
    bind:value={query}
  />
  <button disabled={isSearching}>{isSearching ? 'Searching…' : 'Find'}</button>
</form>
{#if result}
  <div class="result" role="status">
    <p>
      Erased the student and {formatCount(result.essayCount, 'essay')} from your classes, and all that the backups held of
      them.
    </p>
    {#if result.deletedBackupCount > 0}
      <p>Deleted {formatCount(result.deletedBackupCount, 'backup')} that could not be read.</p>
    {/if}
    {#if result.deletedModelCount > 0}
      <p>
        Deleted {formatCount(result.deletedModelCount, 'trained model')} that had learned from them. You can train again.
      </p>
    {/if}
    {#if result.resetRubricTitles.length > 0}
      <p>
        These rubrics lost what the student’s class had taught them: {result.resetRubricTitles.join('; ')}. To teach one
        again, choose “Use another rubric” under Rubric.
      </p>
    {/if}
    {#if result.remainingMentions.length > 0}
      <p>Other students’ essays are never altered, and these give the name: {result.remainingMentions.join('; ')}.</p>
    {/if}
  </div>
{/if}
{#if matches?.length}
  <table class="list" aria-label="Students found">
    <tbody>
      {#each matches as student (student.token)}
        <tr>
          <td>{student.name} <span class="muted">{student.ids.join(', ')}</span></td>
          <td class="muted">{student.classes.join(', ')}</td>
          <td class="muted">
            {formatCount(student.essayCount, 'essay')}{student.onlyInBackups ? ', only in backups' : ''}
          </td>
          <td class="end">
            <button
              class="small"
              aria-label="Erase {formatStudent(student)}"
              onclick={() => (selectedStudent = student)}
            >
              Erase…
            </button>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else if matches && !result}
  <p class="muted" role="status">Nobody has that name or id, in your classes or in the backups.</p>
{/if}
{#if selectedStudent}
  <ConfirmDialog
    title="Erase {formatStudent(selectedStudent)}?"
    actionLabel="Erase for good"
    busyLabel="Erasing…"
    onconfirm={() => eraseStudent(selectedStudent!)}
    onclose={() => (selectedStudent = undefined)}
  >
    <p>
      Their name and {formatCount(selectedStudent.essayCount, 'essay')}, with marks and comments, go from your classes
      and from every backup. <strong>This cannot be undone.</strong>
    </p>
    <p>
      The model learns again without them, so scores that you have not approved may move. A model that you trained on
      their work is deleted. Other students’ marks and approved scores stay.
    </p>
    {#if hasDamagedFiles}<p>The damaged file that was kept is deleted too, since it cannot be edited.</p>{/if}
    <p class="muted">Files that you imported, exported or saved elsewhere are yours to delete.</p>
  </ConfirmDialog>
{/if}

<style>
  form {
    max-width: 26rem;
  }

  .result {
    display: grid;
    gap: 0.4rem;
    padding: 0.6rem 0.9rem;
    border-radius: 7px;
    background: var(--accent-background);
  }

  td {
    overflow-wrap: anywhere;
  }

  table.list td.end {
    text-align: right;
  }
</style>
