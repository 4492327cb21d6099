<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import type { ClassView } from '../../main/api/views.ts';
  import type { MissingOutcome } from '../../main/domain/students/roster.ts';
  import type { ImportPreview } from '../../main/domain/submissions/preview.ts';
  import CommonErrors from '../answers/CommonErrors.svelte';
  import { callApi } from '../api.ts';
  import type { EssayQueue } from '../essay/queue.ts';
  import RowChooser from '../essay/RowChooser.svelte';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';
  import BulkApproval from './BulkApproval.svelte';
  import ClassInsight from './ClassInsight.svelte';
  import { coverGrades } from './covering.ts';
  import EmptyClass from './EmptyClass.svelte';
  import FilterControls from './FilterControls.svelte';
  import {
    filterByClass,
    filterGrades,
    filterMissingWork,
    isHeldAsLate,
    type Filter,
    type EssaySelection,
  } from './filters.ts';
  import GradesTable from './GradesTable.svelte';
  import ImportProblems from './ImportProblems.svelte';
  import LateWorkPrompt from './LateWorkPrompt.svelte';
  import MarkQuestions from './MarkQuestions.svelte';
  import NextStep from './NextStep.svelte';
  import { searchGrades, getReviewOrder, sortGrades, type Sort } from './order.ts';
  import { listMissingRows, mergeRows, type MissingRow } from './table-rows.ts';
  import { searchVisibleTexts } from './text-search.ts';
  import { getWorkNoun } from './work-noun.ts';

  interface Props {
    view: ClassView;
    /** Undefined shows all of the assignment's classes. */
    classId: number | undefined;
    sort: Sort;
    onqueue: (queue: EssayQueue) => void;
    onpreview: (preview: ImportPreview | null) => void;
    onagreement: () => void;
    onexport: () => void;
    onquestions: () => void;
    onchanged: () => void;
    onrubricchanged: () => void;
  }
  let {
    view,
    classId,
    sort = $bindable(),
    onqueue,
    onpreview,
    onagreement,
    onexport,
    onquestions,
    onchanged,
    onrubricchanged,
  }: Props = $props();
  const noun = getWorkNoun();

  let search = $state('');
  let filter = $state<Filter>('All essays');
  let selection = $state.raw<EssaySelection>();
  const id = $derived(view.assignment.id);
  const textMatches = new Loader(async () => (search.trim() ? searchVisibleTexts(id, search, () => view.grades) : []));
  const grades = $derived(view.grades);
  const coveredIds = $derived(view.coveredIds);
  const coveredCells = $derived(view.coveredCells);
  const tableGrades = $derived(coverGrades(filterByClass(grades, classId), coveredCells));
  const visibleGrades = $derived(
    sortGrades(searchGrades(filterGrades(tableGrades, filter, selection), search, textMatches.value), sort),
  );
  const missingWork = $derived(view.missingWork);
  const missingRows = $derived(
    listMissingRows(
      filterMissingWork(filterByClass(missingWork, classId), filter, selection),
      search,
      preferences.hideNames,
    ),
  );
  const undecidedRows = $derived(missingRows.filter(({ status }) => status === 'missing'));
  const classes = $derived(view.assignment.assignedClasses);
  const rows = $derived(
    mergeRows(
      visibleGrades,
      missingRows,
      sort,
      classes.map((assigned) => assigned.id),
    ),
  );
  const heldLateGrades = $derived(tableGrades.filter((grade) => isHeldAsLate(view, grade)));
  const lapsedCount = $derived(grades.filter((grade) => grade.inactiveOverride && !grade.isFinalised).length);
  const needsPick = $derived(view.needsPick);

  $effect(() => void textMatches.load());

  $effect(() => {
    // Depends on `grades`, since more essays may arrive while a pick is running.
    if (needsPick && grades) void callApi('pickEssays', { id }).then(onchanged);
  });

  function setSelection(newSelection?: EssaySelection): void {
    [selection, filter, search] = [newSelection, 'All essays', ''];
  }

  function showOnly(newFilter: Filter): void {
    [selection, filter, search] = [undefined, newFilter, ''];
  }

  async function setOutcome(selectedRows: MissingRow[], outcome: MissingOutcome | null): Promise<void> {
    await callApi('setMissingOutcome', { id, authorIds: selectedRows.map(({ authorId }) => authorId), outcome });
    const summary = `${formatCount(selectedRows.length, 'student')} ${outcome === 'zero' ? 'given zero' : 'excused'}.`;
    if (selectedRows.length > 1) showNotice(summary, { undo: undoLastStep });
    onchanged();
  }

  async function addEssays(from: 'essay-directory' | 'essay-files'): Promise<void> {
    onpreview(await callApi('chooseEssays', { id, from }));
  }

  async function importMarks(): Promise<void> {
    const storedCount = await callApi('importMarks', { id });
    if (storedCount !== null) showNotice(`${formatCount(storedCount, 'mark')} imported.`);
  }

  async function startMarking(): Promise<void> {
    if (needsPick) await callApi('pickEssays', { id });
    const ids = await callApi('suggestEssays', { id, count: view.targetMarkedCount - view.markedCount });
    if (ids.length > 0) onqueue({ purpose: 'mark', ids, startIndex: 0 });
  }

  async function uncoverScores(): Promise<void> {
    await callApi('exposeScores', { essayIds: coveredIds });
    onchanged();
  }

  async function dismissProblems(): Promise<void> {
    await callApi('dismissProblems', { id });
    onchanged();
  }
