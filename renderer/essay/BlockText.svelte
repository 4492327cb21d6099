<script lang="ts">
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { PaperBlock, TextStyle } from '../../main/domain/submissions/layout.ts';
  import { describeHighlight, SPAN_TYPE_STYLES, splitAtRanges, type Segment } from './segments.ts';

  interface Props {
    /** The whole text that the offsets of `block` refer to. */
    text: string;
    block: PaperBlock;
    spans: Highlight[];
  }
  const { text, block, spans }: Props = $props();

  /** The classes of the element supply its other styles. */
  function getStyleTag({ script, isItalic, isBold }: TextStyle): string {
    if (script) return script === 'super' ? 'sup' : 'sub';
    return isItalic ? 'em' : isBold ? 'strong' : 'u';
  }
</script>

{#snippet styledText(segment: Segment<Highlight>)}
  {#each splitAtRanges(segment, block.styles ?? []) as { start, end, range: style } (start)}
    {#if style}
      <svelte:element
        this={getStyleTag(style)}
        class={{ italic: style.isItalic, bold: style.isBold, underlined: style.isUnderlined }}
      >
        {text.slice(start, end)}
      </svelte:element>
    {:else}{text.slice(start, end)}{/if}
  {/each}
{/snippet}

{#each splitAtRanges(block, spans) as segment (segment.start)}
  {#if segment.range}
    <mark
      style:--hue={SPAN_TYPE_STYLES[segment.range.type].hue}
      data-start={segment.start}
      data-kind={segment.start === segment.range.start ? SPAN_TYPE_STYLES[segment.range.type].name : undefined}
      title={describeHighlight(segment.range)}
    >
      {@render styledText(segment)}
    </mark>
  {:else}<span data-start={segment.start} data-part={block.partIndex}>{@render styledText(segment)}</span>{/if}
{/each}

<style>
  .italic {
    font-style: italic;
  }

  .bold {
    font-weight: 700;
  }

  .underlined {
    text-decoration: underline 1px;
    text-underline-offset: 0.12em;
  }
</style>
