<script lang="ts" module>
  /** By queue, so that long descriptions keep their scroll position from one essay to the next. */
  const scrollTops = new WeakMap<object, number>();
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import Tabs from '../components/Tabs.svelte';
  import FeedbackDialog from '../feedback/FeedbackDialog.svelte';
  import { showNotice } from '../notice.svelte.ts';
  import { FLAG_LABELS } from '../wording.ts';
  import CriterionMarker from './CriterionMarker.svelte';
  import type { EssayCursor } from './essay-cursor.svelte.ts';
  import GradeAdjustments from './GradeAdjustments.svelte';
  import type { Passage } from './highlight-edits.ts';
  import { getMarkingShortcut, recordKeyboardFocus } from './marking-shortcuts.ts';
  import { ModelScores, type ActiveCriterion } from './model-scores.svelte.ts';
  import type { EssayQueue } from './queue.ts';
  import { computeRowProgress, findNextIndex, isCellOpen } from './row-progress.ts';
  import RowChooser from './RowChooser.svelte';
  import RowEnd from './RowEnd.svelte';
  import ScoreReasons from './ScoreReasons.svelte';
  import ScoreVisibilityBar from './ScoreVisibilityBar.svelte';
  import { describeRowScore } from './visibility-wording.ts';

  interface Props {
    view: ClassView;
    grade: Grade;
    cursor: EssayCursor;
    /** The criterion's index in the rubric. */
    index: number;
    onchanged: (essayId: number) => Promise<void>;
    onactive: (active: ActiveCriterion) => void;
    onlocate: (passage: Passage) => void;
    onwholerubric: () => void;
    onclose: () => void;
  }
  const { view, grade, cursor, index, onchanged, onactive, onlocate, onwholerubric, onclose }: Props = $props();

  // The panel is mounted again for each essay and queue.
  const { queue, essayId, index: queueIndex } = untrack(() => cursor);
  const criterion = untrack(() => view.assignment.rubric.criteria[index]);
  const cellId = { essayId, criterionId: criterion.id };
  const wasOpen = untrack(() => isCellOpen(grade, index));
  const isCovered = untrack(() => view.coveredCells[essayId]?.includes(index) ?? false);
  const wasShown = untrack(() => !isCovered && grade.cells[index]?.by === 'model');
  const isReview = queue.purpose === 'review';
  const isReserved = untrack(() => isReview && isCovered && view.isCriterionInFirstRound[index]);
  const scores = new ModelScores(essayId, () => view, isReview && !isReserved, criterion.id);

  let marker: CriterionMarker;
  let isAtEnd = $state(false);
  let isFeedbackOpen = $state(false);
  /** True from the request that saves a mark, which `grade` reflects later. */
  let hasNewMark = false;
  let pendingWrite: Promise<unknown> = Promise.resolve();
  const cell = $derived(grade.cells[index]);
  const isOpen = $derived(isCellOpen(grade, index));
  const estimate = $derived(scores.getShownEstimate(grade, index));
  const progress = $derived(computeRowProgress(view.grades, queue.ids, index));
  const { essayCount, openIds } = $derived(progress);
  const isDone = $derived(isAtEnd && openIds.length === 0);

  $effect(() => onactive({ essayId, index, isRevealed: scores.isRevealed }));

  /** The next essay opens before `request` resolves, so a failure returns to this one. */
  function trackWrite(request: Promise<unknown>): Promise<void> {
    const write = request.then(
      () => onchanged(essayId),
      (error: unknown) => {
        hasNewMark = false;
        if (cursor.queue === queue) cursor.moveTo(queueIndex);
        throw error;
      },
    );
    pendingWrite = write;
    return write;
  }

  function saveMark(value: number | null): Promise<void> {
    hasNewMark = value !== null;
    return trackWrite(callApi('saveMark', { ...cellId, value, origin: 'teacher' }));
  }

  const withdrawApproval = (): Promise<void> => trackWrite(callApi('withdrawApproval', cellId));

  function advance(): void {
    const openIdSet = new Set(openIds);
    const openStates = queue.ids.map((id) => openIdSet.has(id));
    const nextIndex = findNextIndex(openStates, queueIndex, wasOpen);
    if (nextIndex !== undefined) cursor.moveTo(nextIndex);
    // The caller of `trackWrite` reports a failure.
    else
      void pendingWrite.then(
        () => (isAtEnd = true),
        () => undefined,
      );
  }

  function finishEssay(): void {
    if (hasNewMark || !isOpen)
      return isAtEnd && openIds.length > 0 ? cursor.moveTo(queue.ids.indexOf(openIds[0])) : advance();
    if (!cell || !scores.isRevealed) return showNotice(`${criterion.name} still needs your mark. Press → to skip it.`);
    // Until `estimate` has loaded, the score to approve is not on screen.
    if (!estimate) return;
    const { versionId: rubricVersionId } = view.assignment.rubric;
    void trackWrite(callApi('approveCriterion', { ...cellId, rubricVersionId, score: estimate.score }));
    advance();
  }

  function setMark(points: number | null): void {
    if (points === null) {
      if (hasNewMark || cell?.by === 'teacher') void saveMark(null);
      else if (cell?.isApproved) void withdrawApproval();
      return;
    }
    void saveMark(points);
    advance();
  }

  function handleKeydown(event: KeyboardEvent): void {
    const shortcut = getMarkingShortcut(event, criterion);
    // The vertical arrows keep their default action, which scrolls the essay.
    if (!shortcut || shortcut.type === 'move') return;
    // The digit's default action types it into the field that has just been focused.
    if (shortcut.type === 'type-points') return marker.focusPointsInput();
    event.preventDefault();
    if (shortcut.type === 'mark') setMark(shortcut.points);
    else if (shortcut.type === 'finish') finishEssay();
    else if (shortcut.type === 'reveal') scores.reveal();
    else if (shortcut.type === 'feedback') isFeedbackOpen = true;
    else onwholerubric();
  }

  const openQueue = (nextQueue: EssayQueue): void => cursor.openQueue(nextQueue);

  function setPurpose(name: 'Mark' | 'Review'): void {
    openQueue({ ...queue, purpose: name === 'Mark' ? 'mark' : 'review', startIndex: queueIndex });
  }
