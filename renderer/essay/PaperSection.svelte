<script lang="ts">
  import type { Answer } from '../../main/domain/assignments/answers.ts';
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { PaperBlock } from '../../main/domain/submissions/layout.ts';
  import { preferences } from '../preferences.svelte.ts';
  import BlockText from './BlockText.svelte';
  import { getPartText, groupIntoContainers, type PaperTexts, type SectionKind } from './paper-text.ts';

  interface Props {
    essay: PaperTexts & { answers: Answer[] };
    kind: SectionKind;
    blocks: PaperBlock[];
    spans: Highlight[];
  }
  const { essay, kind, blocks, spans }: Props = $props();

  const MAX_HEADING_TAG = 4;
  const LABELS: Partial<Record<SectionKind, string>> = { footnotes: 'Notes, not scored' };

  const getPartKind = ({ partIndex = -1 }: PaperBlock): string | undefined => essay.excludedParts[partIndex]?.kind;
  const shownBlocks = $derived(blocks.filter((block) => !preferences.hideNames || getPartKind(block) !== 'heading'));

  /** The answer whose question `block` is. */
  function findAnswerTo({ partIndex, start }: PaperBlock): Answer | undefined {
    const answer = partIndex === undefined ? essay.answers.find(({ end }) => start < end) : undefined;
    return answer && start < answer.start ? answer : undefined;
  }

  /** A worksheet's question looks the same however the student's file has it. */
  const simplifyQuestion = (block: PaperBlock): PaperBlock =>
    findAnswerTo(block) ? { start: block.start, end: block.end } : block;

  function getTag({ kind: blockKind, level = 1 }: PaperBlock): string {
    if (blockKind === 'heading') return `h${Math.min(level + 1, MAX_HEADING_TAG)}`;
    return blockKind === 'list-item' ? 'li' : 'p';
  }
</script>

{#snippet paragraphs(group: PaperBlock[])}
  {#each group as block (`${block.partIndex} ${block.start}`)}
    {const answer = $derived(findAnswerTo(block))}
    <svelte:element
      this={getTag(block)}
      class={[
        'block',
        {
          title: getPartKind(block) === 'title',
          continued: block.continuesParagraph,
          question: answer,
          unanswered: answer && answer.start === answer.end,
        },
      ]}
      style:text-align={block.alignment}
      style:--level={block.level}
      data-marker={block.marker}
    >
      <BlockText text={getPartText(essay, block.partIndex)} {block} spans={kind === 'body' ? spans : []} />
    </svelte:element>
  {/each}
{/snippet}

<div class={[kind, { unscored: kind !== 'body' }]}>
  {#if kind !== 'body'}
    <span class="label">
      {shownBlocks.length < blocks.length ? 'Name block hidden. ' : ''}{LABELS[kind] ?? 'Not scored'}
    </span>
  {/if}
  {#each groupIntoContainers(shownBlocks.map(simplifyQuestion)) as [tag, group], index (index)}
    {#if tag}<svelte:element this={tag} class={tag}>{@render paragraphs(group)}</svelte:element>
    {:else}{@render paragraphs(group)}{/if}
  {/each}
</div>

<style>
  .block {
    margin: 1.1em 0 0;
  }

  .body > .block:first-child {
    margin-top: 0;
  }

  .block:is(h2, h3, h4) {
    font: 650 1.18em/1.4 var(--serif);
  }

  .block:is(h3, h4) {
    font-size: 1.04em;
  }

  .block:is(h2, h3, h4) + .block {
    margin-top: 0.5em;
  }

  .block[data-marker]::before {
    content: attr(data-marker) '\00a0';
  }

  .ul {
    margin: 0.6em 0 0;
    padding: 0;
    list-style: none;
  }

  .ul .block {
    margin-top: 0.2em;
    padding-left: calc(min(var(--level), 5) * 1.7em);
    text-indent: -1.1em;
  }

  .ul .block[data-marker]::before {
    display: inline-block;
    min-width: 1.1em;
    text-indent: 0;
  }

  .blockquote {
    margin: 0.7em 0 0 1.2em;
    padding-left: 1.2em;
    border-left: 3px solid var(--border);
  }

  .blockquote .block {
    margin-top: 0.5em;
  }

  .unscored {
    padding: 0.5rem 1rem 0.8rem;
    border: 1px dashed var(--border-strong);
    border-radius: 6px;
    font-size: 0.92em;
    line-height: 1.55;
  }

  .label {
    display: block;
    color: var(--text-muted);
    font:
      0.8rem 'Inter Variable',
      sans-serif;
    text-align: right;
    user-select: none;
  }

  .unscored .block {
    margin-top: 0;
  }

  .opening .title {
    margin-block: 0.4em 0.2em;
    font-size: 1.25em;
    line-height: 1.35;
  }

  :is(.references, .footnotes) .block:is(p) {
    margin-top: 0.5em;
  }

  .references .block:is(p) {
    padding-left: 2em;
    text-indent: -2em;
  }

  div .block.continued:is(p, li) {
    margin-top: 0;
    text-indent: 0;
  }

  .question {
    color: var(--text-muted);
    font:
      600 1rem/1.5 'Inter Variable',
      sans-serif;
  }

  .question + .block:not(.question) {
    margin-top: 0.45em;
  }

  .unanswered::after {
    content: 'Blank';
    display: block;
    font: italic 1.22rem/1.8 var(--serif);
  }
</style>
