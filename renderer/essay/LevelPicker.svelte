<script lang="ts">
  import type { Criterion, Level } from '../../main/domain/rubrics/rubric.ts';
  import { saveMarkOnChange } from '../mark-input.ts';
  import { containsScore, formatLevelPoints } from './levels.ts';

  interface Props {
    criterion: Criterion;
    mark: number | null;
    /** Undefined while it is hidden. */
    modelScore?: number;
    /** Lists each level with its description. Otherwise only the chosen or hovered level is described. */
    isExpanded: boolean;
    onmark: (value: number | null) => Promise<void>;
    /** A level was clicked, or Enter was pressed on a valid mark, whether or not it changed. */
    onadvance: () => void;
  }
  const { criterion, mark, modelScore, isExpanded, onmark, onadvance }: Props = $props();

  /** A longer scale has buttons only for its described levels, and is otherwise typed. */
  const MAX_BUTTON_COUNT = 21;

  const idPrefix = $props.id();
  let hoveredLevel = $state.raw<Level>();
  let pointsInput: HTMLInputElement;
  const { name, levels } = $derived(criterion);
  const [minPoints, maxPoints] = $derived([levels[0].minPoints ?? levels[0].points, levels.at(-1)!.points]);

  const isDescribed = ({ label, description, points }: Level): boolean =>
    description !== '' || (label !== '' && label !== String(points));
  const isTyped = $derived(levels.length > MAX_BUTTON_COUNT);
  const shownLevels = $derived(isTyped ? levels.filter((level) => isExpanded && isDescribed(level)) : levels);
  const summarisedLevel = $derived(hoveredLevel ?? levels.find((level) => containsScore(level, mark ?? modelScore)));

  const storedMark = $derived(mark);
  const isLevelMark = $derived(
    !isTyped && levels.some((level) => level.points === mark && level.minPoints === undefined),
  );

  // Assigned on every change of the mark, or text that was typed for an earlier mark would remain.
  $effect(() => {
    pointsInput.value = storedMark === null || isLevelMark ? '' : String(storedMark);
  });

  function handleLevelClick({ points }: Level): void {
    const value = mark === points ? null : points;
    void onmark(value);
    if (value !== null) onadvance();
  }

  /** Focuses the exact-points input, so that subsequent keys replace its value. */
  export function focusPointsInput(): void {
    pointsInput.focus();
    pointsInput.select();
  }

  function commitOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // Otherwise this Enter would also trigger the shortcut that finishes the essay.
    event.stopPropagation();
    pointsInput.blur();
    if (pointsInput.value !== '' && pointsInput.validity.valid) onadvance();
  }
</script>

<div class={['levels', { ranged: levels.some((level) => level.minPoints !== undefined) }]}>
  {#each shownLevels as level, index (level.points)}
    {const isListed = $derived(isExpanded && isDescribed(level))}
    <div class={['level', { listed: isListed, chosen: containsScore(level, mark) }]}>
      <button
        class={{ suggested: containsScore(level, modelScore) }}
        aria-pressed={containsScore(level, mark)}
        aria-describedby={isListed ? `${idPrefix}-${index}` : undefined}
        onclick={() => handleLevelClick(level)}
        onpointerenter={() => (hoveredLevel = level)}
        onpointerleave={() => (hoveredLevel = undefined)}
      >
        {formatLevelPoints(level)}
      </button>
      {#if isListed}<p id="{idPrefix}-{index}"><strong>{level.label}</strong> {level.description}</p>{/if}
    </div>
  {/each}
  <label class="muted">
    <input
      type="number"
      step="any"
      min={minPoints}
      max={maxPoints}
      aria-label="{name}: exact points"
      title="Type any points, such as a half"
      placeholder="…"
      bind:this={pointsInput}
      {@attach saveMarkOnChange(onmark)}
      onkeydown={commitOnEnter}
    />
    {#if isTyped}{minPoints} to {maxPoints}{:else if isExpanded && isDescribed(levels.at(-1)!)}Exact points{/if}
  </label>
</div>
{#if !isExpanded && levels.some(isDescribed)}
  <p class="muted summary" title={summarisedLevel?.description}>
    {#if summarisedLevel}<strong>{summarisedLevel.label}</strong> {summarisedLevel.description}{/if}
  </p>
{/if}

<style>
  .levels {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2rem 0.3rem;
  }

  .level,
  label {
    display: flex;
    align-items: baseline;
    gap: 0.55rem;
  }

  .level {
    flex: 1;
  }

  button {
    flex: 1;
    justify-content: center;
    min-width: 1.6rem;
    padding: 0.2rem 0.3rem;
  }

  .listed {
    position: relative;
    flex-basis: 100%;
    scroll-margin-top: 3.5rem;
    border-radius: 7px;
  }

  .listed:hover {
    background: var(--surface-muted);
  }

  .listed.chosen {
    background: var(--accent-background);
  }

  .listed button {
    flex: none;
    min-width: 2.8rem;
  }

  .ranged .listed button {
    min-width: 4rem;
  }

  /* Extends the button's hit area over its description. */
  .listed button::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  .listed p {
    min-width: 0;
    padding-bottom: 0.2rem;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .suggested {
    border: 1px dashed var(--accent);
    background: var(--accent-background);
    color: var(--accent);
  }

  button[aria-pressed='true'],
  button[aria-pressed='true']:hover:enabled {
    border: 1px solid var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  .levels input {
    width: 2.8rem;
    padding: 0.2rem 0;
    color: var(--text);
    font-size: 1rem;
    text-align: center;
  }

  input::-webkit-inner-spin-button {
    display: none;
  }

  p,
  label {
    font-size: 0.88rem;
  }

  p {
    line-height: 1.35;
  }

  /* A fixed height prevents layout shift when the description changes. */
  .summary {
    height: 1lh;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
