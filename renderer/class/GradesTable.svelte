<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import type { MissingOutcome } from '../../main/domain/students/roster.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { getShortClassNames } from '../roster/class-wording.ts';
  import type { TableGrade } from './covering.ts';
  import GradeRow from './GradeRow.svelte';
  import MissingWorkCells from './MissingWorkCells.svelte';
  import { getNamesakeLabels } from './namesakes.ts';
  import type { Sort } from './order.ts';
  import SortableHeader from './SortableHeader.svelte';
  import { isMissingRow, type MissingRow, type TableRow } from './table-rows.ts';
  import { getVisibleRowRange } from './visible-rows.ts';

  interface Props {
    view: ClassView;
    rows: TableRow[];
    hasClassColumn: boolean;
    sort: Sort;
    onopen: (grade: TableGrade) => void;
    onoutcome: (rows: MissingRow[], outcome: MissingOutcome | null) => void;
  }
  let { view, rows, hasClassColumn, sort = $bindable(), onopen, onoutcome }: Props = $props();

  const { maxTotal, reversalHints, blankIds, zeroGrade, isMarkedByQuestion: isByQuestion } = $derived(view);
  const { rubric, assignedClasses } = $derived(view.assignment);
  const classNames = $derived(getShortClassNames(assignedClasses));
  const namesakeLabels = $derived(
    getNamesakeLabels(preferences.hideNames ? [] : [...view.grades, ...view.missingWork]),
  );
  const getLabel = (row: TableRow): string => namesakeLabels.get(row.authorId) ?? row.label;

  const ROW_HEIGHT_PX = 30;

  let tableBody = $state<HTMLElement>();
  let bodyTop = $state(0);
  let windowHeight = $state(innerHeight);
  const { startIndex, endIndex } = $derived(getVisibleRowRange(rows.length, ROW_HEIGHT_PX, bodyTop, windowHeight));

  function updateBodyTop(): void {
    bodyTop = tableBody?.getBoundingClientRect().top ?? 0;
  }
</script>

<svelte:window onscrollcapture={updateBodyTop} bind:innerHeight={windowHeight} />

{#snippet spacerRow(rowCount: number)}
  {#if rowCount > 0}<tr aria-hidden="true" style:height="{rowCount * ROW_HEIGHT_PX}px"></tr>{/if}
{/snippet}

{#snippet missingCells(row: MissingRow)}
  <MissingWorkCells
    row={{ ...row, label: getLabel(row) }}
    {zeroGrade}
    criterionCount={rubric.criteria.length}
    onoutcome={(outcome) => onoutcome([row], outcome)}
  />
{/snippet}

<table aria-label="Grades" aria-rowcount={rows.length + 1}>
  <thead>
    <tr aria-rowindex={1}>
      <SortableHeader sortKey="student" name="Student" bind:sort />
      {#if hasClassColumn}<SortableHeader sortKey="class" name="Class" bind:sort />{/if}
      {#each rubric.criteria as { name, levels }, index (name)}
        <SortableHeader sortKey={index} {name} max={levels.at(-1)!.points} hint={reversalHints[index]} bind:sort />
      {/each}
      <SortableHeader sortKey="total" name="Total" max={maxTotal} bind:sort />
      <SortableHeader sortKey="percent" name="Grade" bind:sort />
      <SortableHeader sortKey="status" name="Status" bind:sort />
      <SortableHeader sortKey="certainty" name="Certainty" bind:sort />
    </tr>
  </thead>
  <tbody bind:this={tableBody}>
    {@render spacerRow(startIndex)}
    {#each rows.slice(startIndex, endIndex) as row, index (isMissingRow(row) ? -row.authorId : row.id)}
      <GradeRow
        {row}
        label={getLabel(row)}
        className={hasClassColumn ? (classNames.get(row.classId) ?? '–') : undefined}
        {missingCells}
        rowIndex={startIndex + index + 2}
        height={ROW_HEIGHT_PX}
        {blankIds}
        {isByQuestion}
        {onopen}
      />
    {/each}
    {@render spacerRow(rows.length - endIndex)}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border: 1px solid var(--border);
    border-radius: 10px;
    border-spacing: 0;
    background: var(--surface);
    font-variant-numeric: tabular-nums;
    overflow-anchor: none;
    isolation: isolate;
  }
</style>
