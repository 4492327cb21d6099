<script lang="ts">
  import type { AnswerGroupView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import type { Criterion } from '../../main/domain/rubrics/rubric.ts';
  import { splitAtRanges } from '../essay/segments.ts';
  import { FLAG_LABELS, formatCount } from '../wording.ts';
  import { describeScore, maskAnswer } from './answer-wording.ts';
  import { listEssayIds } from './groups.ts';

  interface Props {
    group: AnswerGroupView;
    criterion: Criterion;
    gradesById: Map<number, Grade>;
    /** Undefined unless this group is selected. */
    selectedId: number | undefined;
    onselect: (essayId: number) => void;
    onseparate: () => void;
    onopen: (essayIds: number[]) => void;
  }
  const { group, criterion, gradesById, selectedId, onselect, onseparate, onopen }: Props = $props();

  const STATE_LABELS = { marked: 'Your mark', approved: 'Approved', sure: 'Sure', unsure: 'Not sure', open: '' };

  const isSelected = $derived(selectedId !== undefined);
  const answerCount = $derived(listEssayIds(group).length);
  const listLabels = (essayIds: number[]): string => essayIds.map((id) => gradesById.get(id)?.label).join(', ');

  function scrollToSelected(card: HTMLElement): void {
    if (isSelected) card.scrollIntoView({ block: 'nearest' });
  }
</script>

<li class={['card', group.state]} aria-current={isSelected} {@attach scrollToSelected}>
  <span class="count muted" title={formatCount(answerCount, 'answer')}>{answerCount}</span>
  <div class="grow">
    {#each group.variants as { text, essayIds }, index (essayIds[0])}
      {const isCurrent = $derived(essayIds.includes(selectedId!))}
      {const maskedText = $derived(maskAnswer(text, essayIds, gradesById))}
      <div class={['row variant', { current: isCurrent && group.variants.length > 1 }]}>
        <button class="answer grow" title={listLabels(essayIds)} onclick={() => onselect(essayIds[0])}>
          {#if group.isBlank}<em class="muted">Blank</em>{/if}
          {#each splitAtRanges({ start: 0, end: maskedText.length }, group.differences[index]) as { start, end, range }, partIndex (partIndex)}{#if range}<mark>
                {maskedText.slice(start, end)}
              </mark>{:else}{maskedText.slice(start, end)}{/if}{/each}
          {#if essayIds.length > 1 && group.variants.length > 1}<span class="muted repeats">
              ×{essayIds.length}
            </span>{/if}
        </button>
        <span class={['row actions', { hidden: !isCurrent }]}>
          {#if group.variants.length > 1 || group.isSeparated}
            <button class="subtle small" onclick={onseparate}>
              {group.isSeparated ? 'Move back' : 'Move out'} <kbd>x</kbd>
            </button>
          {/if}
          <button class="subtle small" title={listLabels(essayIds)} onclick={() => onopen(essayIds)}>Open</button>
        </span>
      </div>
    {/each}
    {#each group.flagKinds as kind (kind)}
      <p class="warning comment" title={FLAG_LABELS[kind].reason}>{FLAG_LABELS[kind].name}</p>
    {/each}
    {#if group.comment}<p class="muted comment">{group.comment}</p>{/if}
  </div>
  <p class="score">
    {#if group.score !== null}
      <strong>{describeScore(criterion, group.score)}</strong>
      <span>{STATE_LABELS[group.state]}</span>
    {/if}
  </p>
</li>

<style>
  li {
    display: flex;
    gap: 0.6rem;
    min-height: 3.6rem;
    align-items: center;
    padding: 0.4rem 0.9rem 0.4rem 0.5rem;
    scroll-margin-block: 12rem 8rem;
  }

  li[aria-current='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  .count {
    flex: none;
    width: 2rem;
    font-weight: 600;
    text-align: center;
  }

  .variant {
    gap: 0.2rem;
    min-height: 2rem;
    border-radius: 6px;
  }

  .actions {
    gap: 0;
  }

  /* Keeps its space, so that a selection does not reflow the answer. */
  .actions.hidden {
    visibility: hidden;
  }

  .variant.current {
    background: var(--surface-muted);
  }

  .answer,
  .answer:hover:enabled {
    display: block;
    padding: 0.15rem 0.4rem;
    border: 0;
    background: none;
    font: 1.1rem/1.45 var(--serif);
    overflow-wrap: anywhere;
    text-align: left;
    white-space: pre-line;
  }

  mark {
    border-radius: 3px;
    background: light-dark(#fff0bf, #4d411c);
    color: inherit;
  }

  .repeats,
  .comment {
    font:
      0.88rem/1.4 'Inter Variable',
      sans-serif;
  }

  .comment {
    padding: 0.1rem 0.4rem;
    overflow-wrap: anywhere;
  }

  .score {
    display: grid;
    flex: none;
    width: clamp(4.5rem, 8vw, 7.5rem);
    color: var(--text-muted);
    line-height: 1.3;
    text-align: right;
  }

  .score strong {
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .score span {
    font-size: 0.86rem;
  }

  .marked .score {
    color: var(--accent);
  }

  .approved .score {
    color: var(--success);
  }

  .unsure .score span {
    color: var(--warning);
  }
</style>
