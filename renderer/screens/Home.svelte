<script lang="ts">
  import CalendarPlus from '@lucide/svelte/icons/calendar-plus';
  import Plus from '@lucide/svelte/icons/plus';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onMount } from 'svelte';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { addHistoryListener } from '../history/history.svelte.ts';
  import ClassList from '../home/ClassList.svelte';
  import NewYearDialog from '../home/NewYearDialog.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { getAssignmentOpener } from '../navigation.ts';

  interface Props {
    onmarkbook: (classId: number) => void;
    onnew: () => void;
    ondata: () => void;
    ontrash: () => void;
  }
  const { onmarkbook, onnew, ondata, ontrash }: Props = $props();

  const openAssignment = getAssignmentOpener();
  let isNewYearOpen = $state(false);
  const loader = new Loader(() => Promise.all([callApi('listAssignments'), callApi('listTrash')]));
  void loader.load();
  onMount(() => addHistoryListener({ reload: loader.load }));
  const assignments = $derived(loader.value?.[0]);
  const trashCount = $derived(loader.value?.[1].length ?? 0);
  const { current = [], archive = [] } = $derived(
    Object.groupBy(assignments ?? [], ({ archived }) => (archived ? 'archive' : 'current')),
  );

  const openSample = async (): Promise<void> => openAssignment({ id: await callApi('openSample') });
</script>

{#snippet actions()}
  <button class="primary" onclick={onnew}><Plus size={16} /> New assignment</button>
  {#if !assignments?.some(({ sample }) => sample)}<button onclick={openSample}>Try a sample class</button>{/if}
{/snippet}

{#snippet trashButton()}
  {#if trashCount > 0}<button class="subtle" onclick={ontrash}><Trash size={16} /> Trash ({trashCount})</button>{/if}
{/snippet}

<main class="scroller">
  <LoadingStatus {loader} />
  {#if assignments?.length === 0}
    <div class="page narrow stack welcome">
      <h1>Second Reader</h1>
      <p class="lead">Mark a few essays. It learns your standard and scores the rest.</p>
      <div class="row">{@render actions()}</div>
      <ol>
        <li class="card">
          <h2>Add a class’s essays</h2>
          <p class="muted">A folder of documents, an LMS download or a sheet.</p>
        </li>
        <li class="card">
          <h2>Mark about ten</h2>
          <p class="muted">On your own rubric. Your marks always stand.</p>
        </li>
        <li class="card">
          <h2>Check and export</h2>
          <p class="muted">See how often it agrees with you before you rely on it.</p>
        </li>
      </ol>
      <p class="muted">Everything stays on this computer. No account, no upload.</p>
      <button class="subtle" onclick={ondata}>
        <ShieldCheck size={16} /> Backups, privacy and moving from another computer
      </button>
      {@render trashButton()}
    </div>
  {:else if assignments}
    <div class="page narrow stack">
      <header class="row">
        <h1 class="grow">Your classes</h1>
        {@render trashButton()}
        <button class="subtle" onclick={ondata}><ShieldCheck size={16} /> Backups and privacy</button>
        {@render actions()}
      </header>
      <ClassList assignments={current} {onmarkbook} onchanged={loader.load} />
      {#if current.length === 0}<p class="muted">Nothing to mark: every assignment is in the archive.</p>{/if}
      {#if archive.length > 0}
        <details>
          <summary class="muted">Archived ({archive.length})</summary>
          <div class="stack"><ClassList assignments={archive} {onmarkbook} onchanged={loader.load} /></div>
        </details>
      {/if}
      {#if assignments.some(({ sample, isPlanned }) => !sample && !isPlanned)}
        <button class="subtle new-year" onclick={() => (isNewYearOpen = true)}>
          <CalendarPlus size={16} /> Start a new year…
        </button>
      {/if}
    </div>
  {/if}
</main>
{#if isNewYearOpen && assignments}
  <NewYearDialog {assignments} onstarted={loader.load} onclose={() => (isNewYearOpen = false)} />
{/if}

<style>
  header {
    flex-wrap: wrap;
  }

  header h1 {
    min-width: max-content;
  }

  .new-year {
    justify-self: start;
  }

  .welcome {
    justify-items: center;
    padding-top: 17vh;
    text-align: center;
  }

  .welcome h1 {
    font-size: 3rem;
  }

  .lead {
    font-size: 1.25rem;
  }

  ol {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 1rem;
    margin: 2rem 0 0.5rem;
    padding: 0;
    list-style: none;
    text-align: left;
  }
</style>
