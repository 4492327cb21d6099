<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { FinalGrade } from '../../main/domain/grades/final-grade.ts';
  import type { MissingOutcome } from '../../main/domain/students/roster.ts';
  import { formatFinalGrade } from '../grade-wording.ts';
  import type { MissingRow } from './table-rows.ts';

  interface Props {
    row: MissingRow;
    criterionCount: number;
    zeroGrade: FinalGrade;
    onoutcome: (outcome: MissingOutcome | null) => void;
  }
  const { row, criterionCount, zeroGrade, onoutcome }: Props = $props();
  const { status, label } = $derived(row);
</script>

{#each { length: criterionCount }, index (index)}<td class="number muted">–</td>{/each}
<td class={['number total', { muted: status !== 'zero' }]}>{status === 'zero' ? 0 : '–'}</td>
<td class={['grade', { muted: status !== 'zero' }]}>{status === 'zero' ? formatFinalGrade(zeroGrade) : '–'}</td>
<td colspan="2">
  <div class={['row', 'status', { awaited: status === 'awaited' }]}>
    {#if status === 'zero' || status === 'excused'}
      <span class="row status finalised">
        <Check size={14} />
        {status === 'zero' ? 'Missing, given zero' : 'Excused'}
      </span>
      <button class="subtle small" aria-label="Take back for {label}" onclick={() => onoutcome(null)}>Take back</button>
    {:else}
      {#if status === 'missing'}<span class="tag">Missing</span>{:else}Not in yet{/if}
      <button class="subtle small" aria-label="Give zero to {label}" onclick={() => onoutcome('zero')}>
        Give zero
      </button>
      <button class="subtle small" aria-label="Excuse {label}" onclick={() => onoutcome('excused')}>Excuse</button>
    {/if}
  </div>
</td>

<style>
  button.small {
    padding-block: 0;
  }

  :global(tr:not(:hover, :focus-within)) .awaited button {
    opacity: 0;
  }
</style>
