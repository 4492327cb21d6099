<script lang="ts">
  import type { ReportTable } from '../../main/domain/agreement/tables.ts';

  interface Props {
    name: string;
    table: ReportTable;
  }
  const { name, table }: Props = $props();
</script>

<table class="list" aria-label={name}>
  <thead>
    <tr>
      {#each table.header as title, columnIndex (columnIndex)}{#if title}<th>{title}</th>{:else}<td></td>{/if}{/each}
    </tr>
  </thead>
  <tbody>
    {#each table.rows as cells, rowIndex (rowIndex)}<tr>
        {#each cells as cell, columnIndex (columnIndex)}<td>{cell}</td>{/each}
      </tr>{/each}
  </tbody>
</table>

<style>
  table {
    font-variant-numeric: tabular-nums;
  }
</style>