</script>

<div class="stack essays">
  {#if view.assignment.sample}
    <p class="muted">This is a sample class. Its essays were written by a language model, not by students.</p>
  {/if}
  {#if view.grades.length > 0 || view.progress}
    <NextStep
      {view}
      {onagreement}
      {onexport}
      {onquestions}
      onmissing={() => showOnly('Missing')}
      onmark={startMarking}
      onreview={() =>
        onqueue({ purpose: 'review', ids: getReviewOrder(view.grades).map((grade) => grade.id), startIndex: 0 })}
    />
  {/if}
  {#if view.unscoredCriteria.length > 0}
    <p class="muted">
      Left to you: {view.unscoredCriteria.join(', ')}. The model cannot judge this from the text, or its scores or the
      row’s checks do not follow your marks.
    </p>
  {/if}
  {#each view.questionNotices as notice (notice)}<p class="warning">{notice}</p>{/each}
  <MarkQuestions
    {view}
    onchanged={onrubricchanged}
    onopen={(essayId) => onqueue({ purpose: 'browse', ids: [essayId], startIndex: 0 })}
  />
  {#if lapsedCount > 0}
    <p class="warning" role="status">
      Your own total no longer counts on {formatCount(lapsedCount, noun.current)}, which {lapsedCount === 1
        ? 'is'
        : 'are'} left out of exports until you settle {lapsedCount === 1 ? 'it' : 'them'}.
    </p>
  {/if}
  {#if heldLateGrades.length > 0}
    <LateWorkPrompt {id} grades={heldLateGrades} onshow={() => showOnly('Late')} {onchanged} />
  {/if}
  {#if view.problems.length > 0}
    <ImportProblems
      problems={view.problems}
      hideDetails={preferences.hideNames && view.grades.length > 0}
      ondismiss={dismissProblems}
    />
  {/if}
  {#if view.grades.length > 0}
    {#if view.isMarkedByQuestion}<CommonErrors {view} {classId} onselect={setSelection} />
    {:else}<ClassInsight {view} {classId} onselect={setSelection} />{/if}
    <div class="row toolbar">
      <FilterControls bind:search bind:filter {selection} onclear={() => setSelection()} />
      <span class="muted grow">
        {formatCount(
          visibleGrades.length,
          view.isMarkedByQuestion ? 'student' : 'essay',
        )}{#if undecidedRows.length > 0 && filter !== 'Missing'}<button
            class="subtle"
            onclick={() => showOnly('Missing')}
          >
            {undecidedRows.length} missing
          </button>{/if}
      </span>
      <label class="muted"><input type="checkbox" bind:checked={preferences.hideNames} /> Hide names</label>
      {#if !view.isMarkedByQuestion}
        <RowChooser label="Mark by criterion…" {view} essayIds={visibleGrades.map((each) => each.id)} {onqueue} />
      {/if}
      <BulkApproval {view} grades={visibleGrades} {onchanged} />
      <button class="subtle" onclick={importMarks}>Import marks…</button>
      <button class="subtle" onclick={() => addEssays('essay-files')}>Add files…</button>
      <button class="subtle" onclick={() => addEssays('essay-directory')}>Add a folder…</button>
    </div>
    {#if filter === 'Missing' && undecidedRows.length > 0}
      <p class="row muted">
        <span class="grow">
          Missing work has no grade until you decide. An essay that comes later replaces a zero.
          {#if view.problems.length > 0 || grades.some(({ authorId }) => authorId === null)}<strong>
              A file that is unread or has no name may be theirs.
            </strong>{/if}
        </span>
        <button class="small" onclick={() => setOutcome(undecidedRows, 'zero')}>
          Give {undecidedRows.length} zero
        </button>
        <button class="small" onclick={() => setOutcome(undecidedRows, 'excused')}>
          Excuse {undecidedRows.length}
        </button>
      </p>
    {:else if coveredIds.length > 0 && !needsPick}
      <p class="row muted">
        <span class="grow">
          {#if view.isMarkedByQuestion}The app’s scores are covered until you have seen them under Questions,
          {:else}The scores of {formatCount(coveredIds.length, 'essay')} picked for marking are covered,{/if} so that your
          marks count towards agreement.
        </span>
        <button class="subtle small" onclick={uncoverScores}><Eye size={15} /> Show them anyway</button>
      </p>
    {/if}
  {:else if !view.progress}
    <EmptyClass onadd={addEssays} isCompact={missingWork.length > 0} />
  {/if}
  {#if grades.length > 0 || missingWork.length > 0}
    <GradesTable
      {view}
      {rows}
      hasClassColumn={classes.length > 1 && classId === undefined}
      onoutcome={setOutcome}
      bind:sort
      onopen={(grade) =>
        onqueue({
          purpose: 'browse',
          isFromTable: true,
          ids: visibleGrades.map((each) => each.id),
          startIndex: visibleGrades.indexOf(grade),
        })}
    />
    {#if rows.length === 0}
      <p class="row muted">
        No {noun.current} matches. <button onclick={() => setSelection()}>Show all {noun.current}s</button>
      </p>
    {/if}
  {/if}
</div>

<style>
  .essays {
    gap: 0.45rem;
  }

  .toolbar {
    gap: 0.3rem 0.4rem;
    flex-wrap: wrap;
    white-space: nowrap;
  }

  .toolbar .grow {
    min-width: max-content;
  }
</style>
