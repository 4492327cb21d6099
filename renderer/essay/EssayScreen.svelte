<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { ClassView } from '../../main/api/views.ts';
  import type { ProofreadingIssue } from '../../main/domain/feedback/proofreading.ts';
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { SpanType } from '../../models/reader/reading.ts';
  import { callApi } from '../api.ts';
  import { maskAuthor } from '../class/anonymity.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { DraftState } from '../finals/draft-state.svelte.ts';
  import { addHistoryListener, undoLastStep, undoState, type RevertedStep } from '../history/history.svelte.ts';
  import { isInDialog, isPlainKey, isTyping } from '../keys.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import StudentPage from '../student/StudentPage.svelte';
  import TextChanges from '../student/TextChanges.svelte';
  import { EssayCursor } from './essay-cursor.svelte.ts';
  import EssayHeader from './EssayHeader.svelte';
  import EssayNotes from './EssayNotes.svelte';
  import EssaySidebar, { type SidebarTab } from './EssaySidebar.svelte';
  import EssayText from './EssayText.svelte';
  import { applyHighlight, type Passage } from './highlight-edits.ts';
  import type { ActiveCriterion } from './model-scores.svelte.ts';
  import { setNameMask } from './name-mask.ts';
  import { maskParts } from './paper-text.ts';
  import type { EssayQueue } from './queue.ts';
  import PaperView from './PaperView.svelte';
  import ReadingBar from './ReadingBar.svelte';
  import { RowNavigation } from './row-navigation.svelte.ts';
  import RubricColumn from './RubricColumn.svelte';
  import SpanTypeFilter from './SpanTypeFilter.svelte';
  import TaskPanel from './TaskPanel.svelte';

  interface Props {
    view: ClassView;
    queue: EssayQueue;
    onchanged: (essayId: number) => Promise<void>;
    onclose: () => void;
  }
  const { view, queue: initialQueue, onchanged, onclose }: Props = $props();

  const cursor = new EssayCursor(untrack(() => initialQueue));
  const { loader } = cursor;

  let essayPane = $state<HTMLElement>();
  let paperView = $state<PaperView>();
  let sidebar = $state<EssaySidebar>();
  let proofreadingIssues = $state.raw<ProofreadingIssue[]>([]);
  let isStudentPageOpen = $state(false);
  let isTaskOpen = $state(false);
  let hasOpenedTask = $state(false);
  const hiddenTypes = new SvelteSet<SpanType>();

  const id = $derived(cursor.essayId);
  const grade = $derived(view.grades.find((each) => each.id === id));
  const isLast = $derived(cursor.isLast);
  const isScored = $derived(grade?.status !== 'unscored');

  const loadedId = $derived(loader.value?.id);
  const loadedGrade = $derived(view.grades.find((each) => each.id === loadedId));
  const essay = $derived(
    loader.value && preferences.hideNames
      ? { ...loader.value, excludedParts: maskParts(loader.value, loadedGrade) }
      : loader.value,
  );
  /** A narrative or a worksheet has no argument structure. */
  const hasOutline = $derived(view.assignment.genre !== 'narrative' && !view.isMarkedByQuestion);
  const spans = $derived(hasOutline ? essay?.spans : null);
  const text = $derived(essay?.text ? maskAuthor(essay.text, loadedGrade) : null);
  // The marking panel shows `grade` while the text of `loadedGrade` is still on screen.
  const maskNames = setNameMask((value) => maskAuthor(maskAuthor(value, grade), loadedGrade));
  const draft = new DraftState(
    () => view,
    () => id,
  );
  let tab = $state<SidebarTab>(untrack(() => (draft.isFinal ? 'Draft' : hasOutline ? 'Outline' : 'Comments')));
  let focusedPassage = $state.raw<Passage & { essayId?: number }>();
  const shownFocusedPassage = $derived(focusedPassage?.essayId === loadedId ? focusedPassage : undefined);

  const { criteria } = $derived(view.assignment.rubric);
  const navigation = new RowNavigation(cursor, () => view);
  const { isRow } = $derived(navigation);
  let active = $state.raw<ActiveCriterion>();
  const activeIndex = $derived(active?.essayId === loadedId ? active?.index : undefined);
  const activePassages = $derived(
    essay?.criterionPassages[activeIndex ?? -1]?.[active?.isRevealed ? 'revealed' : 'blind'] ?? [],
  );
  const hasActivePassages = $derived(activePassages.length > 0);

  function locatePassage({ partIndex, start, end }: Passage, essayId = loadedId): void {
    focusedPassage = { partIndex, start, end, essayId };
    paperView?.showText();
  }

  $effect(() => {
    if (draft.shownChanges) untrack(() => paperView?.showText());
  });

  $effect(() => {
    // Not `essay` or `activePassages`: a reload after a comment must not scroll the text.
    void [loadedId, activeIndex, isRow && hasActivePassages];
    untrack(() => {
      const passage = isRow ? activePassages.at(0) : essay?.questionPassages[activeIndex ?? -1];
      focusedPassage = passage && { ...passage, essayId: loadedId };
    });
  });

  // A pre-effect, so that this request precedes the one for scores, which is slower in a large class.
  $effect.pre(() => {
    // `isScored` reloads an essay that was opened before its analysis, to get its spans.
    // `tab` and `isTaskOpen` reload the latest comment bodies, for a sidebar that is mounted again.
    void [isScored, tab, isTaskOpen];
    void loader.load();
  });

  $effect(() => {
    if (loadedId === id && !isLast) void cursor.prefetchNext();
  });

  async function saveHighlights(highlights: Highlight[] | null): Promise<void> {
    await callApi('correctHighlights', { essayId: essay!.id, spans: highlights });
    await loader.load();
    if (highlights === null) showNotice('Back to the model’s highlights.', { undo: undoLastStep });
  }

  function showPassage(passage: Passage): void {
    if (draft.shownChanges) draft.toggleDiff();
    locatePassage(passage);
  }

  async function addComment(passage: Passage): Promise<void> {
    isTaskOpen = false;
    await tick();
    await sidebar?.addComment(passage, '');
  }

  function toggleTask(): void {
    [isTaskOpen, hasOpenedTask] = [!isTaskOpen, true];
    if (!isTaskOpen) essayPane?.focus({ preventScroll: true });
  }

  /** Points may be half typed by the time that the essay has loaded. */
  function focusEssayPane(pane: HTMLElement): void {
    if (!document.activeElement?.matches('input[type="number"]')) pane.focus({ preventScroll: true });
  }

  async function showRevertedEssay({ essayId = id }: RevertedStep): Promise<void> {
    if (navigation.moveToRevertedStep(essayId)) await loader.load();
    else onclose();
  }
  onMount(() => addHistoryListener({ flush: navigation.snapshotGrades, reload: showRevertedEssay }));

  function handleKeydown(event: KeyboardEvent): void {
    const { key } = event;
    if (key === 'Escape' && !isInDialog()) {
      // In an input, Escape moves the focus out, which re-enables the marking shortcuts.
      if (isTyping(event)) essayPane?.focus({ preventScroll: true });
      else if (isTaskOpen) toggleTask();
      else onclose();
    }
    if (isTyping(event)) return;
    if (isPlainKey(event, 'd')) draft.toggleDiff();
    if (key === 'ArrowLeft') cursor.move(-1);
    if (key === 'ArrowRight') cursor.move(1);
  }
