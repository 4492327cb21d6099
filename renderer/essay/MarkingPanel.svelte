<script lang="ts">
  import PQueue from 'p-queue';
  import { onMount, tick, untrack } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import FeedbackDialog from '../feedback/FeedbackDialog.svelte';
  import { addHistoryListener } from '../history/history.svelte.ts';
  import { describeInactiveOverride } from '../grade-wording.ts';
  import { showNotice } from '../notice.svelte.ts';
  import CriterionMarker from './CriterionMarker.svelte';
  import GradeAdjustments from './GradeAdjustments.svelte';
  import type { Passage } from './highlight-edits.ts';
  import { getMarkingShortcut, recordKeyboardFocus, type MarkingShortcut } from './marking-shortcuts.ts';
  import MarkingFooter from './MarkingFooter.svelte';
  import { ModelScores, type ActiveCriterion } from './model-scores.svelte.ts';
  import type { EssayQueue, RowPurpose } from './queue.ts';
  import { findNextIndex, isSettled } from './row-progress.ts';
  import ScoreReasons from './ScoreReasons.svelte';
  import ScoreSummary from './ScoreSummary.svelte';
  import ScoreVisibilityBar from './ScoreVisibilityBar.svelte';
  import { describeEssayScores } from './visibility-wording.ts';

  interface Props {
    view: ClassView;
    grade: Grade;
    queue: EssayQueue;
    isLast: boolean;
    onchanged: (essayId: number) => Promise<void>;
    onnext: () => void;
    onactive: (active: ActiveCriterion) => void;
    onlocate: (passage: Passage) => void;
    oncorrected: () => Promise<void>;
    onrow: (criterionIndex: number, purpose: RowPurpose) => void;
    /** The criterion to start at, if not the first open one. */
    startIndex?: number;
  }
  const { view, grade, queue, isLast, onchanged, onnext, onactive, onlocate, oncorrected, onrow, startIndex }: Props =
    $props();

  const { purpose, isRandom } = $derived(queue);
  const { criteria } = $derived(view.assignment.rubric);
  const essayId = untrack(() => grade.id);
  const unsettledStates = $derived(grade.cells.map((cell) => !isSettled(cell)));

  const isCovered = untrack(() => view.coveredIds.includes(essayId));
  const wasShown = untrack(() => !isCovered && grade.cells.some((cell) => cell?.by === 'model'));
  const scores = new ModelScores(
    essayId,
    () => view,
    untrack(() => purpose === 'review' || (purpose === 'browse' && !view.isInFirstRound && !isCovered)),
  );
  const { isRevealed, estimates } = $derived(scores);
  let activeIndex = $state(untrack(() => startIndex ?? Math.max(0, unsettledStates.indexOf(true))));
  const markers: CriterionMarker[] = $state([]);
  let isFeedbackOpen = $state(false);
  const hasSuspendedOverride = $derived(
    grade.inactiveOverride !== null && grade.inactiveOverride.reason !== 'other-version',
  );
  /** The next essay has been requested, so a queued action must not act on this one again. */
  let isFinished = false;
  /** Serialises actions, since key events can arrive faster than marks are saved. */
  const actionQueue = new PQueue({ concurrency: 1 });
  onMount(() => addHistoryListener({ flush: () => actionQueue.onIdle() }));

  $effect(() => onactive({ essayId, index: activeIndex, isRevealed }));

  async function saveMark(index: number, value: number | null): Promise<void> {
    await callApi('saveMark', {
      essayId,
      criterionId: criteria[index].id,
      value,
      origin: isRandom ? 'random' : purpose === 'mark' ? 'suggested' : 'teacher',
    });
    await onchanged(essayId);
  }

  function advanceFrom(index: number): void {
    activeIndex = findNextIndex(unsettledStates, index, unsettledStates[index]) ?? index;
  }

  function setMark(index: number, value: number | null): Promise<void> {
    if (value === null) activeIndex = index;
    else advanceFrom(index);
    return actionQueue.add(async () => {
      if (isFinished) return;
      return saveMark(index, value);
    });
  }

  async function finishEssay(): Promise<void> {
    // While `estimates` is loading, the scores to approve are not on screen yet.
    if (isFinished || (isRevealed && !estimates && !grade.isFinalised)) return;
    if (hasSuspendedOverride && !grade.isFinalised && purpose !== 'browse')
      return showNotice('Type a new total, or choose “Use the rubric’s total”.');
    if (!grade.isFinalised && (isRevealed ? grade.cells.includes(null) : purpose === 'mark')) {
      activeIndex = isRevealed ? grade.cells.indexOf(null) : unsettledStates.indexOf(true);
      return showNotice(`${criteria[activeIndex].name} still needs your mark.`);
    }
    const approval = isRevealed &&
      !grade.isFinalised && {
        essayId,
        rubricVersionId: view.assignment.rubric.versionId,
        scores: grade.cells.map((cell) => cell!.score),
      };
    isFinished = true;
    // Request the next essay first, so that it is not queued behind the reload that approval triggers.
    onnext();
    await tick();
    if (approval) await callApi('approveEssay', approval).then(() => onchanged(essayId));
  }

  const openFeedback = (): Promise<void> => actionQueue.add(async () => void (isFeedbackOpen = true));

  function openRow(): void {
    const index = activeIndex;
    if (!view.isMarkedByQuestion) void actionQueue.add(async () => onrow(index, isRevealed ? 'review' : 'mark'));
  }

  async function withdrawApproval(): Promise<void> {
    await callApi('withdrawApproval', { essayId });
    await onchanged(essayId);
  }

  async function deleteOverride(): Promise<void> {
    await callApi('saveAdjustment', { essayId, adjustment: { totalOverride: null } });
    await onchanged(essayId);
  }

  function runShortcut(shortcut: MarkingShortcut): void {
    if (shortcut.type === 'mark') void setMark(activeIndex, shortcut.points);
    else if (shortcut.type === 'move')
      activeIndex = Math.max(0, Math.min(activeIndex + shortcut.offset, criteria.length - 1));
    else if (shortcut.type === 'finish') void actionQueue.add(finishEssay);
    else if (shortcut.type === 'feedback') void openFeedback();
    else if (shortcut.type === 'reveal') scores.reveal();
    else if (shortcut.type === 'toggle-row') openRow();
    else markers[activeIndex].focusPointsInput();
  }

  function handleKeydown(event: KeyboardEvent): void {
    const shortcut = getMarkingShortcut(event, criteria[activeIndex]);
    if (!shortcut) return;
    runShortcut(shortcut);
    // The digit's default action types it into the field that has just been focused.
    if (shortcut.type !== 'type-points') event.preventDefault();
  }
