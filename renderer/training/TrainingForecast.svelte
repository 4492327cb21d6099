<script lang="ts">
  import type { MethodOutput } from '../../main/api/api.ts';
  import type { Loader } from '../loader.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    forecast: Loader<MethodOutput<'forecastScores'>>;
    onstart: () => void;
  }

  const { forecast, onstart }: Props = $props();
</script>

<div class="row">
  <p class="grow" role="status">
    {#if forecast.errorMessage}{forecast.errorMessage}
    {:else if !forecast.value}<span class="muted">Seeing how fast this computer is…</span>
    {:else if !forecast.value.isReady}{forecast.value.message}
    {:else}
      {const { essayCount, heldOutCount, message, durationText, device, trialSummary } = $derived(forecast.value)}
      <strong>{formatCount(essayCount, 'marked essay')}.</strong>
      {message} It will take {durationText} on {device}. {trialSummary}
      {heldOutCount} essays are kept back to judge the result.
    {/if}
  </p>
  <button class="primary" disabled={!forecast.value?.isReady || !!forecast.errorMessage} onclick={onstart}>
    Start training
  </button>
</div>

<style>
  strong {
    font-weight: 600;
  }
</style>
