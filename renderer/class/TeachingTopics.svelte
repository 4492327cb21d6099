<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import type { EssaySelection } from './filters.ts';
  import TeachingPlanDialog from './TeachingPlanDialog.svelte';

  interface Props {
    view: ClassView;
    classId: number | undefined;
    /** It has the card's whole width. */
    isWide?: boolean;
    onselect: (selection: EssaySelection) => void;
  }
  const { view, classId, isWide = false, onselect }: Props = $props();

  /** The grades change with every mark, and a run of marks needs one reload. */
  const RELOAD_DELAY_MS = 500;

  const grades = $derived(view.grades);
  const id = $derived(view.assignment.id);
  const loader = new Loader(() => callApi('getTeachingTopics', { id, classId }));
  let isPlanOpen = $state(false);
  let loadedScope: string | undefined;

  $effect(() => {
    const scope = grades && `${id} ${classId}`;
    const timer = setTimeout(loader.load, scope === loadedScope ? RELOAD_DELAY_MS : 0);
    loadedScope = scope;
    return () => clearTimeout(timer);
  });
</script>

<section aria-label="What to teach next" class={{ wide: isWide }}>
  <h2>What to teach next</h2>
  {#if loader.value}
    {#each loader.value as { title, summary, essayIds }, index (index)}
      <button class="subtle topic" title="{title}: {summary}" onclick={() => onselect({ name: title, essayIds })}>
        <span><strong>{title}</strong> <span class="muted">{summary}</span></span>
      </button>
    {:else}
      <p class="muted">Nothing stands out yet. Topics appear as you mark or approve.</p>
    {/each}
    {#if loader.value.length > 0}
      <button class="small plan" onclick={() => (isPlanOpen = true)}>Examples and page to print…</button>
    {/if}
  {/if}
  <LoadingStatus {loader} />
</section>
{#if isPlanOpen}<TeachingPlanDialog {id} {classId} onclose={() => (isPlanOpen = false)} />{/if}

<style>
  section {
    flex: none;
    width: min(30rem, 45%);
  }

  .wide {
    width: auto;
    margin-block: 0.4rem;
  }

  h2 {
    margin-bottom: 0.3rem;
    font-size: 1rem;
  }

  .topic {
    display: flex;
    margin-left: -0.5rem;
    padding-block: 0.1rem;
    font-weight: 400;
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }

  .topic > span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  strong {
    margin-right: 0.2rem;
    color: var(--accent);
    font-weight: 600;
  }

  .topic .muted {
    font-size: 0.88rem;
  }

  .plan {
    margin-top: 0.3rem;
  }
</style>
