<script lang="ts">
  import type { Trend } from '../../main/domain/markbook/trend.ts';

  interface Props {
    trend: Trend;
  }
  const { trend }: Props = $props();

  const [WIDTH, HEIGHT] = [48, 16];
  /** In percentage points. A smaller variation is not magnified to the full height. */
  const MIN_RANGE = 40;

  const points = $derived.by(() => {
    const known = trend.values.filter((value) => value !== null);
    const [min, max] = [Math.min(...known), Math.max(...known)];
    const getY = (value: number): number => HEIGHT * (0.5 - (value - (min + max) / 2) / Math.max(MIN_RANGE, max - min));
    return trend.values
      .flatMap((value, index) =>
        value === null ? [] : `${(WIDTH * index) / (trend.values.length - 1)},${getY(value)}`,
      )
      .join(' ');
  });
  const change = $derived(Math.round(trend.change ?? 0));
</script>

{#if trend.change !== null}
  <span class="trend">
    <svg width={WIDTH} height={HEIGHT} aria-hidden="true"><polyline {points} /></svg>
    <span class="muted">{change > 0 ? '+' : change < 0 ? '−' : ''}{Math.abs(change)}</span>
  </span>
{/if}

<style>
  .trend {
    display: inline-flex;
    align-items: center;
    gap: 0.3rem;
    vertical-align: bottom;
  }

  .muted {
    min-width: 3ch;
    font-weight: 400;
    text-align: right;
  }

  svg {
    overflow: visible;
    fill: none;
    stroke: var(--accent);
    stroke-linejoin: round;
    stroke-width: 1.3;
  }
</style>