</script>

<svelte:window onkeydown={handleKeydown} />

<div class="screen">
  <EssayHeader
    {cursor}
    {grade}
    onresethighlights={() => saveHighlights(null)}
    onshowstudent={() => (isStudentPageOpen = true)}
    {onclose}
  />
  <div class="columns">
    {#if hasOpenedTask}<TaskPanel assignment={view.assignment} isOpen={isTaskOpen} onclose={toggleTask} />{/if}
    {#key loadedId}
      {#if essay && text !== null && !isTaskOpen}{#key undoState.revision}
          <EssaySidebar
            grade={loadedGrade}
            bind:this={sidebar}
            bind:tab
            {essay}
            {text}
            {hasOutline}
            {draft}
            hasSource={view.assignment.sources.length > 0}
            onissues={(issues) => (proofreadingIssues = issues)}
            onlocate={showPassage}
            onchanged={loader.load}
          />{/key}
      {/if}
    {/key}
    <div class="essay-column">
      <ReadingBar
        criterionName={criteria[activeIndex ?? -1]?.name}
        passages={activePassages}
        focusedPassage={shownFocusedPassage}
        {isRow}
        {isTaskOpen}
        onlocate={showPassage}
        ontoggletask={toggleTask}
      />
      {#key loadedId}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <main class="scroller" tabindex="0" bind:this={essayPane} {@attach focusEssayPane}>
          <LoadingStatus {loader} />
          {#if essay && grade && !loader.errorMessage}
            <PaperView bind:this={paperView} {essay}>
              {#snippet notes()}
                <EssayNotes
                  essay={{ ...essay, text }}
                  flags={essay.id === id ? grade.flags : []}
                  classmates={view.grades}
                />
              {/snippet}
              {#if spans && !draft.shownChanges}<SpanTypeFilter {spans} {hiddenTypes} />{/if}
              {#if draft.shownChanges}
                <TextChanges changes={draft.shownChanges} {maskNames} />
              {:else if text !== null}
                <EssayText
                  essay={{ ...essay, text }}
                  spans={spans?.filter(({ type }) => !hiddenTypes.has(type)) ?? []}
                  {proofreadingIssues}
                  checkedPassages={activePassages}
                  focusedPassage={shownFocusedPassage}
                  oncomment={addComment}
                  onhighlight={spans
                    ? (passage, type) => saveHighlights(applyHighlight(text, spans, passage, type))
                    : undefined}
                />
              {/if}
            </PaperView>
          {/if}
        </main>
      {/key}
    </div>
    <RubricColumn
      {view}
      {grade}
      {cursor}
      {navigation}
      {onchanged}
      onactive={(criterion) => (active = criterion)}
      onlocate={(passage) => locatePassage(passage, id)}
      {onclose}
    />
  </div>
</div>
{#if isStudentPageOpen && grade}<StudentPage
    {grade}
    onchanged={() => onchanged(id)}
    onclose={() => (isStudentPageOpen = false)}
  />{/if}

<style>
  .screen {
    position: fixed;
    inset: 0;
    z-index: 2;
    display: flex;
    flex-direction: column;
    background: var(--surface);
  }

  .columns {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow-x: auto;
  }

  .essay-column {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 20rem;
  }

  main {
    outline: none;
  }
</style>
