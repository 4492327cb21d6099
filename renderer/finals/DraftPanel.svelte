<script lang="ts">
  import type { PassageChange } from '../../main/domain/finals/passage-changes.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import type { Passage } from '../essay/highlight-edits.ts';
  import { getNameMask } from '../essay/name-mask.ts';
  import { formatCount } from '../wording.ts';
  import type { DraftState } from './draft-state.svelte.ts';
  import DraftResults from './DraftResults.svelte';

  interface Props {
    draft: DraftState;
    onlocate: (passage: Passage) => void;
  }
  const { draft, onlocate }: Props = $props();

  const STATUS_LABELS: Record<PassageChange['status'], string> = {
    unchanged: 'Not changed',
    extended: 'New text beside it',
    changed: 'Changed',
    removed: 'Taken out',
  };

  const maskNames = getNameMask();
  const { comparison } = $derived(draft);
</script>

<LoadingStatus loader={draft.loader} />
{#if comparison === null}
  <p class="muted">This student has no draft to compare.</p>
{:else if comparison}
  {const { changes, addedWordCount, removedWordCount, comments, results } = $derived(comparison)}
  {const hasChanges = $derived(changes?.some(({ kind }) => kind !== 'kept'))}
  <p>
    Since “{comparison.draft.title}”:
    {#if !changes}a scan cannot be compared.
    {:else if hasChanges}{formatCount(addedWordCount, 'word')} added, {removedWordCount} taken out.
    {:else}<strong>nothing has changed.</strong>{/if}
  </p>
  {#if hasChanges}
    <button onclick={draft.toggleDiff}>
      {draft.isDiffRequested ? 'Back to the essay' : 'Show what changed'} <kbd>D</kbd>
    </button>
  {/if}

  {#if comments.length > 0}<h3>Your comments on the draft</h3>{/if}
  {#each comments as { passage, body, status, range }, index (index)}
    <div class="card">
      {#if status}<span class={['tag', { changed: status !== 'unchanged' }]}>{STATUS_LABELS[status]}</span>{/if}
      {#if passage}
        <button class="subtle passage" disabled={!range} onclick={() => onlocate(range!)}>
          <q class="muted">{maskNames(passage)}</q>
        </button>
      {/if}
      <p>{maskNames(body)}</p>
    </div>
  {/each}

  {#if results}
    <DraftResults {results} {onlocate} />
  {:else}
    <h3>Checks and the draft’s scores</h3>
    <p class="muted">
      Hidden so that they cannot sway you. Once shown, a new mark here does not count towards agreement.
    </p>
    <button onclick={draft.showResults}>Show checks and scores</button>
  {/if}
{/if}

<style>
  h3 {
    margin-top: 0.5rem;
  }

  button:not(.passage) {
    justify-self: start;
  }

  .card {
    display: grid;
    gap: 0.2rem;
    justify-items: start;
    padding: 0.5rem 0.6rem;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .tag.changed {
    background: var(--accent-background);
    color: var(--accent);
  }

  button.passage {
    padding-inline: 0;
    opacity: 1;
  }
</style>
