<script lang="ts">
  import type { CurvePoint } from '../../models/tuning/outcome.ts';

  interface Props {
    curve: CurvePoint[];
    epochs: number;
  }
  const { curve, epochs }: Props = $props();

  const SERIES_LABELS = { devError: 'Essays kept back', trainError: 'Essays learned from' } as const;
  const lines = $derived(
    (['devError', 'trainError'] as const)
      .map((key) => ({
        key,
        points: curve.flatMap(({ epoch, [key]: error }) => (error === undefined ? [] : [{ epoch, error }])),
      }))
      .filter(({ points }) => points.length > 0),
  );
  const errors = $derived(lines.flatMap(({ points }) => points.map(({ error }) => error)));
  const axisMin = $derived(Math.floor(50 * Math.min(...errors)) / 50);
  const axisMax = $derived(Math.floor(50 * Math.max(...errors) + 1) / 50);
  const scaleX = (epoch: number): number => 44 + (400 * (epoch - 1)) / Math.max(1, epochs - 1);
  const scaleY = (error: number): number => 112 - (100 * (error - axisMin)) / (axisMax - axisMin);
  const formatPercent = (fraction: number): string => `${Math.round(100 * fraction)}%`;
  const labels = $derived(
    lines.map(({ key, points }) => `${SERIES_LABELS[key]}: ${(100 * points.at(-1)!.error).toFixed(1)}%`),
  );
</script>

<svg viewBox="0 0 640 136" role="img" aria-label="Error as it learns. {labels.join('. ')}">
  {#each [axisMin, (axisMin + axisMax) / 2, axisMax] as fraction (fraction)}
    <line x1="44" x2="444" y1={scaleY(fraction)} y2={scaleY(fraction)} />
    <text x="36" y={scaleY(fraction) + 4} text-anchor="end">{formatPercent(fraction)}</text>
  {/each}
  <text x="44" y="130">Pass 1</text>
  <text x="244" y="130" text-anchor="middle">Error as it learns (lower is better)</text>
  <text x="444" y="130" text-anchor="end">{epochs}</text>
  {#each lines as { key, points }, lineIndex (key)}
    <g class={key}>
      <polyline points={points.map(({ epoch, error }) => `${scaleX(epoch)},${scaleY(error)}`).join(' ')} />
      <circle cx={scaleX(points.at(-1)!.epoch)} cy={scaleY(points.at(-1)!.error)} r="2.5" />
      <polyline points="462,{48 + 20 * lineIndex} 482,{48 + 20 * lineIndex}" />
      <text x="488" y={52 + 20 * lineIndex}>{labels[lineIndex]}</text>
    </g>
  {/each}
</svg>

<style>
  line {
    stroke: var(--border);
  }

  text {
    fill: var(--text-muted);
    font-size: 10.5px;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }

  circle {
    fill: var(--accent);
  }

  .trainError polyline {
    stroke-dasharray: 5 4;
  }
</style>
