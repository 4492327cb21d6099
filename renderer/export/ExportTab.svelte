<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import type { ExportColumn } from '../../main/domain/grades/grade-table.ts';
  import { callApi } from '../api.ts';
  import { filterByClass, FILTERS, isHeldAsLate } from '../class/filters.ts';
  import { getWorkNoun } from '../class/work-noun.ts';
  import FeedbackExport from '../feedback/FeedbackExport.svelte';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';
  import GradebookDialog from './GradebookDialog.svelte';
  import PolicyEditor from './PolicyEditor.svelte';

  interface Props {
    view: ClassView;
    /** Undefined exports all of the assignment's classes. */
    classId: number | undefined;
    onchanged: () => Promise<void>;
  }
  let { view, classId = $bindable(), onchanged }: Props = $props();
  const noun = getWorkNoun();

  const COLUMN_NAMES: Record<ExportColumn, string> = {
    class: 'Class',
    criteria: 'Each criterion',
    total: 'Total',
    percent: 'Percentage',
    letter: 'Letter',
    by: 'Who gave each score',
    status: 'Missing and late',
    flags: 'Flags',
    comment: 'Your comment',
  };

  function getDefaultColumns(): ExportColumn[] {
    const defaults: ExportColumn[] = ['criteria', 'total', 'percent', 'letter', 'by', 'flags'];
    if (view.assignment.classes.length > 1) defaults.push('class');
    if (view.missingWork.length > 0 || view.grades.some(FILTERS.Late)) defaults.push('status');
    return defaults;
  }

  let columns = $state(getDefaultColumns());
  let includeUnapproved = $state(false);
  let policyEditor: PolicyEditor;
  let isGradebookOpen = $state(false);
  const id = $derived(view.assignment.id);
  const classes = $derived(view.assignment.assignedClasses);
  const grades = $derived(filterByClass(view.grades, classId));
  const missingWork = $derived(filterByClass(view.missingWork, classId));
  const isEmpty = $derived(grades.length === 0 && missingWork.every(({ status }) => status === 'awaited'));
  const missingCount = $derived(missingWork.filter(({ status }) => status === 'missing').length);
  const heldLateCount = $derived(grades.filter((grade) => isHeldAsLate(view, grade)).length);
  const classlessCount = $derived(
    classId === undefined ? 0 : view.grades.filter((grade) => grade.classId === null).length,
  );
  const unfinalisedCount = $derived(grades.filter(({ isFinalised }) => !isFinalised).length);

  function showSavedNotice(file: string | null): void {
    if (file) showNotice(`Saved ${file}.`);
    // An export that shows the model's scores uncovers them in the class table.
    void onchanged();
  }

  const checkPolicySaved = (): Promise<boolean> => policyEditor.checkSaved();

  async function saveGrades(format: 'csv' | 'xlsx'): Promise<void> {
    // An unapproved score is always labelled as the model's.
    const labelledColumns: ExportColumn[] = includeUnapproved ? [...new Set([...columns, 'by' as const])] : columns;
    if (await checkPolicySaved())
      showSavedNotice(
        await callApi('exportGrades', { id, classId, format, columns: labelledColumns, includeUnapproved }),
      );
  }

  async function chooseGradebook(): Promise<void> {
    isGradebookOpen = (await checkPolicySaved()) && (await callApi('chooseGradebook'));
  }

  function closeGradebook(): Promise<void> {
    isGradebookOpen = false;
    return onchanged();
  }
</script>

<div class="columns">
  {#if classes.length > 1 || missingCount + heldLateCount > 0}
    <div class="row scope">
      {#if classes.length > 1}
        <label class="row">
          Export
          <select bind:value={classId}>
            <option value={undefined}>All {classes.length} classes</option>
            {#each classes as assigned (assigned.id)}<option value={assigned.id}>{assigned.name}</option>{/each}
          </select>
        </label>
      {/if}
      <p class="warning">
        {#if missingCount > 0}{formatCount(missingCount, 'missing student has', 'missing students have')} no grade.{/if}
        {#if heldLateCount > 0}{formatCount(heldLateCount, `late ${noun.current} has`, `late ${noun.current}s have`)} no grade
          until you enter the days.{/if}
        {#if classlessCount > 0}Left out: {formatCount(classlessCount, noun.current)} without a class.{/if}
      </p>
    </div>
  {/if}
  <div class="stack">
    <section class="card stack" aria-label="Spreadsheet">
      <div>
        <h2>Save a spreadsheet</h2>
        <p class="muted">
          One row a student.{unfinalisedCount > 0
            ? ` You have not marked or approved ${formatCount(unfinalisedCount, noun.current)}${includeUnapproved ? '' : ', whose scores are left blank'}.`
            : ''}
        </p>
      </div>
      <div class="choices">
        {#each Object.entries(COLUMN_NAMES) as [column, name] (column)}
          <label><input type="checkbox" value={column} bind:group={columns} /> {name}</label>
        {/each}
      </div>
      {#if unfinalisedCount > 0}
        <label>
          <input type="checkbox" bind:checked={includeUnapproved} /> Include the model’s unapproved scores
          {#if includeUnapproved}<span class="muted">
              (labelled as the model’s; later marks on these do not count towards agreement)
            </span>{/if}
        </label>
      {/if}
      <div class="row">
        <button class="primary" disabled={isEmpty} onclick={() => saveGrades('csv')}>Save as CSV…</button>
        <button disabled={isEmpty} onclick={() => saveGrades('xlsx')}>Save for Excel…</button>
      </div>
    </section>
    <section class="card stack" aria-label="Gradebook">
      <div>
        <h2>Fill my gradebook</h2>
        <p class="muted">
          Export your gradebook from Canvas, Moodle, Blackboard or Schoology, one section at a time. You get it back
          with these grades in it, ready to upload.
        </p>
        <p class="muted">
          Moodle has no grading worksheet while its own rubric or marking guide is on. Then choose Grades, Export, Plain
          text file, and fill that.
        </p>
      </div>
      <div>
        <button disabled={isEmpty} onclick={chooseGradebook}> Choose the gradebook… </button>
      </div>
    </section>
    <section class="card row" aria-label="Trained rubric">
      <div class="grow">
        <h2>Share the rubric</h2>
        <p class="muted">
          {#if view.isMarkedByQuestion}With its questions and key points. Your marks on short answers stay here.
          {:else}With what your marks taught the model, and no essay, phrase or name.{/if}
        </p>
      </div>
      <button onclick={async () => showSavedNotice(await callApi('exportRubric', { id }))}>Save the rubric…</button>
    </section>
  </div>
  <div class="stack">
    <FeedbackExport
      {id}
      {classId}
      essays={view.grades}
      {isEmpty}
      {unfinalisedCount}
      canExport={checkPolicySaved}
      onsaved={showSavedNotice}
    />
    <PolicyEditor bind:this={policyEditor} {view} {onchanged} />
  </div>
</div>
{#if isGradebookOpen}<GradebookDialog {id} {classId} onclose={closeGradebook} />{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: start;
    gap: 1.1rem;
  }

  .scope {
    grid-column: 1 / -1;
    gap: 1.2rem;
  }

  .choices {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.3rem;
  }
</style>
