<script lang="ts">
  import type { AgreementView, ClassView } from '../../main/api/views.ts';
  import type { Disagreement } from '../../main/domain/agreement/raters.ts';
  import type { Problem } from '../../main/domain/submissions/extraction.ts';
  import { callApi } from '../api.ts';
  import ImportProblems from '../class/ImportProblems.svelte';
  import { saveMarkOnChange } from '../mark-input.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';
  import ColleagueMarks from './ColleagueMarks.svelte';
  import { buildRaterComparison } from './rater-comparison.ts';
  import TextTable from './TextTable.svelte';

  interface Props {
    view: ClassView;
    report: AgreementView;
    onopen: (essayIds: number[]) => void;
    onchanged: () => void;
  }
  const { view, report, onopen, onchanged }: Props = $props();

  const MAX_ROWS = 100;

  let name = $state('');
  let isEnteringMarks = $state(false);
  let problems = $state.raw<Problem[]>([]);
  const labels = $derived(new Map(view.grades.map(({ id, label }) => [id, label])));
  const raterComparison = $derived(buildRaterComparison(report));

  async function importSheet(): Promise<void> {
    const result = await callApi('importColleagueMarks', { id: view.assignment.id, name });
    if (!result) return;
    problems = result.problems;
    showNotice(`${formatCount(result.storedCount, 'mark')} imported.`);
    onchanged();
  }

  async function resolveDisagreement({ essayId, criterionId }: Disagreement, value: number | null): Promise<void> {
    await callApi('resolveDisagreement', { essayId, criterionId, value });
    onchanged();
  }

  function closeColleagueMarks(): void {
    isEnteringMarks = false;
    onchanged();
  }
</script>

<section class="card row" aria-label="Add a colleague">
  <h2 class="grow">A colleague’s marks</h2>
  <input aria-label="Colleague’s name" placeholder="Their name" list="raters" bind:value={name} />
  <datalist id="raters">
    {#each report.raters.slice(1) as rater (rater.name)}<option value={rater.name}></option>{/each}
  </datalist>
  <button disabled={!name.trim()} onclick={() => (isEnteringMarks = true)}>Type their marks</button>
  <button disabled={!name.trim()} onclick={importSheet}>Import a sheet…</button>
</section>
{#if problems.length > 0}<ImportProblems
    {problems}
    hideDetails={preferences.hideNames}
    ondismiss={() => (problems = [])}
  />{/if}
{#if raterComparison.rows.length > 0}<div class="card">
    <TextTable name="People beside the model" table={raterComparison} />
  </div>{/if}
<div class="card"><TextTable name="Raters’ habits" table={report.tables.raters} /></div>
{#if report.disagreements.length > 0}
  <section class="card" aria-label="Disagreements">
    <h2>{formatCount(report.disagreements.length, 'disagreement')}</h2>
    <p class="muted">
      The widest come first. A resolved mark becomes the grade, until you empty its box. Agreement goes by each rater’s
      own.
    </p>
    <table class="list">
      <thead><tr><th>Student</th><th>Criterion</th><th>Marks</th><th>Resolved</th></tr></thead>
      <tbody>
        {#each report.disagreements
          .filter((disagreement, index) => index < MAX_ROWS || disagreement.resolved === null)
          .slice(0, 2 * MAX_ROWS) as disagreement (`${disagreement.essayId}:${disagreement.criterionId}`)}
          <tr>
            <td>
              <button class="subtle" onclick={() => onopen([disagreement.essayId])}>
                {labels.get(disagreement.essayId)}
              </button>
            </td>
            <td>{disagreement.criterion}</td>
            <td>{disagreement.marks.map(({ rater, value }) => `${rater}: ${value}`).join(', ')}</td>
            <td>
              <input
                type="number"
                step="any"
                aria-label="Resolved mark for {labels.get(disagreement.essayId)}: {disagreement.criterion}"
                value={disagreement.resolved}
                {@attach saveMarkOnChange((value) => resolveDisagreement(disagreement, value))}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/if}
{#if isEnteringMarks}<ColleagueMarks {view} {name} onclose={closeColleagueMarks} />{/if}

<style>
  td input[type='number'] {
    width: 4.5rem;
    padding-block: 0.15rem;
  }
</style>
