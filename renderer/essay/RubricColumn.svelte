<!-- The rubric beside an essay: one row while it is taken across the class, and otherwise all of them. -->
<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { undoState } from '../history/history.svelte.ts';
  import type { EssayCursor } from './essay-cursor.svelte.ts';
  import type { Passage } from './highlight-edits.ts';
  import MarkingPanel from './MarkingPanel.svelte';
  import type { ActiveCriterion } from './model-scores.svelte.ts';
  import type { RowNavigation } from './row-navigation.svelte.ts';
  import RowPanel from './RowPanel.svelte';

  interface Props {
    view: ClassView;
    grade: Grade | undefined;
    cursor: EssayCursor;
    navigation: RowNavigation;
    onchanged: (essayId: number) => Promise<void>;
    onactive: (criterion: ActiveCriterion) => void;
    onlocate: (passage: Passage) => void;
    onclose: () => void;
  }
  const { view, grade, cursor, navigation, onchanged, onactive, onlocate, onclose }: Props = $props();

  const { queue, essayId, isLast } = $derived(cursor);
  const { isRow, rowIndex } = $derived(navigation);

  function activateCriterion(criterion: ActiveCriterion): void {
    onactive(criterion);
    navigation.returnIndex = undefined;
  }
</script>

<div>
  {#key queue}
    {#key `${essayId} ${undoState.revision}`}
      {#if grade && rowIndex >= 0}
        <RowPanel
          {view}
          {grade}
          {cursor}
          index={rowIndex}
          {onchanged}
          {onactive}
          {onlocate}
          onwholerubric={navigation.openWholeRubric}
          {onclose}
        />
      {:else if grade && !isRow}
        <MarkingPanel
          {view}
          {grade}
          {queue}
          {isLast}
          startIndex={navigation.returnIndex}
          {onchanged}
          onactive={activateCriterion}
          {onlocate}
          oncorrected={cursor.loader.load}
          onrow={navigation.openRow}
          onnext={() => (isLast ? onclose() : cursor.move(1))}
        />
      {/if}
    {/key}
  {/key}
</div>

<style>
  div {
    display: contents;
  }

  div > :global(.rubric-panel) {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(24rem, 31vw, 32rem);
    border-left: 1px solid var(--border);
    background: var(--background);
  }

  div > :global(.rubric-panel > .scroller) {
    scrollbar-gutter: auto;
  }
</style>
