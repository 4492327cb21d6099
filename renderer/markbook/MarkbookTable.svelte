<script lang="ts" module>
  export interface CellTarget {
    assignmentId: number;
    essayId?: number;
    cellKey: string;
    /** The essay is an ungraded final, and its row shows a score of its draft's. */
    showsDraftScore?: boolean;
  }
</script>

<script lang="ts">
  import type { Markbook, MarkbookRow, Summary } from '../../main/domain/markbook/markbook.ts';
  import { hashId } from '../class/anonymity.ts';
  import { getNamesakeLabels } from '../class/namesakes.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { describeCell, formatCell } from './cell-wording.ts';
  import TrendLine from './TrendLine.svelte';

  interface Props {
    markbook: Markbook;
    /** -1 shows the percentages. */
    criterionIndex: number;
    onopen: (target: CellTarget) => void;
  }
  const { markbook, criterionIndex, onopen }: Props = $props();

  /** With more columns, their titles are slanted. */
  const MAX_LEVEL_TITLES = 8;
  const ARROW_STEPS: Record<string, [rows: number, columns: number] | undefined> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };

  const { columns } = $derived(markbook);
  const rows = $derived(
    preferences.hideNames ? markbook.rows.toSorted((a, b) => hashId(a.authorId) - hashId(b.authorId)) : markbook.rows,
  );
  const namesakeLabels = $derived(getNamesakeLabels(markbook.rows));
  const getLabel = ({ authorId, student, studentId }: MarkbookRow, index: number): string =>
    preferences.hideNames
      ? `Student ${index + 1}`
      : (namesakeLabels.get(authorId) ?? student ?? studentId ?? 'No name');

  function openCell({ cells }: MarkbookRow, columnIndex: number, cellKey: string): void {
    const [{ id, draftIds }, { essayId, status }] = [columns[columnIndex], cells[columnIndex]!];
    const hasDraftScore = cells.some(
      (cell, index) =>
        draftIds.includes(columns[index].id) && (cell?.status === 'graded' || cell?.scores.some(Boolean)),
    );
    onopen({ assignmentId: id, essayId, cellKey, showsDraftScore: status === 'ungraded' && hasDraftScore });
  }

  /** Moves the focus to the nearest cell in the arrow's direction that has a button. */
  function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = ARROW_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const table = event.currentTarget.closest('table')!;
    let cell: HTMLTableCellElement | undefined = event.currentTarget.closest('td')!;
    do cell = table.rows[cell.closest('tr')!.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    while (cell && !cell.querySelector('td button'));
    cell?.querySelector('button')!.focus();
  }
</script>

{#snippet summaryCells({ meanPercent, trend, criterionMeans, criterionTrends }: Summary)}
  <td class="mean">
    {(criterionIndex < 0 ? meanPercent : criterionMeans[criterionIndex])?.toFixed(
      1,
    )}{#if criterionMeans[criterionIndex] !== null && markbook.criteria[criterionIndex]?.hasOneScale === false}%{/if}
  </td>
  <td class="trend"><TrendLine trend={criterionTrends[criterionIndex] ?? trend} /></td>
{/snippet}

<table aria-label="Markbook" class={{ slanted: columns.length > MAX_LEVEL_TITLES }}>
  <thead>
    <tr>
      <th scope="col">Student</th>
      {#each columns as { id, title } (id)}
        <th scope="col" class="title">
          <button {title} data-cell={id} onclick={() => onopen({ assignmentId: id, cellKey: String(id) })}>
            {title}
          </button>
        </th>
      {/each}
      <th scope="col" class="mean">Average</th>
      <th scope="col" class="trend">Trend</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as row, rowIndex (row.authorId)}
      {const label = $derived(getLabel(row, rowIndex))}
      <tr>
        <th scope="row" title={label}>
          {label}{#if !row.isEnrolled}<span class="muted">&nbsp;(left)</span>{/if}
        </th>
        {#each row.cells as cell, index (index)}
          {const cellKey = $derived(`${columns[index].id}-${row.authorId}`)}
          <td>
            {#if cell}
              <button
                class={[cell.status, { late: cell.isLate }]}
                title="{label}, {columns[index].title}: {describeCell(cell)}"
                data-cell={cellKey}
                tabindex={index === row.cells.findIndex(Boolean) ? 0 : -1}
                onclick={() => openCell(row, index, cellKey)}
                onkeydown={moveFocus}
              >
                {formatCell(cell, criterionIndex) || '–'}
              </button>
            {/if}
          </td>
        {/each}
        {@render summaryCells(row)}
      </tr>
    {/each}
  </tbody>
  <tfoot>
    <tr>
      <th scope="row">Class average</th>
      {#each columns as { id, meanPercent, meanScores } (id)}
        <td>{(criterionIndex < 0 ? meanPercent : meanScores[criterionIndex])?.toFixed(1)}</td>
      {/each}
      {@render summaryCells(markbook)}
    </tr>
  </tfoot>
</table>

<style>
  table {
    border-spacing: 0;
    font-size: 0.88rem;
    font-variant-numeric: tabular-nums;
  }

  .slanted {
    width: 100%;
  }

  th,
  td {
    padding: 0;
    border-bottom: 1px solid var(--border);
    text-align: center;
  }

  tr > th:first-child {
    position: sticky;
    left: 0;
    max-width: 12rem;
    padding: 0.15rem 0.7rem;
    overflow: hidden;
    background: var(--surface);
    font-weight: 500;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  thead,
  tfoot {
    position: sticky;
    z-index: 1;
    background: var(--surface);
  }

  thead {
    top: 0;
    color: var(--text-muted);
    vertical-align: bottom;
  }

  thead tr > th:first-child {
    z-index: 1;
  }

  tfoot {
    bottom: 0;
    font-weight: 500;
  }

  tfoot :is(th, td) {
    border-top: 1px solid var(--border-strong);
    border-bottom: 0;
  }

  tbody tr:hover > * {
    background: var(--background);
  }

  button {
    display: block;
    width: 100%;
    min-width: 3.55rem;
    padding: 0.15rem 0;
    border: 0;
    border-radius: 3px;
    outline-offset: -2px;
    background: none;
    font-weight: 400;
    scroll-margin: 10rem 1rem 3rem 13rem;
  }

  .title button {
    width: 8rem;
    padding: 0.5rem 0.4rem 0.15rem;
    overflow-wrap: anywhere;
    font-weight: 500;
    white-space: normal;
  }

  .slanted .title {
    position: relative;
    height: 8.2rem;
  }

  .slanted .title button {
    position: absolute;
    bottom: 0;
    left: 50%;
    width: 11rem;
    padding: 0 0.2rem;
    overflow: hidden;
    transform: rotate(-40deg);
    transform-origin: 0 50%;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .mean,
  .trend {
    padding: 0.15rem 0.5rem;
    font-weight: 500;
    white-space: nowrap;
  }

  td.mean {
    border-left: 1px solid var(--border);
  }

  .ungraded,
  .excused {
    color: var(--text-muted);
    font-size: 0.78rem;
  }

  .held,
  .missing,
  .several,
  .zero {
    background: var(--warning-background);
    color: var(--warning);
    font-size: 0.78rem;
  }

  .late {
    text-decoration: underline 2px var(--warning);
    text-underline-offset: 0.25em;
  }
</style>
