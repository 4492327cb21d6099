<script lang="ts">
  import { callApi } from '../api.ts';
  import type { CorrectionProps } from './correction.ts';
  import CorrectionDialog from './CorrectionDialog.svelte';

  const { essayId, record, ...handlers }: CorrectionProps = $props();

  let otherId = $state<number | ''>('');
  let keptName = $state<'author' | 'other'>('author');
  const other = $derived(record.otherStudents.find(({ id }) => id === otherId));
  const groups = $derived([
    { label: 'This class', students: record.otherStudents.filter(({ isClassmate }) => isClassmate) },
    { label: 'Other classes', students: record.otherStudents.filter(({ isClassmate }) => !isClassmate) },
  ]);

  async function mergeStudents(): Promise<string> {
    await callApi('mergeStudents', { essayId, otherStudentId: other!.id, keptName });
    return `${record.author?.label} and ${other!.label} are now one student.`;
  }
</script>

<CorrectionDialog
  title="These two are one student"
  actionLabel="Merge them"
  isComplete={other !== undefined}
  onsubmit={mergeStudents}
  {...handlers}
>
  <label class="field">
    {record.author?.label} is the same person as
    <select bind:value={otherId}>
      <option value="" disabled>Choose…</option>
      {#each groups.filter(({ students }) => students.length > 0) as { label, students } (label)}
        <optgroup {label}>
          {#each students as student (student.id)}<option value={student.id}>{student.label}</option>{/each}
        </optgroup>
      {/each}
    </select>
  </label>
  {#if other}
    <fieldset>
      <legend>Keep the name of</legend>
      <label><input type="radio" value="author" bind:group={keptName} /> {record.author?.label}</label>
      <label><input type="radio" value="other" bind:group={keptName} /> {other.label}</label>
    </fieldset>
  {/if}
  <p class="muted">
    One student gets the essays, marks, ids and classes of both. Of two sections, they stay in the one they joined last.
    Later files under either name go to them.
    {#if other?.hasEssay}They will have two essays in this assignment until you remove one.{/if}
  </p>
</CorrectionDialog>
