<script lang="ts">
  import type { Rubric } from '../../main/domain/rubrics/rubric.ts';
  import { callApi } from '../api.ts';
  import { Loader } from '../loader.svelte.ts';

  interface Props {
    assignmentId: number;
    draft: Rubric;
  }
  const { assignmentId, draft }: Props = $props();

  const WEIGHTING_NOTES = {
    holistic: 'It is the overall score.',
    percentages: 'The weights are percentages.',
    multipliers: 'The weights multiply the points. To use percentages, give every criterion one, adding up to 100.',
    none: 'The points are added up.',
  };

  // A criterion that is not named yet already changes the total.
  const loader = new Loader(() => {
    const criteria = draft.criteria.map(({ id, name, weight, holistic, best, levels }, index) => ({
      id,
      name: name.trim() || `Criterion ${index + 1}`,
      weight,
      holistic,
      best,
      levels: $state.snapshot(levels),
    }));
    return callApi('previewTotalScale', { id: assignmentId, rubric: { name: 'Draft', criteria } });
  });
  const scale = $derived(loader.errorMessage ? undefined : loader.value);

  $effect(() => void loader.load());
</script>

<p class={scale?.error ? 'error' : 'muted'}>
  {#if scale?.error}
    {scale.error}
  {:else if scale}
    The total is out of <strong>{scale.maxTotal}</strong>. {WEIGHTING_NOTES[scale.weighting]}
    {scale.reversalNotes.join(' ')}
  {/if}
</p>

<style>
  p {
    flex-basis: 100%;
    min-height: 1lh;
  }

  .error {
    color: var(--warning);
  }
</style>
