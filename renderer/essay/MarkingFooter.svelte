<script lang="ts">
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { getWorkNoun } from '../class/work-noun.ts';
  import { formatFinalGrade } from '../grade-wording.ts';
  import { preferences } from '../preferences.svelte.ts';

  interface Props {
    grade: Grade;
    maxTotal: number;
    isRevealed: boolean;
    isLast: boolean;
    onfeedback: () => void;
    onfinish: () => void;
  }

  const { grade, maxTotal, isRevealed, isLast, onfeedback, onfinish }: Props = $props();
  const noun = getWorkNoun();

  /** False while the total would disclose the model's hidden scores. */
  const isTotalVisible = $derived(isRevealed || grade.status === 'marked' || grade.isConfirmed);
  const isApproval = $derived(
    isRevealed && !grade.isFinalised && grade.status !== 'marked' && grade.status !== 'approved',
  );

  /** The next essay's button takes this one's position, so the second click of a double click would land on it. */
  function handleFinishClick({ detail }: MouseEvent): void {
    if (detail <= 1) onfinish();
  }

  /** A held Enter would activate a focused button repeatedly. */
  function preventKeyRepeat(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  }
</script>

<footer>
  <div class="row">
    <span class="grow total">
      Total <strong>{(isTotalVisible ? grade.total : null) ?? '–'}</strong>
      <span class="muted">/ {maxTotal}</span>
      <span class="final-grade">{grade.excused ? 'Excused' : isTotalVisible ? formatFinalGrade(grade) : ''}</span>
    </span>
    <button title="Feedback for the student (F)" onclick={onfeedback}>Feedback…</button>
    <button class="primary" onclick={handleFinishClick} onkeydown={preventKeyRepeat}>
      {isApproval ? (isLast ? 'Approve' : 'Approve and next') : isLast ? 'Done' : `Next ${noun.current}`}
    </button>
  </div>
  <p class="muted row">
    <span class="grow"><kbd>Enter</kbd> moves on</span><label>
      <input type="checkbox" bind:checked={preferences.describeAllCriteria} /> Describe every row
    </label>
  </p>
</footer>

<style>
  footer {
    padding: 0.6rem 1.1rem 0.6rem 1.3rem;
    border-top: 1px solid var(--border);
  }

  footer p {
    margin-top: 0.3rem;
    font-size: 0.86rem;
  }

  .total {
    white-space: nowrap;
  }

  .final-grade {
    display: block;
    min-height: 1lh;
    line-height: 1.2;
  }

  .total strong {
    font-size: 1.3rem;
  }
</style>
