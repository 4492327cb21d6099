<script lang="ts">
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { SpanType } from '../../models/reader/reading.ts';
  import type { Passage } from './highlight-edits.ts';
  import { describeHighlight, SPAN_TYPE_STYLES } from './segments.ts';

  interface Props {
    passage: Passage;
    /** The clicked highlight; undefined for a text selection. */
    span?: Highlight;
    /** In pixels from the top of the essay. */
    top: number;
    oncomment: (passage: Passage) => void;
    /** Undefined if highlights are not editable. */
    onhighlight?: (passage: Passage, type: SpanType | null) => void;
    onclose: () => void;
  }

  const { passage, span, top, oncomment, onhighlight, onclose }: Props = $props();

  function addComment(): void {
    oncomment(passage);
    onclose();
  }

  function setType(type: SpanType | null): void {
    onhighlight?.(passage, type);
    onclose();
  }
</script>

<menu class="card" aria-label="Highlight as" style:top="{top}px">
  <li><button onclick={addComment}>Comment</button></li>
  {#if onhighlight}
    <li class="muted description">
      {span ? `${describeHighlight(span)} Select other words to resize it.` : 'Or highlight as'}
    </li>
    {#each Object.keys(SPAN_TYPE_STYLES) as SpanType[] as type (type)}
      <li>
        <button class="subtle" disabled={span?.type === type} onclick={() => setType(type)}>
          {SPAN_TYPE_STYLES[type].name}
        </button>
      </li>
    {/each}
    <li><button class="subtle" onclick={() => setType(null)}>None</button></li>
  {/if}
</menu>

<style>
  menu {
    position: absolute;
    inset-inline: 0;
    display: flex;
    flex-wrap: wrap;
    margin: 0;
    padding: 0.4rem 0.6rem;
    border-color: var(--border-strong);
    box-shadow: 0 6px 24px #0003;
    list-style: none;
  }

  .description {
    width: calc(100% - 7rem);
    align-self: center;
    padding-left: 0.55rem;
    font-size: 0.88rem;
  }

  menu button {
    padding-block: 0.25rem;
    font-size: 0.9rem;
    color: var(--text);
  }
</style>
