<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { TrainableRubric } from '../../main/api/views.ts';
  import type { Assignment } from '../../main/domain/assignments/assignment.ts';
  import type { TrainingSettings } from '../../main/domain/training/forecast.ts';
  import { callApi } from '../api.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';
  import AdvancedSettings, { type SettingsInput } from './AdvancedSettings.svelte';
  import { trainingMonitor } from './training-monitor.svelte.ts';
  import TrainingForecast from './TrainingForecast.svelte';

  interface Props {
    rubric: TrainableRubric;
    /** The assignment that the model is for. */
    assignment: Assignment;
    onimported: () => Promise<void>;
  }
  const { rubric, assignment, onimported }: Props = $props();

  const TEACHER_RATER_ID = 1;
  const excludedIds = new SvelteSet<number>();
  const raterIds = new SvelteSet([TEACHER_RATER_ID]);
  let settingsInput = $state<SettingsInput>({
    network: null,
    epochs: null,
    rate: null,
    device: null,
  });

  const markedAssignments = $derived(
    rubric.assignments.filter(({ markedCount, sample }) => markedCount > 0 && (assignment.sample || !sample)),
  );
  const plan = $derived({
    selection: {
      assignmentIds: markedAssignments.map(({ id }) => id).filter((id) => !excludedIds.has(id)),
      targetId: assignment.id,
      raterIds: [...raterIds],
    },
    settings: Object.fromEntries(
      Object.entries(settingsInput).filter(([, value]) => value !== null),
    ) as TrainingSettings,
  });
  const forecast = new Loader(() => callApi('forecastScores', plan));
  const isTraining = $derived(trainingMonitor.training?.isRunning ?? false);

  $effect(() => {
    if (markedAssignments.length > 0) void forecast.load();
  });

  const toggleId = (set: SvelteSet<number>, id: number): void => void (set.delete(id) || set.add(id));

  async function importSheet(): Promise<void> {
    const result = await callApi('importPastEssays', { id: assignment.id });
    if (!result) return;
    const problemHint =
      result.problemCount > 0
        ? ` Open it there to see ${formatCount(result.problemCount, 'problem')} with the sheet.`
        : '';
    showNotice(`${formatCount(result.essayCount, 'essay')} added to the archive, under “Past essays”.${problemHint}`);
    await onimported();
  }

  async function startTraining(): Promise<void> {
    await callApi('trainScores', plan);
    await trainingMonitor.poll();
  }
</script>

<fieldset disabled={isTraining}>
  <legend>Learn from</legend>
  {#each markedAssignments as { id, title, classes, markedCount } (id)}
    <label class="row">
      <input type="checkbox" checked={!excludedIds.has(id)} onchange={() => toggleId(excludedIds, id)} />
      <span class="grow">{title} <span class="muted">· {classes.join(', ')}</span></span>
      <span class="muted">{markedCount} marked</span>
    </label>
  {:else}
    <p class="muted">No essay has been marked on this rubric yet.</p>
  {/each}
  <p><button class="small" onclick={importSheet}>Add a sheet of past marked essays…</button></p>
</fieldset>

{#if rubric.raters.some(({ id }) => id !== TEACHER_RATER_ID)}
  <fieldset disabled={isTraining}>
    <legend>Whose marks <span class="muted">(several are averaged)</span></legend>
    {#each rubric.raters as { id, name } (id)}
      <label class="row">
        <input type="checkbox" checked={raterIds.has(id)} onchange={() => toggleId(raterIds, id)} />
        {id === TEACHER_RATER_ID ? 'Yours' : name}
      </label>
    {/each}
  </fieldset>
{/if}

{#if markedAssignments.length > 0}
  <AdvancedSettings bind:settings={settingsInput} disabled={isTraining} />

  {#if !isTraining}
    <TrainingForecast {forecast} onstart={startTraining} />
  {/if}
{/if}

<style>
  fieldset {
    display: grid;
    gap: 0.35rem;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 0.3rem;
    padding: 0;
    font-weight: 500;
  }

  legend .muted {
    font-weight: 400;
  }
</style>
