<script lang="ts">
  import type { EssayView } from '../../main/api/views.ts';
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { SpanType } from '../../models/reader/reading.ts';
  import { setCssHighlights, getSelectedPassage, createRanges } from './dom-ranges.ts';
  import { expandToWords, type Passage } from './highlight-edits.ts';
  import HighlightMenu from './HighlightMenu.svelte';
  import { getPartText, groupIntoSections } from './paper-text.ts';
  import PaperSection from './PaperSection.svelte';

  interface Props {
    /** With the author masked, while names are hidden. */
    essay: EssayView;
    spans: Highlight[];
    proofreadingIssues: Passage[];
    /** What the checks of the criterion in hand rest on. */
    checkedPassages: Passage[];
    /** The passage to scroll into view. */
    focusedPassage?: Passage;
    oncomment: (passage: Passage) => void;
    /** Undefined if highlights are not editable. */
    onhighlight?: (passage: Passage, type: SpanType | null) => void;
  }
  const { essay, spans, proofreadingIssues, checkedPassages, focusedPassage, oncomment, onhighlight }: Props = $props();

  let article: HTMLElement;
  let menu = $state.raw<{ passage: Passage; span?: Highlight; top: number }>();

  $effect(() => {
    // A change to `spans` or `essay` recreates the DOM nodes that the ranges refer to.
    void [spans, essay];
    setCssHighlights(article, {
      commented: essay.comments,
      proofreading: proofreadingIssues,
      checked: checkedPassages,
      focused: focusedPassage ? [focusedPassage] : [],
    });
  });

  $effect(() => {
    const [range] = focusedPassage ? createRanges(article, [focusedPassage]) : [];
    if (!range) return;
    const scroller = article.closest('.scroller')!;
    scroller.scrollBy({ top: range.getBoundingClientRect().top - scroller.clientHeight / 3 });
  });

  function openMenu({ target, clientY }: MouseEvent): void {
    if (target instanceof Element && target.closest('menu')) return;
    menu = undefined;
    const selection = getSelectedPassage(article);
    if (!selection || !article.contains(target as Node)) return;
    const { partIndex, start, end } = selection;
    const span =
      start === end && (target as Element).closest('mark')
        ? spans.find((each) => each.start <= start && start <= each.end)
        : undefined;
    const passage = span ?? expandToWords(getPartText(essay, partIndex), selection);
    const top = clientY - article.getBoundingClientRect().top + 18;
    if (passage) menu = { passage: { ...passage, partIndex }, span, top };
  }

  /** Only the body is highlighted, and never a heading in it. */
  const canHighlight = ({ partIndex, start, end }: Passage): boolean =>
    partIndex === undefined &&
    essay.blocks.some(
      (block) => block.partIndex === undefined && block.kind !== 'heading' && block.start < end && start < block.end,
    );

  function closeMenu(): void {
    menu = undefined;
    getSelection()?.removeAllRanges();
  }
</script>

<svelte:window onmouseup={openMenu} />

<div class="container">
  <article aria-label="Essay" bind:this={article}>
    {#each groupIntoSections(essay, essay.blocks) as [kind, blocks], index (index)}
      <PaperSection {essay} {kind} {blocks} {spans} />
    {/each}
  </article>
  {#if menu}
    <HighlightMenu
      {...menu}
      {oncomment}
      onhighlight={canHighlight(menu.passage) ? onhighlight : undefined}
      onclose={closeMenu}
    />
  {/if}
</div>

<style>
  .container {
    position: relative;
  }

  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.1em;
    font: 1.22rem/1.8 var(--serif);
    overflow-wrap: anywhere;
  }
</style>
