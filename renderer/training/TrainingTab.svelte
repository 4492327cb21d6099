<script lang="ts">
  import { onMount } from 'svelte';
  import type { Assignment } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { formatCount } from '../wording.ts';
  import ModelHistory from './ModelHistory.svelte';
  import RunCard from './RunCard.svelte';
  import ScoresForm from './ScoresForm.svelte';
  import { trainingMonitor } from './training-monitor.svelte.ts';

  interface Props {
    assignment: Assignment;
  }
  const { assignment }: Props = $props();

  const rubrics = new Loader(() => callApi('listTrainableRubrics'));
  const highlights = new Loader(() => callApi('forecastHighlights', { id: assignment.id }));
  const rubric = $derived(rubrics.value?.find(({ assignments }) => assignments.some(({ id }) => id === assignment.id)));

  onMount(() => {
    void Promise.all([rubrics.load(), highlights.load(), trainingMonitor.poll()]);
    trainingMonitor.mountedPanelCount++;
    return () => void trainingMonitor.mountedPanelCount--;
  });

  const refreshScores = (): Promise<void> => callApi('refreshScores', { id: assignment.id });

  async function trainHighlights(): Promise<void> {
    await callApi('trainHighlights', { id: assignment.id });
    await trainingMonitor.poll();
  }
</script>

<LoadingStatus loader={rubrics} />
{#if rubric}
  <div class="stack panel">
    <section class="card stack" aria-label="Train the scores">
      <div>
        <h2>Train the scores</h2>
        <p class="muted">
          Each class already learns from its own marks. Training joins the marks of many on the rubric “{rubric.name}”,
          so that a new class can start from your standard. A model serves only the assignments where you train or
          choose it. Scores that you marked or approved never change.
        </p>
      </div>
      {#key rubric.key}<ScoresForm {rubric} {assignment} onimported={rubrics.load} />{/key}
      <RunCard kind="scores" assignmentId={assignment.id} />
      <ModelHistory
        key={rubric.key}
        metricName="Agreement"
        assignmentId={assignment.id}
        canExport
        onchanged={refreshScores}
      />
    </section>

    <section class="card stack" aria-label="Train the highlights">
      <div>
        <h2>Train the highlights</h2>
        <p class="muted">
          It learns from every essay whose highlights you corrected, and takes all of that essay’s as right.
        </p>
      </div>
      {#if highlights.value}
        {const { essayCount, isReady, message, durationText } = $derived(highlights.value)}
        <div class="row">
          <p class="grow">
            {#if isReady}<strong>{formatCount(essayCount, 'corrected essay')}.</strong>{/if}
            {message}
            {#if isReady}It will take {durationText}.{/if}
          </p>
          <button disabled={!isReady || trainingMonitor.training?.isRunning} onclick={trainHighlights}>
            Train the highlights
          </button>
        </div>
      {/if}
      <RunCard kind="highlights" assignmentId={assignment.id} />
      <ModelHistory key="" metricName="Match" assignmentId={assignment.id} onchanged={refreshScores} />
    </section>
  </div>
{/if}

<style>
  .panel {
    max-width: 54rem;
    margin-inline: auto;
  }

  strong {
    font-weight: 600;
  }
</style>
