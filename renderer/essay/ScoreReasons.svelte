<script lang="ts">
  import type { ScoreExplanation, ClassView } from '../../main/api/views.ts';
  import type { Aspect } from '../../models/scorer/explain.ts';
  import { callApi } from '../api.ts';
  import { describeOutcome } from './check-wording.ts';

  interface Props {
    view: ClassView;
    essayId: number;
    /** Explains this criterion alone. */
    criterionId?: number;
  }
  const { view, essayId, criterionId }: Props = $props();

  const ASPECT_LABELS: Record<Aspect, string> = {
    length: 'length',
    vocabulary: 'range of words',
    spelling: 'spelling and capitals',
    grammar: 'grammar and phrasing',
    sentences: 'sentences and punctuation',
    flow: 'links between ideas',
    development: 'development',
    specifics: 'specifics and sources',
    likeness: 'likeness to other essays',
    draft: 'its draft’s score',
  };
  const MAX_REASONS = 3;

  let isOpen = $state(false);
  let explanation = $state.raw<ScoreExplanation>();

  $effect(() => {
    if (isOpen && view)
      void callApi('explainScores', { essayId, criterionId }).then((result) => (explanation = result));
  });

  const cells = $derived(view.grades.find(({ id }) => id === essayId)?.cells);
  const trainedModelId = $derived(cells?.find((cell) => cell?.trainedModelId)?.trainedModelId);
  const formatSignedPoints = (points: number): string =>
    `${points <= -0.05 ? '−' : points >= 0.05 ? '+' : '±'}${Math.abs(points).toFixed(1)}`;
  const formatReasons = (reasons: ScoreExplanation['criteria'][number]['reasons']): string =>
    reasons.map(({ aspect, points }) => `${ASPECT_LABELS[aspect]} ${formatSignedPoints(points)}`).join(', ');
</script>

<details bind:open={isOpen}>
  <summary class="muted">{criterionId === undefined ? 'Why these scores?' : 'Why this score?'}</summary>
  {#if explanation}
    {#if view.isMarkedByQuestion}
      <p class="muted">A short answer is scored from its key points, and from the marked answers that are like it.</p>
    {/if}
    {#if explanation.criteria.length > 0}<p class="muted">Points above or below the class’s average:</p>{/if}
    {#each explanation.criteria as { name, checks, reasons } (name)}
      {const mainReasons = $derived(reasons.filter(({ points }) => Math.abs(points) >= 0.05).slice(0, MAX_REASONS))}
      <p>
        <strong>{name}</strong>
        {#if checks.length === 0}{formatReasons(mainReasons) || 'much like the class’s average'}{/if}
      </p>
      {#if checks.length > 0}
        <ul>
          {#each checks as check, index (index)}
            <li>
              {formatSignedPoints(check.points)}
              {check.label}
              <span class="muted">
                ({describeOutcome(check).toLowerCase()}{check.isSure || check.isUndecided ? '' : ', not sure'})
              </span>
            </li>
          {/each}
          {#if mainReasons.length > 0}<li>Also {formatReasons(mainReasons)}</li>{/if}
        </ul>
      {/if}
    {/each}
    {const similarGrades = $derived(view.grades.filter(({ id }) => explanation?.similarIds.includes(id)))}
    {#if similarGrades.length > 0}
      <p>
        <strong>Most like</strong>
        {similarGrades
          .map(({ label, total, status }) => (status === 'marked' ? `${label} (you gave ${total})` : label))
          .join(', ')}
      </p>
    {/if}
    {#if trainedModelId}<p class="muted">Scored with your trained model no. {trainedModelId}.</p>{/if}
  {/if}
</details>

<style>
  details {
    padding: 0.4rem 1.1rem 0 1.3rem;
  }

  p {
    margin-top: 0.35rem;
    font-size: 0.88rem;
  }

  strong {
    font-weight: 600;
  }

  ul {
    padding-left: 1.1rem;
    font-size: 0.88rem;
    overflow-wrap: anywhere;
  }
</style>
