<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { RubricCheck } from '../../main/domain/checks/check.ts';
  import type { Criterion } from '../../main/domain/rubrics/rubric.ts';
  import { callApi } from '../api.ts';
  import { Loader } from '../loader.svelte.ts';
  import CheckDialog from './CheckDialog.svelte';
  import KeyPointsDialog from './KeyPointsDialog.svelte';

  interface Props {
    assignmentId: number;
    criterion: Criterion;
  }
  let { assignmentId, criterion = $bindable() }: Props = $props();

  const options = new Loader(() => callApi('listCheckOptions'));
  const reading = new Loader(() =>
    callApi('readCriterion', { ...$state.snapshot(criterion), name: criterion.name.trim() || '?', learned: undefined }),
  );
  const checks = $derived(reading.value?.checks.map(({ check }) => check) ?? []);
  let editedIndex = $state<number>();
  let isKeyPointsOpen = $state(false);

  void options.load();
  $effect(() => void reading.load());

  /** The first change replaces the proposed checks by the teacher's own list. */
  async function setChecks(newChecks: RubricCheck[] | undefined): Promise<void> {
    criterion.checks = structuredClone(newChecks);
    await reading.load();
  }

  async function addCheck({ currentTarget: select }: { currentTarget: HTMLSelectElement }): Promise<void> {
    const { check } = options.value![Number(select.value)];
    select.value = '';
    await setChecks([...checks, check]);
    // A count means little without its numbers.
    if (check.kind === 'count') editedIndex = checks.length - 1;
  }
</script>

<div class="checks" role="group" aria-label="Checks">
  {#if !criterion.teacherOnly}
    {#each reading.value?.checks ?? [] as { label }, index (index)}
      <span class="chip">
        <button type="button" title="Set what each level needs" onclick={() => (editedIndex = index)}>{label}</button>
        <button type="button" aria-label="Remove “{label}”" onclick={() => setChecks(checks.toSpliced(index, 1))}>
          <X size={13} />
        </button>
      </span>
    {/each}
    <select aria-label="Add a check" onchange={addCheck}>
      <option value="">Add a check…</option>
      {#each options.value ?? [] as { label }, index (label)}<option value={index}>{label}</option>{/each}
    </select>
    <button type="button" class="subtle small" onclick={() => (isKeyPointsOpen = true)}>Key points…</button>
    {#if criterion.checks}
      <button type="button" class="subtle small" onclick={() => setChecks(undefined)}>Use the proposed checks</button>
    {/if}
  {/if}
  <span class="muted summary">{reading.errorMessage ?? reading.value?.summary}</span>
</div>
{#if criterion.keyPoints?.length && !criterion.teacherOnly}
  <ol aria-label="Key points">
    {#each criterion.keyPoints as point, index (index)}<li>{point}</li>{/each}
  </ol>
{/if}

{#if editedIndex !== undefined && reading.value}
  <CheckDialog
    {...reading.value.checks[editedIndex]}
    levels={criterion.levels}
    onsave={(check) => setChecks(checks.with(editedIndex!, check))}
    onclose={() => (editedIndex = undefined)}
  />
{/if}
{#if isKeyPointsOpen}
  <KeyPointsDialog {assignmentId} bind:criterion onclose={() => (isKeyPointsOpen = false)} />
{/if}

<style>
  .checks {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem;
    font-size: 0.93rem;
  }

  .chip {
    display: inline-flex;
    max-width: 100%;
    border-radius: 7px;
    background: var(--accent-background);
    color: var(--accent);
  }

  .chip button {
    padding: 0.2rem 0.45rem;
    border: none;
    background: none;
    text-align: left;
    white-space: normal;
  }

  select {
    width: 8.5rem;
    padding: 0.2rem 0.3rem;
    border-color: var(--border);
    color: var(--text-muted);
  }

  .summary {
    margin-left: auto;
  }

  ol {
    margin: 0;
    padding-left: 1.6rem;
    font-size: 0.93rem;
    overflow-wrap: anywhere;
  }
</style>
