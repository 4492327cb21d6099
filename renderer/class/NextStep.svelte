<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { countOpenAnswers } from '../answers/progress.ts';
  import { callApi } from '../api.ts';
  import { formatCount } from '../wording.ts';
  import { isHeldAsLate } from './filters.ts';
  import { isUnfinalised } from './order.ts';
  import { getWorkNoun } from './work-noun.ts';

  interface Props {
    view: ClassView;
    onmark: () => void;
    onreview: () => void;
    onagreement: () => void;
    onexport: () => void;
    onquestions: () => void;
    onmissing: () => void;
  }
  const { view, onmark, onreview, onagreement, onexport, onquestions, onmissing }: Props = $props();
  const noun = getWorkNoun();

  const { progress, unanalysedCount, markedCount, targetMarkedCount, isInFirstRound, grades } = $derived(view);
  const id = $derived(view.assignment.id);
  const workName = $derived(view.isMarkedByQuestion ? 'answers' : 'essays');
  const unfinalisedCount = $derived(grades.filter(isUnfinalised).length);
  const missingCount = $derived(view.missingWork.filter(({ status }) => status === 'missing').length);
  const isAnyHeld = $derived(grades.some((grade) => isHeldAsLate(view, grade)));
  const forecastText = $derived(
    view.expectedAgreementGain < 0.5
      ? 'Ten more marks would add little.'
      : `Ten more marks usually bring about ${Math.round(view.expectedAgreementGain)} more in 100 scores to match yours.`,
  );
</script>

{#snippet message(title: string, detail: string)}
  <div class="grow">
    <h2>{title}</h2>
    <p class="muted">{detail}</p>
  </div>
{/snippet}

<section class="card row" aria-label="Next step">
  {#if progress}
    {@render message(
      { opening: 'Opening the files…', reading: `Reading the ${workName}…`, checking: `Checking the ${workName}…` }[
        progress.stage
      ],
      progress.total > 0 ? `${progress.done} of ${progress.total}` : 'One moment',
    )}
    <progress aria-label="Progress" max={progress.total || 1} value={progress.done}></progress>
    <button onclick={() => callApi('cancelJob', { id })}>Cancel</button>
  {:else if unanalysedCount > 0}
    {@render message(
      `${formatCount(unanalysedCount, `${noun.current} has`, `${noun.current}s have`)} not been read yet`,
      'They get scores and highlights once the model has read them.',
    )}
    <button class="primary" onclick={() => callApi('analyseEssays', { id })}>Read them now</button>
  {:else if view.isMarkedByQuestion && unfinalisedCount > 0}
    {const openCounts = $derived(countOpenAnswers(view))}
    {@render message(
      `${formatCount(
        openCounts.reduce((sum, count) => sum + count),
        'answer is',
        'answers are',
      )} left to mark`,
      'Mark a question at a time. Answers that say the same thing are marked together, and the app scores the rest.',
    )}
    <button class="primary" onclick={onquestions}>Mark by question</button>
  {:else if isInFirstRound && !view.isMarkedByQuestion}
    {@render message(
      grades.some(({ cells }) => cells.some((cell) => cell?.firstEstimate))
        ? view.links.draft
          ? 'These first estimates start from the draft'
          : 'These scores are first estimates'
        : 'The model is learning your standard',
      `Mark ${formatCount(targetMarkedCount - markedCount, markedCount > 0 ? 'more essay' : 'essay')} that the app picks, and it rescores the rest as you would.`,
    )}
    <button class="primary" onclick={onmark}>{markedCount > 0 ? 'Continue marking' : 'Start marking'}</button>
  {:else if unfinalisedCount > 0}
    {@render message(
      `The model has learned from your ${formatCount(markedCount, 'marked essay')}`,
      `${formatCount(unfinalisedCount, 'essay is', 'essays are')} left to review, least certain first. ${forecastText}`,
    )}
    <button onclick={onagreement}>How well does it agree?</button>
    <button onclick={onmark}>Mark {targetMarkedCount - markedCount} more</button>
    <button class="primary" onclick={onreview}>Review</button>
  {:else}
    {@render message(
      `Every ${view.isMarkedByQuestion ? 'answer' : 'essay'} is marked or approved`,
      missingCount > 0
        ? `${formatCount(missingCount, 'student has', 'students have')} handed nothing in, and will be left without a grade.`
        : isAnyHeld
          ? 'Only the late work is left to settle.'
          : 'The grades are ready for your gradebook.',
    )}
    {#if missingCount > 0}<button onclick={onmissing}>Show missing work</button>{/if}
    <button class="primary" onclick={onexport}>Export grades</button>
  {/if}
</section>

<style>
  section {
    padding: 0.4rem 0.6rem 0.4rem 0.9rem;
    border-color: transparent;
    background: var(--accent-background);
  }

  h2 {
    font-size: 1rem;
    line-height: 1.3;
  }

  progress {
    width: 40%;
  }
</style>
