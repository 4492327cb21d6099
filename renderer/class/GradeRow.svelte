<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Snippet } from 'svelte';
  import { formatFinalGrade, LATE_QUESTION_LABELS } from '../grade-wording.ts';
  import { formatCount, getCertaintyLabel, FLAG_LABELS, getStatusLabel } from '../wording.ts';
  import type { TableGrade } from './covering.ts';
  import { isMissingRow, type MissingRow, type TableRow } from './table-rows.ts';

  interface Props {
    row: TableRow;
    label: string;
    /** Undefined if the table has no column of classes. */
    className: string | undefined;
    /** The 1-based `aria-rowindex`, counting the header row. */
    rowIndex: number;
    /** In pixels. */
    height: number;
    /** By criterion. */
    blankIds: number[][];
    isByQuestion: boolean;
    onopen: (grade: TableGrade) => void;
    /** Renders the cells of a row without an essay. */
    missingCells: Snippet<[MissingRow]>;
  }

  const { row, label, className, rowIndex, height, blankIds, isByQuestion, onopen, missingCells }: Props = $props();

  const isCovered = $derived(!isMissingRow(row) && row.coveredIndexes.length > 0);

  /** The second click of a double click can land here once the screen that covered the table has closed. */
  function handleClick({ detail }: MouseEvent): void {
    if (detail <= 1 && !isMissingRow(row)) onopen(row);
  }
</script>

{#snippet placeholder(isHidden = isCovered)}
  {#if isHidden}<span class="cover" role="img" aria-label="Covered"></span>{:else}–{/if}
{/snippet}

<tr aria-rowindex={rowIndex} style:height="{height}px" class={{ essay: !isMissingRow(row) }} onclick={handleClick}>
  <th scope="row">
    {#if isMissingRow(row)}<span class="student muted">{label}</span>
    {:else}<button class="student">{label}</button>{/if}
  </th>
  {#if className !== undefined}<td class="muted"><div class="class-name" title={className}>{className}</div></td>{/if}
  {#if isMissingRow(row)}{@render missingCells(row)}{:else}{@render gradeCells(row)}{/if}
</tr>

{#snippet gradeCells(grade: TableGrade)}
  {#each grade.cells as cell, index (index)}
    <td class="number">
      <span
        class={[
          'score',
          { 'teacher-mark': cell?.by === 'teacher', approved: cell?.isApproved, 'first-estimate': cell?.firstEstimate },
        ]}
        title={cell?.isApproved ? 'Approved' : undefined}
      >
        {#if cell}{cell.score}{:else}{@render placeholder(grade.coveredIndexes.includes(index))}{/if}
        {#if blankIds[index].includes(grade.id)}<small>blank</small>{/if}
      </span>
    </td>
  {/each}
  <td class="number total">
    {#if grade.total === null}{@render placeholder()}{:else}{grade.total}{/if}
  </td>
  <td class={['grade', { muted: !grade.isConfirmed }]}>
    {#if grade.percent === null && !grade.excused && !grade.isConfirmed}{@render placeholder()}{:else}{formatFinalGrade(
        grade,
      ) || '–'}{/if}
  </td>
  <td>
    <div class={['row status', { finalised: grade.isFinalised }]}>
      {#if grade.isFinalised}<Check size={14} />{/if}
      {isCovered && !isByQuestion && grade.status === 'scored' && !grade.isFinalised
        ? 'Picked for marking'
        : getStatusLabel(grade)}
      {#if grade.daysLate > 0 && !grade.excused}<span class="muted">
          · {formatCount(grade.daysLate, 'day')} late
        </span>{/if}
      {#if grade.lateQuestion && !grade.excused}<span class="tag">{LATE_QUESTION_LABELS[grade.lateQuestion]}</span>{/if}
      {#if grade.replacedOutcome}
        <span class={grade.isFinalised ? 'muted' : 'tag'}>
          {grade.isFinalised ? '· ' : ''}{grade.replacedOutcome === 'zero' ? 'Replaces a zero' : 'Was excused'}
        </span>
      {/if}
      {#if grade.inactiveOverride && !grade.isFinalised}<span class="tag">Your total lapsed</span>{/if}
      {#each grade.flags as { kind } (kind)}<span class="tag">{FLAG_LABELS[kind].name}</span>{/each}
    </div>
  </td>
  <td class="muted">{isCovered || (isByQuestion && grade.total === null) ? '' : getCertaintyLabel(grade)}</td>
{/snippet}

<style>
  /* The global selectors also cover the cells of `missingCells`. */
  tr > :global(*) {
    padding: 0 0.8rem;
    text-align: left;
  }

  .essay {
    cursor: pointer;
  }

  /* The name and the total stay in view when many columns scroll sideways. */
  th,
  tr > :global(.total) {
    position: sticky;
    background: var(--surface);
  }

  th {
    left: 0;
  }

  tr:last-child th {
    border-bottom-left-radius: 10px;
  }

  tr:hover,
  tr:hover th,
  tr:hover > :global(.total) {
    background: var(--surface-muted);
  }

  :global(tr) + tr > :global(*) {
    border-top: 1px solid var(--border);
  }

  .student,
  .student:hover:enabled {
    display: block;
    /* A fixed width prevents layout shift as rows are mounted and unmounted. */
    width: 12rem;
    text-align: left;
    padding: 0.1rem 0;
    font-weight: 500;
    white-space: nowrap;
    overflow: hidden;
    border: 0;
    background: none;
    text-overflow: ellipsis;
  }

  .class-name {
    max-width: 9rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  tr > :global(.number) {
    padding-inline: 0;
    text-align: center;
  }

  .score {
    display: inline-block;
    min-width: 1.8rem;
    border-radius: 5px;
  }

  small {
    display: block;
    margin-top: -0.35rem;
    color: var(--text-muted);
    font-size: 0.72rem;
    font-weight: 400;
    line-height: 1;
  }

  .teacher-mark {
    background: var(--accent-background);
    color: var(--accent);
    font-weight: 650;
  }

  .approved {
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .first-estimate,
  tr :global(.status) {
    color: var(--text-muted);
  }

  tr > :global(.total) {
    right: 0;
    border-left: 1px solid var(--border);
    font-weight: 650;
  }

  tr > :global(.grade) {
    white-space: nowrap;
  }

  .cover {
    display: inline-block;
    width: 1.3rem;
    height: 0.7rem;
    border-radius: 3px;
    background: var(--border);
  }

  tr :global(.status) {
    gap: 0.4rem;
    white-space: nowrap;
  }

  tr :global(.finalised) {
    color: var(--success);
  }
</style>
