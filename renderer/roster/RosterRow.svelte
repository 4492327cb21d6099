<script lang="ts">
  import type { MethodInput } from '../../main/api/api.ts';
  import type { RosterScope, RosterStudent, SchoolClass } from '../../main/domain/students/roster.ts';
  import type { StudentId } from '../../main/domain/students/student.ts';
  import { callApi } from '../api.ts';

  interface Props {
    student: RosterStudent;
    scope: RosterScope;
    classes: SchoolClass[];
    onchange: (request: Promise<unknown>, description: string) => void;
  }
  const { student, scope, classes, onchange }: Props = $props();

  const SCOPE_NAMES: Record<StudentId['scope'], string> = {
    school: 'School id',
    email: 'Email address',
    canvas: 'Canvas id',
    moodle: 'Moodle id',
    blackboard: 'Blackboard username',
    schoology: 'Schoology id',
  };

  const label = $derived(student.name ?? student.ids.at(-1)?.value ?? 'Unnamed student');
  /** Undefined is the empty field for a new id. */
  const idFields = $derived(
    student.ids.some((id) => id.scope === 'school') ? student.ids : [...student.ids, undefined],
  );

  function editStudent(edit: Pick<MethodInput<'editStudent'>, 'name' | 'externalId' | 'isExpected'>): void {
    onchange(callApi('editStudent', { ...scope, studentId: student.id, ...edit }), 'Saved.');
  }

  function moveStudent(toClassId: number): void {
    const description = `${label} moved to ${classes.find(({ id }) => id === toClassId)!.name}.`;
    onchange(callApi('moveStudents', { ...scope, studentIds: [student.id], toClassId }), description);
  }

  function withdrawStudent(classId: number): void {
    onchange(callApi('withdrawStudent', { classId, studentId: student.id }), `${label} has left the class.`);
  }
</script>

<tr>
  <td>
    <input
      aria-label="Name of {label}"
      value={student.name}
      onchange={({ currentTarget }) => editStudent({ name: currentTarget.value })}
    />
  </td>
  <td>
    <div class="row">
      {#key idFields.length}
        {#each idFields as previous, index (index)}
          {const name = $derived(SCOPE_NAMES[previous?.scope ?? 'school'])}
          <input
            class="id"
            aria-label="{name} of {label}"
            title={name}
            placeholder="Add an id"
            value={previous?.value}
            onchange={({ currentTarget }) => editStudent({ externalId: { previous, value: currentTarget.value } })}
          />
        {/each}
      {/key}
    </div>
  </td>
  <td>
    <select
      aria-label="Class of {label}"
      value={scope.classId}
      onchange={({ currentTarget }) => moveStudent(Number(currentTarget.value))}
    >
      {#if scope.classId === null}<option value={null} hidden>Choose…</option>{/if}
      {#each classes as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </td>
  {#if scope.assignmentId !== undefined}
    <td class="muted">
      {#if student.hasEssay}Handed in
      {:else}
        <label>
          <input
            type="checkbox"
            aria-label="Expected of {label}"
            checked={student.isExpected}
            onchange={({ currentTarget }) => editStudent({ isExpected: currentTarget.checked })}
          /> Expected
        </label>
      {/if}
    </td>
  {/if}
  <td>
    {#if scope.classId !== null}
      <button class="subtle small" aria-label="Remove {label}" onclick={() => withdrawStudent(scope.classId!)}>
        Remove
      </button>
    {/if}
  </td>
</tr>

<style>
  tr > td {
    padding-block: 0.1rem;
    white-space: nowrap;
  }

  td input:not([type='checkbox']),
  select {
    padding: 0.15rem 0.3rem;
    border-color: transparent;
  }

  tr:is(:hover, :focus-within) :is(input, select) {
    border-color: var(--border-strong);
  }

  tr:not(:hover, :focus-within) ::placeholder {
    color: transparent;
  }

  select {
    max-width: 15rem;
  }

  .id {
    min-width: 6rem;
    max-width: 15rem;
    field-sizing: content;
  }
</style>