</script>

<svelte:window onkeydown={handleKeydown} onfocusin={recordKeyboardFocus} />

<aside class="rubric-panel" aria-label="Rubric">
  <ScoreVisibilityBar
    message={describeEssayScores(grade, isRevealed, wasShown)}
    onreveal={isRevealed || grade.wordCount === null ? undefined : scores.reveal}
    onwithdraw={grade.status === 'approved' ? withdrawApproval : undefined}
  />
  {#if grade.inactiveOverride && (hasSuspendedOverride || !grade.isFinalised)}
    <div class="lapsed" role="status">
      {describeInactiveOverride(grade.inactiveOverride, view.maxTotal)}
      {#if hasSuspendedOverride}
        Type a new one under “My total”, or: <button onclick={deleteOverride}>Use the rubric’s total</button>
      {/if}
    </div>
  {/if}
  <div class="scroller">
    {#each criteria as criterion, index (criterion.id)}
      <CriterionMarker
        bind:this={markers[index]}
        {view}
        {grade}
        {index}
        {scores}
        isActive={index === activeIndex}
        onmark={(value) => setMark(index, value)}
        onadvance={() => advanceFrom(index)}
        onselect={() => (activeIndex = index)}
        onrow={view.isMarkedByQuestion ? undefined : openRow}
        {onlocate}
        {oncorrected}
      />
    {/each}
    {#if estimates?.some(Boolean)}<ScoreReasons {view} {essayId} />{/if}
    <GradeAdjustments {grade} onchanged={() => onchanged(essayId)} />
  </div>
  {#if estimates && criteria.length > 1 && !view.isMarkedByQuestion}<ScoreSummary {criteria} cells={grade.cells} />{/if}
  <MarkingFooter
    {grade}
    maxTotal={view.maxTotal}
    {isRevealed}
    {isLast}
    onfeedback={openFeedback}
    onfinish={() => actionQueue.add(finishEssay)}
  />
</aside>
{#if isFeedbackOpen}<FeedbackDialog
    {grade}
    includeModelScores={isRevealed}
    onclose={() => (isFeedbackOpen = false)}
  />{/if}

<style>
  .lapsed {
    padding: 0.5rem 1.1rem 0.5rem 1.3rem;
    background: var(--warning-background);
    font-size: 0.88rem;
  }

  .lapsed button {
    padding-block: 0.1rem;
  }
</style>
