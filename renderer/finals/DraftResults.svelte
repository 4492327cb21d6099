<script lang="ts">
  import type { DraftResults } from '../../main/api/views.ts';
  import type { CheckChange, CheckState } from '../../main/domain/finals/check-changes.ts';
  import type { Passage } from '../essay/highlight-edits.ts';
  import { formatFinalGrade } from '../grade-wording.ts';

  interface Props {
    results: DraftResults;
    onlocate: (passage: Passage) => void;
  }
  const { results, onlocate }: Props = $props();

  const STATE_LABELS: Record<CheckState, string> = {
    met: 'Yes',
    'probably-met': 'Yes?',
    'probably-unmet': 'No?',
    unmet: 'No',
    unknown: '?',
  };

  const isSettled = ({ before, after }: CheckChange): boolean => before === 'met' && after === 'met';
  const checks = $derived(results.checks.toSorted((a, b) => Number(isSettled(a)) - Number(isSettled(b))));
  const hasDoubt = $derived(
    checks.some(({ before = 'met', after }) => [before, after].some((state) => STATE_LABELS[state].endsWith('?'))),
  );
</script>

{#if checks.length > 0}
  <table class="list" aria-label="Checks, in the draft and now">
    <thead><tr><th><h3>Checks</h3></th><th>Draft</th><th>Now</th></tr></thead>
    <tbody>
      {#each checks as check, index (index)}
        {const { label, question, before, after, passage } = $derived(check)}
        {const name = $derived(question ? `${question}: ${label}` : label)}
        <tr>
          <td>
            {#if passage}<button class="subtle passage" onclick={() => onlocate(passage)}>
                {name}
              </button>{:else}{name}{/if}
          </td>
          <td class="muted">{before ? STATE_LABELS[before] : 'Not asked'}</td>
          <td class={isSettled(check) ? 'muted' : after}>{STATE_LABELS[after]}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if hasDoubt}<p class="muted">A question mark means that the app is not sure.</p>{/if}
{/if}
<table class="list" aria-label="The draft’s scores">
  <thead><tr><th colspan="2"><h3>The draft’s scores</h3></th></tr></thead>
  <tbody>
    {#each results.scores as { name, score, max } (name)}
      <tr>
        <td>{name}</td>
        <td class="score">
          {#if score === null}<span class="muted">Not marked</span>{:else}{score}
            <span class="muted">/ {max}</span>{/if}
        </td>
      </tr>
    {/each}
    {#if results.total !== null}
      <tr>
        <td>Total <span class="muted">{formatFinalGrade(results)}</span></td>
        <td class="score"><strong>{results.total}</strong> <span class="muted">/ {results.maxTotal}</span></td>
      </tr>
    {/if}
  </tbody>
</table>

<style>
  table {
    margin-top: 0.4rem;
  }

  table.list :is(th, td) {
    padding-inline: 0 0.3rem;
  }

  h3 {
    color: var(--text);
  }

  button.passage {
    padding: 0;
    border: 0;
    line-height: inherit;
  }

  table.list .score {
    text-align: right;
    white-space: nowrap;
  }

  .met {
    color: var(--success);
    font-weight: 600;
  }

  .unmet {
    color: var(--warning);
    font-weight: 600;
  }
</style>