</script>

<svelte:window onkeydown={handleKeydown} onfocusin={recordKeyboardFocus} />

<aside class="rubric-panel" aria-label="Rubric">
  <header>
    <div class="row">
      <div class="grow">
        <Tabs
          label="This row"
          names={['Mark', 'Review']}
          bind:current={() => (isReview ? 'Review' : 'Mark'), setPurpose}
        />
      </div>
      <RowChooser label="Another row…" {view} essayIds={queue.ids} onqueue={openQueue} />
      <button class="subtle" title="Back to the whole rubric (R)" onclick={onwholerubric}>All rows</button>
    </div>
    <div class="row muted">
      <progress class="grow" aria-label="Progress on this row" max={essayCount} value={essayCount - openIds.length}
      ></progress>
      <span role="status">{essayCount - openIds.length} of {essayCount} done</span>
    </div>
  </header>
  <ScoreVisibilityBar
    message={describeRowScore(cell, { isRevealed: scores.isRevealed, wasShown, isReserved })}
    onreveal={cell && !cell.isApproved && !scores.isRevealed && !criterion.teacherOnly ? scores.reveal : undefined}
    onwithdraw={cell?.isApproved ? withdrawApproval : undefined}
  />
  <div
    class="scroller"
    onscroll={({ currentTarget }) => scrollTops.set(queue, currentTarget.scrollTop)}
    {@attach (scroller) => scroller.scrollTo({ top: scrollTops.get(queue) })}
  >
    {#if isAtEnd && !isOpen}
      <RowEnd {view} criterionName={criterion.name} essayIds={queue.ids} {progress} onqueue={openQueue} />
    {/if}
    <CriterionMarker
      bind:this={marker}
      {view}
      {grade}
      {index}
      {scores}
      isActive
      onmark={saveMark}
      onadvance={advance}
      {onlocate}
      oncorrected={cursor.loader.load}
    />
    {#if scores.estimates?.[index]}<ScoreReasons {view} {...cellId} />{/if}
    <GradeAdjustments {grade} onchanged={() => onchanged(essayId)} />
  </div>
  {#if grade.flags.length > 0 || grade.excused}
    <!-- The essay opens scrolled past its notes. These are below the levels, which must not move between essays. -->
    <p class="row flags">
      {#if grade.excused}<span class="tag">Excused</span>{/if}
      {#each grade.flags as { kind } (kind)}
        <span class="tag" title={FLAG_LABELS[kind].reason}>{FLAG_LABELS[kind].name}</span>
      {/each}
    </p>
  {/if}
  <footer class="row">
    <span class="muted grow">A digit marks</span>
    {#if isDone}<button class="primary" onclick={onclose}>Back to the table</button>
    {:else}
      <button class="primary" onclick={finishEssay}>
        {isOpen && cell && scores.isRevealed ? 'Approve this score' : 'Next essay'}
      </button>
    {/if}
  </footer>
</aside>
{#if isFeedbackOpen}<FeedbackDialog {grade} includeModelScores={false} onclose={() => (isFeedbackOpen = false)} />{/if}

<style>
  header {
    padding: 0.2rem 0.6rem 0.3rem 0.8rem;
    border-bottom: 1px solid var(--border);
  }

  header .row:first-child {
    gap: 0.1rem;
  }

  header .muted {
    padding: 0.15rem 0.5rem 0;
  }

  .flags {
    flex-wrap: wrap;
    gap: 0.3rem;
    padding: 0.4rem 1.1rem 0.4rem 1.3rem;
  }

  footer {
    padding: 0.6rem 1.1rem 0.6rem 1.3rem;
    border-top: 1px solid var(--border);
  }

  span.muted,
  header .muted {
    font-size: 0.88rem;
  }
</style>
