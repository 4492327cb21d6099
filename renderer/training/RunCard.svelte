<script lang="ts">
  import type { TrainingRun } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import LearningCurve from './LearningCurve.svelte';
  import { trainingMonitor } from './training-monitor.svelte.ts';

  interface Props {
    kind: TrainingRun['kind'];
    assignmentId: number;
  }
  const { kind, assignmentId }: Props = $props();

  // A running training shows in every assignment, because it blocks another. Its result concerns only one.
  const training = $derived.by(() => {
    const run = trainingMonitor.training;
    return run?.kind === kind && (run.isRunning || run.assignmentId === assignmentId) ? run : null;
  });
</script>

{#if training}
  {const { isRunning, fractionDone, device, timeLeft, result, errorMessage, curve, epochs } = $derived(training)}
  <div class="stack run">
    {#if isRunning}
      <div class="row">
        <progress class="grow" aria-label="Training" value={fractionDone}></progress>
        <button onclick={() => callApi('cancelTraining')}>Cancel</button>
      </div>
      <p>
        {curve.length > 0 ? 'Training' : 'Reading the essays, then training'}{device
          ? ` on ${device}: ${timeLeft} left`
          : ''}.
        <span class="muted">You can go on marking meanwhile.</span>
      </p>
    {:else}
      <div role="status">
        {#if result}
          <h3 class={{ good: result.replaced }}>{result.headline}</h3>
          {#each result.sentences as sentence (sentence)}<p>{sentence}</p>{/each}
        {:else}
          <h3>{errorMessage ? 'Training stopped.' : 'Training was cancelled.'} Nothing has changed.</h3>
          {#if errorMessage}<p>{errorMessage}</p>{/if}
        {/if}
      </div>
    {/if}
    {#if curve.length > 0 && (isRunning || result)}<LearningCurve {curve} {epochs} />{/if}
  </div>
{/if}

<style>
  .run {
    gap: 0.6rem;
    padding: 0.9rem 1rem;
    border-radius: 8px;
    background: var(--background);
  }

  .good {
    color: var(--success);
  }
</style>
