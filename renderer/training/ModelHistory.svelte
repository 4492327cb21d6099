<script lang="ts">
  import { callApi } from '../api.ts';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';
  import { NETWORK_NAMES } from './network-names.ts';
  import { trainingMonitor } from './training-monitor.svelte.ts';

  interface Props {
    key: string;
    metricName: string;
    /** The assignment that a model is chosen for. */
    assignmentId: number;
    canExport?: boolean;
    onchanged: () => Promise<void>;
  }
  const { key, metricName, assignmentId, canExport = false, onchanged }: Props = $props();

  const history = new Loader(() => callApi('listTrainedModels', { key }));
  const models = $derived(
    (history.value ?? []).map((model) => ({
      ...model,
      isActive: model.assignmentIds.includes(assignmentId),
      otherUseCount: model.assignmentIds.filter((id) => id !== assignmentId).length,
    })),
  );
  const isTraining = $derived(trainingMonitor.training?.isRunning ?? false);

  $effect(() => {
    void isTraining;
    void history.load();
  });

  const formatTime = (time: string): string =>
    new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  async function activateModel(modelId: number | null): Promise<void> {
    await callApi('activateModel', { id: assignmentId, key, modelId });
    await Promise.all([history.load(), onchanged()]);
  }

  async function exportModel(id: number): Promise<void> {
    const name = await callApi('exportTrainedRubric', { id });
    if (name) showNotice(`Saved ${name}. It holds the model, and no essay.`);
  }
</script>

{#snippet activationCell(id: number | null, isActive: boolean, isOutdated = false)}
  <td class="choice">
    {#if isActive && isOutdated}Out of date
    {:else if isActive}<strong>In use</strong>
    {:else}<button class="small" disabled={isTraining} onclick={() => activateModel(id)}>Use this</button>{/if}
  </td>
{/snippet}

{#if models.length > 0}
  <table class="list">
    <thead><tr><th>Model</th><th>Essays</th><th>{metricName}, before and after</th><td></td></tr></thead>
    <tbody>
      {#each models as { id, createdAt, network, outcome, isActive, otherUseCount, upgradeNotice } (id)}
        <tr>
          <td>
            No. {id}, {formatTime(createdAt)}{#if network}<p class="muted">{NETWORK_NAMES[network]}</p>{/if}
            {#if otherUseCount > 0}<p class="muted">Used by {formatCount(otherUseCount, 'other assignment')}</p>{/if}
            {#if upgradeNotice}<p>{upgradeNotice}</p>{/if}
          </td>
          <td>{outcome.learnedFrom}</td>
          <td>{outcome.before.toFixed(2)} → {outcome.after.toFixed(2)}</td>
          {@render activationCell(id, isActive, upgradeNotice !== undefined)}
        </tr>
      {/each}
      <tr>
        <td colspan="3">No training</td>
        {@render activationCell(null, !models.some(({ isActive }) => isActive))}
      </tr>
    </tbody>
  </table>
  {#if canExport && models.some(({ isActive }) => isActive)}
    <p><button onclick={() => exportModel(assignmentId)}>Save for a colleague…</button></p>
  {/if}
{/if}

<style>
  table.list .choice {
    height: 2.5rem;
    text-align: right;
    white-space: nowrap;
  }

  strong {
    color: var(--success);
    font-weight: 600;
  }
</style>
