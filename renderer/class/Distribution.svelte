<script lang="ts">
  import type { ClassInsight } from '../../main/domain/insight/class-insight.ts';
  import { formatCount } from '../wording.ts';
  import type { EssaySelection } from './filters.ts';

  interface Props {
    criterion: ClassInsight['criteria'][number];
    onselect: (selection: EssaySelection) => void;
  }
  const { criterion, onselect }: Props = $props();

  const { name, levels } = $derived(criterion);
  const maxCount = $derived(Math.max(1, ...levels.map(({ essayIds }) => essayIds.length)));
</script>

<figure style:--levels={levels.length}>
  <div>
    {#each levels as { points, essayIds } (points)}
      {const label = $derived(`${name} at ${points}: ${formatCount(essayIds.length, 'essay')}`)}
      <button
        class="subtle"
        aria-label={label}
        title={label}
        disabled={essayIds.length === 0}
        onclick={() => onselect({ name: `${name} at ${points}`, essayIds })}
      >
        <span class="bar" style:--fraction={essayIds.length / maxCount}></span>
        {points}
      </button>
    {/each}
  </div>
  <figcaption>{name}</figcaption>
</figure>

<style>
  figure {
    flex: 1;
    max-width: 100%;
    margin: 0;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    min-width: min(100cqw, max(6.5rem, var(--levels) * 1.2rem));
  }

  button.subtle {
    flex: 1;
    flex-direction: column;
    justify-content: end;
    gap: 0;
    height: 3.9rem;
    padding: 0 1px;
    border: 0;
    border-radius: 3px;
    font-size: 0.8rem;
  }

  .bar {
    width: 100%;
    height: calc(1px + var(--fraction) * 2.5rem);
    border-radius: 3px 3px 0 0;
    background: color-mix(in oklab, var(--accent) 65%, var(--surface));
  }

  figcaption {
    font-size: 0.88rem;
    text-align: center;
  }
</style>
