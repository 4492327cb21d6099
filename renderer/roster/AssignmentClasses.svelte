<script lang="ts">
  import type { Assignment } from '../../main/domain/assignments/assignment.ts';
  import type { LocalTime } from '../../main/domain/grades/lateness.ts';
  import type { AssignedClass } from '../../main/domain/students/roster.ts';
  import { callApi } from '../api.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import DueDateField from './DueDateField.svelte';

  interface Props {
    assignment: Assignment;
    onchanged: () => Promise<void>;
  }
  const { assignment, onchanged }: Props = $props();

  const { id, assignedClasses } = $derived(assignment);
  let newName = $state('');

  async function saveDueDate(dueAt: LocalTime | null, classId?: number): Promise<void> {
    await callApi('setDueDate', { id, classId, dueAt });
    await onchanged();
  }

  async function addClass(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await callApi('addAssignmentClass', { id, name: newName });
    newName = '';
    await onchanged();
  }

  async function removeClass({ id: classId, name }: AssignedClass): Promise<void> {
    await callApi('removeAssignmentClass', { id, classId });
    await onchanged();
    showNotice(`${name} is off this assignment. Any essays of theirs are in the trash.`, { undo: undoLastStep });
  }
</script>

<div class="field">
  <div>Due <span class="muted">Lateness follows from this where the files say when they were handed in.</span></div>
  <DueDateField label="Due date" value={assignment.dueAt} onsave={saveDueDate} />
</div>
<div class="field">
  <div>
    {assignedClasses.length > 1 ? 'Classes' : 'Other classes'}
    <span class="muted">They are marked as one, and exported together or one by one.</span>
  </div>
  {#if assignedClasses.length > 1}
    <table class="list">
      <tbody>
        {#each assignedClasses as assigned (assigned.id)}
          <tr>
            <td>{assigned.name}</td>
            <td>
              <div class="row">
                <span class="muted">Due, if different</span>
                <DueDateField
                  label="Due date for {assigned.name}"
                  value={assigned.dueAt}
                  onsave={(dueAt) => saveDueDate(dueAt, assigned.id)}
                />
              </div>
            </td>
            <td>
              <button class="subtle" aria-label="Take off {assigned.name}" onclick={() => removeClass(assigned)}>
                Take off
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <form class="row" onsubmit={addClass}>
    <input aria-label="Name to add" list="classes" placeholder="English 10, period 4" bind:value={newName} />
    <button disabled={!newName.trim()}>Add this class</button>
  </form>
</div>

<style>
  span.muted {
    margin-left: 0.4rem;
  }

  table {
    font-weight: 400;
  }

  table.list td:last-child {
    text-align: right;
  }

  input {
    width: 24.5rem;
  }
</style>
