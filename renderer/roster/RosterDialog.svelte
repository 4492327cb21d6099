<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Assignment } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import Modal from '../components/Modal.svelte';
  import { describeError } from '../errors.ts';
  import { addHistoryListener, undoLastStep } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import { formatCount } from '../wording.ts';
  import RosterRow from './RosterRow.svelte';

  interface Props {
    /** Null shows the students of `assignment` who have no class. */
    classId: number | null;
    assignment?: Assignment;
    /** Imports a file into the class that is shown. */
    onimport?: (className: string) => void;
    onclose: () => void;
  }
  const { classId: initialClassId, assignment, onimport, onclose }: Props = $props();

  let classId = $state(untrack(() => initialClassId));
  let newNames = $state('');
  let errorMessage = $state<string>();
  /** Describes the last change, which the dialog offers to undo. */
  let changeText = $state<string>();
  /** Incremented to reset the fields to the stored values. */
  let revision = $state(0);
  const scope = $derived({ classId, assignmentId: assignment?.id });
  const loader = new Loader(() => callApi('getRoster', scope));
  const roster = $derived(loader.value);
  const className = $derived(roster?.classes.find(({ id }) => id === classId)?.name);

  $effect(() => void loader.load());
  onMount(() => addHistoryListener({ reload: loader.load }));

  async function applyChange(request: Promise<unknown>, description: string): Promise<void> {
    try {
      await request;
      [errorMessage, changeText] = [undefined, description];
    } catch (error) {
      errorMessage = describeError(error);
      revision++;
    }
    await loader.load();
  }

  async function addStudents(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await applyChange(callApi('addStudents', { ...scope, classId: classId!, text: newNames }), 'Added.');
    if (!errorMessage) newNames = '';
  }

  function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form!.requestSubmit();
  }

  function moveAll(toClassId: number): Promise<void> {
    const studentIds = roster!.students.map(({ id }) => id);
    return applyChange(callApi('moveStudents', { ...scope, studentIds, toClassId }), 'Moved.');
  }

  function dropLeaver(studentId: number): Promise<void> {
    return applyChange(callApi('dropLeaver', { classId, assignmentId: assignment!.id, studentId }), 'Removed.');
  }

  async function undoChange(): Promise<void> {
    changeText = undefined;
    await undoLastStep();
    revision++;
  }
</script>

<Modal title="Roster" wide {onclose}>
  {#if roster}
    <div class="row">
      {#if assignment && assignment.classes.length > 1}
        <select aria-label="Roster of" bind:value={classId}>
          {#each assignment.assignedClasses as { id, name } (id)}<option value={id}>{name}</option>{/each}
          {#if initialClassId === null}<option value={null}>Without a class</option>{/if}
        </select>
      {:else}<h3>{className}</h3>{/if}
      <span class="muted grow">{formatCount(roster.students.length, 'student')}</span>
      {#if classId === null && roster.students.length > 1}
        <select aria-label="Move all to" onchange={({ currentTarget }) => moveAll(Number(currentTarget.value))}>
          <option hidden>Move all to…</option>
          {#each roster.classes as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      {/if}
      {#if onimport && className}<button onclick={() => onimport(className)}>Import a roster…</button>{/if}
    </div>
    {#if classId !== null}
      <form class="row" onsubmit={addStudents}>
        <textarea
          class="grow"
          aria-label="New students"
          placeholder="Type a name, or “Name (id)”, or paste a list"
          bind:value={newNames}
          onkeydown={submitOnEnter}></textarea>
        <button disabled={!newNames.trim()}>Add</button>
      </form>
    {/if}
    {#if roster.students.length > 0}
      <table class="list" aria-label="Students">
        <thead>
          <tr>
            <th>Name</th><th>Ids</th><th>Class</th>
            {#if assignment}<th>This assignment</th>{/if}
            <td></td>
          </tr>
        </thead>
        <tbody>
          {#key revision}
            {#each roster.students as student (student.id)}
              <RosterRow {student} {scope} classes={roster.classes} onchange={applyChange} />
            {/each}
          {/key}
        </tbody>
      </table>
    {/if}
    {#each roster.leavers as { authorId, student, studentId } (authorId)}
      <p class="row muted">
        <span class="grow">{student ?? studentId} has left this class, and still has a row in this assignment.</span>
        <button class="subtle small" onclick={() => dropLeaver(authorId)}>Remove the row</button>
      </p>
    {/each}
  {/if}
  <LoadingStatus {loader} />
  {#snippet actions()}
    <div class="row grow">
      {#if errorMessage}<p class="warning" role="alert">{errorMessage}</p>
      {:else if changeText}
        <p role="status">{changeText}</p>
        <button class="subtle" onclick={undoChange}>Undo</button>
      {:else}<p class="muted">A student who moves or leaves keeps their work and grades.</p>{/if}
    </div>
    <button class="primary" onclick={onclose}>Done</button>
  {/snippet}
</Modal>

<style>
  /* Room for the focus ring inside the dialog's scroller. */
  form {
    padding-left: 3px;
  }

  textarea {
    max-height: 8lh;
  }
</style>
