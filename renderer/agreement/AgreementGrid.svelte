<script lang="ts">
  import type { JudgedComparison } from '../../main/domain/agreement/report.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    agreement: JudgedComparison;
    onopen: (essayIds: number[]) => void;
  }
  const { agreement, onopen }: Props = $props();

  const { name, levels, grid } = $derived(agreement);
  const maxCellCount = $derived(Math.max(...grid.flat().map((ids) => ids.length)));
</script>

<table aria-label="{name}: your marks against the model’s scores">
  <thead>
    <tr><td colspan="2"></td><th colspan={levels.length} scope="colgroup">The model’s score</th></tr>
    <tr>
      <td colspan="2"></td>{#each levels as level (level)}<th scope="col">{level}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each grid as row, teacherIndex (teacherIndex)}
      <tr>
        {#if teacherIndex === 0}<th rowspan={levels.length} scope="rowgroup" class="axis-label">
            <span>Your mark</span>
          </th>{/if}
        <th scope="row">{levels[teacherIndex]}</th>
        {#each row as ids, modelIndex (modelIndex)}
          <td class={['cell', { diagonal: teacherIndex === modelIndex }]}>
            {#if ids.length > 0}
              <button
                style:--intensity="{12 + (33 * ids.length) / maxCellCount}%"
                aria-label="You {levels[teacherIndex]}, model {levels[modelIndex]}: {formatCount(ids.length, 'essay')}"
                onclick={() => onopen(ids)}
              >
                {ids.length}
              </button>
            {/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    justify-self: safe center;
    border-spacing: 2px;
  }

  th {
    padding: 0 0.1rem;
    color: var(--text-muted);
    font-size: 0.76rem;
    font-weight: 400;
    white-space: nowrap;
  }

  .axis-label span {
    display: inline-block;
    rotate: 180deg;
    writing-mode: vertical-rl;
  }

  .cell {
    width: 2.6rem;
    height: 1.8rem;
    padding: 0;
    border-radius: 4px;
    background: var(--background);
    --cell-color: var(--warning);
  }

  .diagonal {
    background: var(--accent-background);
    --cell-color: var(--accent);
  }

  button {
    display: block;
    width: 100%;
    height: 1.8rem;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: color-mix(in srgb, var(--cell-color) var(--intensity), transparent);
  }
</style>
