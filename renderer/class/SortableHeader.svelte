<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { getNextSort, type Sort, type SortKey } from './order.ts';

  interface Props {
    sortKey: SortKey;
    name: string;
    /** The maximum points of a numeric column. */
    max?: number;
    /** Shown in place of `max`. */
    hint?: string;
    sort: Sort;
  }

  let { sortKey, name, max, hint, sort = $bindable() }: Props = $props();
</script>

<th
  class={{ number: max !== undefined, total: sortKey === 'total' }}
  aria-sort={sort.key !== sortKey ? undefined : sort.descending ? 'descending' : 'ascending'}
>
  <button class="subtle" onclick={() => (sort = getNextSort(sort, sortKey))}>
    <span>
      {name}{#if max !== undefined}<small>&nbsp;{hint ? `(${hint})` : `/${max}`}</small>{/if}
    </span>
    {#if sort.key === sortKey}{#if sort.descending}<ArrowDown size={13} />{:else}<ArrowUp size={13} />{/if}{/if}
  </button>
</th>

<style>
  th {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 0 0.3rem;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
    text-align: left;
  }

  th:first-child {
    border-top-left-radius: 10px;
  }

  th:last-child {
    border-top-right-radius: 10px;
  }

  th button {
    padding-block: 0.3rem;
    font-size: 0.93rem;
    line-height: 1.25;
    white-space: normal;
  }

  small {
    font-weight: 400;
  }

  .number {
    padding-inline: 0;
    text-align: center;
  }

  .total {
    right: 0;
    border-left: 1px solid var(--border);
  }

  th:first-child {
    left: 0;
    z-index: 2;
  }
</style>
