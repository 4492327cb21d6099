<script lang="ts">
  import { callApi } from '../api.ts';
  import type { CorrectionProps } from './correction.ts';
  import CorrectionDialog from './CorrectionDialog.svelte';

  const { essayId, record, ...handlers }: CorrectionProps = $props();

  let selection = $state<number | 'new' | ''>('');
  let name = $state('');
  let includeAllVersions = $state(false);
  const classmates = $derived(record.otherStudents.filter(({ isClassmate }) => isClassmate));
  const selectedStudent = $derived(classmates.find(({ id }) => id === selection));
  const groups = $derived([
    { label: 'No essay yet', students: classmates.filter(({ hasEssay }) => !hasEssay) },
    { label: 'Already have an essay', students: classmates.filter(({ hasEssay }) => hasEssay) },
  ]);

  async function reassignEssay(): Promise<string> {
    const movesAll = includeAllVersions || record.author === null;
    await callApi('reassignEssay', { essayId, studentId: selectedStudent?.id, name, includeAllVersions: movesAll });
    return `The essay is now filed under ${selectedStudent?.label ?? name.trim()}.`;
  }
</script>

<CorrectionDialog
  title="Whose essay is this?"
  actionLabel="Move the essay"
  isComplete={selectedStudent !== undefined || (selection === 'new' && name.trim() !== '')}
  onsubmit={reassignEssay}
  {...handlers}
>
  <label class="field">
    Student
    <select bind:value={selection}>
      <option value="" disabled>Choose…</option>
      <option value="new">Someone who is not in the class yet</option>
      {#each groups.filter(({ students }) => students.length > 0) as { label, students } (label)}
        <optgroup {label}>
          {#each students as student (student.id)}<option value={student.id}>{student.label}</option>{/each}
        </optgroup>
      {/each}
    </select>
  </label>
  {#if selection === 'new'}
    <label class="field">Name <input placeholder="A name, with any id in brackets" bind:value={name} /></label>
  {/if}
  {#if record.author && record.versionCount > 1}
    <label>
      <input type="checkbox" bind:checked={includeAllVersions} /> Move all {record.versionCount} versions, not only this one
    </label>
  {/if}
  <p class="muted">
    Its marks and comments go with it.
    {#if record.author}{record.author.label} stays in the class, with all their other work.{/if}
    {#if selectedStudent?.hasEssay}{selectedStudent.label} will have two essays here until you move or remove one.{/if}
  </p>
</CorrectionDialog>
