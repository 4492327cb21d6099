<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import Distribution from './Distribution.svelte';
  import type { EssaySelection } from './filters.ts';
  import TeachingTopics from './TeachingTopics.svelte';

  interface Props {
    view: ClassView;
    /** Undefined for every class of the assignment. */
    classId?: number;
    onselect: (selection: EssaySelection) => void;
  }
  const { view, classId, onselect }: Props = $props();

  const grades = $derived(view.grades);
  const id = $derived(view.assignment.id);
  const hasFirstEstimates = $derived(grades.some(({ cells }) => cells.some((cell) => cell?.firstEstimate)));

  const loader = new Loader(() => callApi('getClassInsight', { id, classId }));
  const insight = $derived(loader.value);

  $effect(() => {
    if (preferences.showInsight && grades) void loader.load();
  });
</script>

<details bind:open={preferences.showInsight}>
  <summary class="muted">The class at a glance</summary>
  {#if insight}
    <div class="card overview">
      {#if preferences.showInsight}<TeachingTopics {view} {classId} {onselect} />{/if}
      <section class="grow" aria-label="Scores by criterion">
        <h2>
          Scores by criterion {#if hasFirstEstimates}<span class="muted note">with first estimates</span>{/if}
          {#if view.coveredIds.length > 0}<span class="muted note">
              leaving out {view.coveredIds.length} covered
            </span>{/if}
        </h2>
        <div class="charts">
          {#each insight.criteria as criterion (criterion.name)}<Distribution {criterion} {onselect} />{/each}
        </div>
      </section>
    </div>
  {/if}
  {#if preferences.showInsight}<LoadingStatus {loader} />{/if}
</details>

<style>
  .overview {
    display: flex;
    gap: 2rem;
    margin-top: 0.4rem;
    padding-block: 0.8rem;
  }

  h2 {
    margin-bottom: 0.3rem;
    font-size: 1rem;
  }

  .note {
    margin-left: 0.4rem;
    font-size: 0.88rem;
    font-weight: 400;
  }

  .charts {
    container-type: inline-size;
    display: flex;
    flex-wrap: wrap;
    gap: 0.6rem 1.6rem;
  }
</style>
