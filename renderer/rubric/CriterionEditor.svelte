<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import type { Criterion } from '../../main/domain/rubrics/rubric.ts';
  import ChecksEditor from './ChecksEditor.svelte';
  import QuestionField from './QuestionField.svelte';

  interface Props {
    assignmentId: number;
    criterion: Criterion;
    number: number;
    /** Empty unless the assignment is a worksheet. */
    questionTitles: string[];
    isFirstOfQuestion: boolean;
    onremove?: () => void;
  }
  let { assignmentId, criterion = $bindable(), number, questionTitles, isFirstOfQuestion, onremove }: Props = $props();

  let hasRanges = $state(criterion.levels.some(({ minPoints }) => minPoints !== undefined));

  function addLevel(): void {
    criterion.levels.push({
      points: Math.max(...criterion.levels.map(({ points }) => points)) + 1,
      label: '',
      description: '',
    });
  }

  function setRanges(isEnabled: boolean): void {
    hasRanges = isEnabled;
    for (const level of criterion.levels) level.minPoints = isEnabled ? level.points : undefined;
  }
</script>

<fieldset class="card" aria-label="Criterion {number}">
  <div class="row">
    <input class="name grow" aria-label="Criterion name" placeholder="Criterion" bind:value={criterion.name} required />
    <label class="row muted" title="Weights that add up to 100 are percentages. Any others multiply the points.">
      Weight
      <input
        type="number"
        step="any"
        min="0"
        placeholder="none"
        bind:value={() => criterion.weight, (weight) => (criterion.weight = weight ?? undefined)}
      />
    </label>
    <label class="row muted" title="If the labels do not tell, the highest mark is best.">
      Best mark
      <select bind:value={() => criterion.best ?? '', (best) => (criterion.best = best || undefined)}>
        <option value="">By the labels</option>
        <option value="highest">Highest</option>
        <option value="lowest">Lowest</option>
      </select>
    </label>
    <label class="muted"><input type="checkbox" bind:checked={() => hasRanges, setRanges} /> Point ranges</label>
    <label class="muted"><input type="checkbox" bind:checked={criterion.holistic} /> This is the overall score</label>
    <label class="muted"><input type="checkbox" bind:checked={criterion.teacherOnly} /> Only I score this</label>
    <button type="button" class="subtle" aria-label="Remove criterion" disabled={!onremove} onclick={onremove}>
      <Trash size={16} />
    </button>
  </div>
  {#if questionTitles.length > 0}<QuestionField
      bind:criterion
      titles={questionTitles}
      isFirst={isFirstOfQuestion}
    />{/if}
  <div class="levels">
    {#each criterion.levels as level, index (level)}
      <div class="level" role="group" aria-label="Level {index + 1}">
        <div class="head">
          {#if hasRanges}
            <input
              type="number"
              step="any"
              aria-label="From points"
              bind:value={() => level.minPoints, (points) => (level.minPoints = points ?? undefined)}
            />–
          {/if}
          <input type="number" step="any" aria-label="Points" bind:value={level.points} required />
          <input class="grow" aria-label="Label" placeholder="Label" bind:value={level.label} />
          <button
            type="button"
            class="subtle"
            aria-label="Remove level"
            disabled={criterion.levels.length <= 2}
            onclick={() => criterion.levels.splice(index, 1)}
          >
            <X size={14} />
          </button>
        </div>
        <textarea aria-label="Description" placeholder="What earns this level" bind:value={level.description}
        ></textarea>
        <textarea
          class="comment"
          aria-label="Comment for students"
          title="Goes into the feedback of every student at this level"
          placeholder="Comment to students"
          rows="1"
          maxlength="2000"
          bind:value={() => level.comment ?? '', (comment) => (level.comment = comment || undefined)}></textarea>
      </div>
    {/each}
    <button type="button" class="subtle" aria-label="Add level" title="Add level" onclick={addLevel}>
      <Plus size={16} />
    </button>
  </div>
  <ChecksEditor {assignmentId} bind:criterion />
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7rem;
    min-width: 0;
    margin: 0;
  }

  fieldset > .row {
    flex-wrap: wrap;
  }

  label {
    white-space: nowrap;
  }

  .name {
    flex-basis: 10rem;
    font-weight: 600;
  }

  input[type='number'] {
    width: 3.9rem;
    text-align: center;
  }

  input::-webkit-inner-spin-button {
    display: none;
  }

  .levels {
    display: flex;
    gap: 0.5rem;
    overflow-x: auto;
  }

  .level {
    display: grid;
    flex: 1 0 11rem;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    padding: 0.2rem;
    border-radius: 8px;
    background: var(--surface-muted);
    font-size: 0.93rem;
  }

  .level :is(input, textarea) {
    padding: 0.3rem 0.4rem;
    border-color: transparent;
    background: none;
  }

  .level :is(input, textarea):is(:hover, :focus) {
    border-color: var(--border-strong);
    background: var(--surface);
  }

  .level .comment {
    min-height: 0;
    border-top-color: var(--border);
    font-style: italic;
  }

  .head {
    display: flex;
    align-items: center;
    font-weight: 600;
  }

  .head input[type='number'] {
    width: 2.4rem;
    padding-inline: 0;
  }

  .head button {
    padding: 0.3rem;
  }
</style>
