<script lang="ts">
  import Users from '@lucide/svelte/icons/users';
  import { tick } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { preferences } from '../preferences.svelte.ts';
  import CheckList from './CheckList.svelte';
  import type { Passage } from './highlight-edits.ts';
  import LevelPicker from './LevelPicker.svelte';
  import type { ModelScores } from './model-scores.svelte.ts';

  interface Props {
    view: ClassView;
    grade: Grade;
    /** The criterion's index in the rubric. */
    index: number;
    scores: ModelScores;
    isActive: boolean;
    onselect?: () => void;
    onmark: (value: number | null) => Promise<void>;
    onadvance: () => void;
    /** Opens this criterion across the class. Undefined where that is not offered. */
    onrow?: () => void;
    onlocate: (passage: Passage) => void;
    /** A check was corrected, which may have changed the criterion's passages. */
    oncorrected: () => Promise<void>;
  }
  const { view, grade, index, scores, isActive, onselect, onmark, onadvance, onrow, onlocate, oncorrected }: Props =
    $props();

  let element: HTMLElement;
  let picker: LevelPicker;
  const criterion = $derived(view.assignment.rubric.criteria[index]);
  const cell = $derived(grade.cells[index]);
  const mark = $derived(cell?.by === 'teacher' ? cell.score : null);
  const estimate = $derived(scores.getShownEstimate(grade, index));
  const checkResults = $derived(scores.checks.value?.[index] ?? []);
  const warning = $derived(
    view.outlyingMarks.find(({ essayId, criterionIndex }) => essayId === grade.id && criterionIndex === index)?.message,
  );

  $effect(() => {
    if (isActive) element.scrollIntoView({ block: 'nearest' });
  });

  const hasEstimate = $derived(estimate !== undefined);
  $effect(() => {
    // Long descriptions can push the model's level out of view.
    if (isActive && hasEstimate)
      void tick().then(() => element?.querySelector('.listed:has(.suggested)')?.scrollIntoView({ block: 'nearest' }));
  });

  export function focusPointsInput(): void {
    picker.focusPointsInput();
  }

  async function correctCheck(key: string, value: number | null): Promise<void> {
    await scores.correctCheck(criterion.question, key, value);
    await oncorrected();
  }
</script>

<section class={{ active: isActive }} role="group" aria-label={criterion.name} bind:this={element}>
  <div class="row heading">
    <h3 class="grow">
      {#if onselect}
        <button class="name" title="Show its levels and passages" tabindex="-1" onclick={onselect}>
          {criterion.name}
        </button>
      {:else}{criterion.name}{/if}
    </h3>
    {#if view.reversalHints[index]}<span class="muted note">{view.reversalHints[index]}</span>{/if}
    {#if cell?.isApproved}<span class="muted note">Approved: {cell.score}</span>
    {:else if estimate}
      <span class="muted note">
        Model: {estimate.score}{estimate.low < estimate.high ? `, likely ${estimate.low}–${estimate.high}` : ''}
      </span>
    {/if}
    {#if isActive && onrow}
      <button class="subtle small across" title="Mark this row across the class (R)" onclick={onrow}>
        <Users size={14} /> Across the class
      </button>
    {/if}
  </div>
  {#if warning}<p class="warning note" role="status">{warning}</p>{/if}
  <LevelPicker
    bind:this={picker}
    {criterion}
    {mark}
    modelScore={estimate?.score}
    isExpanded={isActive || preferences.describeAllCriteria}
    {onmark}
    {onadvance}
  />
  {#if scores.isRevealed && checkResults.length > 0}
    <CheckList results={checkResults} isMarked={mark !== null} oncorrect={correctCheck} {onlocate} />
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.2rem;
    padding: 0.15rem 1.1rem 0.4rem;
    border-left: 3px solid transparent;
    background: var(--background);
  }

  .active {
    border-color: var(--accent);
    background: var(--surface);
  }

  /* The name and the model's score stay in view while a long list of levels scrolls. */
  .heading {
    position: sticky;
    top: 0;
    z-index: 1;
    flex-wrap: wrap;
    row-gap: 0;
    padding-block: 0.2rem 0.1rem;
    background: inherit;
  }

  h3 {
    flex-basis: auto;
    overflow-wrap: anywhere;
  }

  button.name {
    width: 100%;
    padding: 0;
    border: none;
    background: none;
    font-weight: inherit;
    text-align: left;
    white-space: normal;
  }

  button.across {
    margin-right: -0.4rem;
    padding-block: 0;
  }

  .note {
    font-size: 0.88rem;
  }
</style>
