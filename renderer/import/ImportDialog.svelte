<script lang="ts">
  import type { ClassChoices } from '../../main/domain/students/import-classes.ts';
  import type { ColumnChoice } from '../../main/domain/submissions/extraction.ts';
  import type { ImportEdits, ImportPreview } from '../../main/domain/submissions/preview.ts';
  import { callApi } from '../api.ts';
  import ImportProblems from '../class/ImportProblems.svelte';
  import Modal from '../components/Modal.svelte';
  import FinalOffer from '../finals/FinalOffer.svelte';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount, formatImportSummary } from '../wording.ts';
  import ClassChoice from './ClassChoice.svelte';
  import ImportTable from './ImportTable.svelte';
  import { clearScoredRoles, getRowOrder, listUnansweredRows } from './preview-rows.ts';
  import SheetColumns from './SheetColumns.svelte';

  interface Props {
    preview: ImportPreview;
    /** The title of the assignment's final, if it has one. */
    finalTitle?: string;
    onclose: () => void;
  }
  let { preview = $bindable(), finalTitle, onclose }: Props = $props();

  let edits = $state.raw<ImportEdits>({});
  /** A roster that is imported for one class arrives with that choice made. */
  let classChoices = $state.raw<ClassChoices>(getInitialChoices());
  const needsClass = $derived(preview.groups.some(({ needsChoice }) => needsChoice));
  const hasHiddenNames = preferences.hideNames;

  const includedRows = $derived(preview.rows.filter(({ outcome }) => outcome !== 'skipped'));
  const noun = $derived(preview.questions.length > 0 ? 'worksheet' : 'essay');
  const scoredCount = $derived(includedRows.filter(({ role }) => role !== 'attachment').length);
  const ambiguousCount = $derived(includedRows.filter(({ isAmbiguous }) => isAmbiguous).length);
  const unnamedCount = $derived(includedRows.filter((row) => !row.authorLabel).length);
  const order = $derived(getRowOrder(preview.rows, edits));
  const unansweredIndices = $derived(listUnansweredRows(preview.rows, edits));

  function getInitialChoices(): ClassChoices {
    const chosen = preview.groups.filter(({ isChosen }) => isChosen);
    return { classNames: Object.fromEntries(chosen.map(({ section, className }) => [section, className])) };
  }

  async function chooseClasses(choices: ClassChoices): Promise<void> {
    preview = await callApi('chooseImportClasses', { choices, edits });
    classChoices = choices;
  }

  async function editRows(indices: number[], change: ImportEdits[string]): Promise<void> {
    // An answer about one student's marked essay does not apply to another student's.
    const reset = 'authorLabel' in change ? { makeCurrent: undefined } : {};
    const changes = indices.map((index) => [index, { ...edits[index], ...reset, ...change }] as const);
    edits = {
      ...(change.role === 'scored' ? clearScoredRoles(preview.rows, edits, indices[0]) : edits),
      ...Object.fromEntries(changes),
    };
    preview = await callApi('previewImport', edits);
  }

  async function chooseColumn(sheet: string, part: keyof ColumnChoice, column: number): Promise<void> {
    preview = await callApi('chooseColumn', { sheet, part, column });
    [edits, classChoices] = [{}, getInitialChoices()];
  }

  async function chooseQuestions(sheet: string, indexes: number[]): Promise<void> {
    preview = await callApi('chooseQuestions', { sheet, indexes });
    [edits, classChoices] = [{}, getInitialChoices()];
  }

  async function confirmImport(): Promise<void> {
    showNotice(formatImportSummary(await callApi('confirmImport', edits), noun));
    onclose();
  }

  async function cancelImport(): Promise<void> {
    await callApi('cancelImport');
    onclose();
  }
</script>

<Modal title="Check who wrote what" wide onclose={cancelImport}>
  {#if preview.groups.length > 0}<ClassChoice {preview} choices={classChoices} onchoose={chooseClasses} />{/if}
  {#each preview.sheets as sheet, index (`${index} ${sheet.key}`)}<SheetColumns
      {sheet}
      onchoose={(part, column) => chooseColumn(sheet.key, part, column)}
      onchoosequestions={(indexes) => chooseQuestions(sheet.key, indexes)}
    />{/each}
  {#if preview.questions.length > 0 && preview.sheets.every(({ questions }) => questions.length === 0)}
    <p><strong>Questions:</strong> {preview.questions.join(' · ')}</p>
  {/if}
  {#if preview.problems.length > 0}<ImportProblems
      problems={preview.problems}
      hideDetails={preferences.hideNames}
    />{/if}
  {#if preview.missingStudents.length > 0}
    <p>
      <strong>
        No {noun} from {formatCount(preview.missingStudents.length, 'student')}{preferences.hideNames ? '.' : ':'}
      </strong>
      {#if !preferences.hideNames}{preview.missingStudents.map(({ label }) => label).join(', ')}.{/if} You can add theirs
      later.
    </p>
  {/if}
  {#if preview.rubricNotice}<p>{preview.rubricNotice} You can change that under Rubric.</p>{/if}
  {#if preview.unusedMarks.length > 0}
    <p>
      <strong>Marks that will be left out:</strong>
      {preview.unusedMarks.join(', ')}. To keep them, give the rubric criteria with these names first.
    </p>
  {/if}
  {#if preferences.hideNames && preview.notices.length > 0}
    <p>Parts of the files will be left out. Untick “Hide names” to see which.</p>
  {:else}
    {#each preview.notices as notice (notice)}<p><strong>{notice.file}</strong> {notice.message}</p>{/each}
  {/if}
  <FinalOffer {preview} {finalTitle} />
  {#if unansweredIndices.length > 0}
    <div class="row">
      <p class="grow">
        <strong>{formatCount(unansweredIndices.length, 'file')} would replace work that you marked.</strong>
        Both versions are kept. Which should count?
      </p>
      <button onclick={() => editRows(unansweredIndices, { makeCurrent: false })}>Keep what I marked</button>
      <button onclick={() => editRows(unansweredIndices, { makeCurrent: true })}>
        Use the new {unansweredIndices.length === 1 ? 'file' : 'files'}
      </button>
    </div>
  {/if}
  <ImportTable {preview} {order} {edits} onedit={(index, change) => editRows([index], change)} />
  {#snippet actions()}
    <span class="muted grow">
      {#if needsClass}Choose the class first.
      {:else if ambiguousCount > 0}Say which student wrote {formatCount(ambiguousCount, noun)}: the class has several of
        that name.
      {:else if unnamedCount > 0}{formatCount(unnamedCount, `${noun} has`, `${noun}s have`)} no name. Type one, or go by the
        file’s name.
      {:else}Nothing is stored until you add them.{/if}
    </span>
    {#if hasHiddenNames}<label class="muted">
        <input type="checkbox" bind:checked={preferences.hideNames} /> Hide names
      </label>{/if}
    <button onclick={cancelImport}>Cancel</button>
    <button
      class="primary"
      disabled={needsClass ||
        ambiguousCount > 0 ||
        unansweredIndices.length > 0 ||
        includedRows.length + preview.missingStudents.length === 0}
      onclick={confirmImport}
    >
      {scoredCount > 0
        ? `Add ${formatCount(scoredCount, noun)}`
        : includedRows.length > 0
          ? `Attach ${formatCount(includedRows.length, 'file')}`
          : 'Add the students'}
    </button>
  {/snippet}
</Modal>
