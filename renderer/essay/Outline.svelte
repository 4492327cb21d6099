<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square-plus';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import type { Highlight } from '../../main/domain/submissions/highlights.ts';
  import type { SpanType } from '../../models/reader/reading.ts';
  import { callApi } from '../api.ts';
  import AbsenceQuestions from '../feedback/AbsenceQuestions.svelte';
  import { correctionState } from '../feedback/corrections.svelte.ts';
  import { Loader } from '../loader.svelte.ts';
  import type { Passage } from './highlight-edits.ts';
  import { SPAN_TYPE_STYLES } from './segments.ts';

  interface Props {
    grade: Grade;
    text: string;
    spans: Highlight[];
    onlocate: (passage: Passage) => void;
    oncomment: (passage: Passage, body: string) => void;
  }
  const { grade, text, spans, onlocate, oncomment }: Props = $props();

  const missingParts = new Loader(() => callApi('getMissingParts', { essayId: grade.id }));
  $effect(() => {
    // What is missing follows the marks, the highlights and the teacher's answers.
    void [grade, spans, correctionState.revision];
    void missingParts.load();
  });

  /** Indented, because they support or rebut the preceding span. */
  const NESTED_TYPES: SpanType[] = ['Evidence', 'Rebuttal'];
</script>

<ol aria-label="Outline of the argument">
  {#each spans as span (span.start)}
    {const { name, hue } = $derived(SPAN_TYPE_STYLES[span.type])}
    <li class={{ nested: NESTED_TYPES.includes(span.type) }} style:--hue={hue}>
      <button class="subtle passage grow" onclick={() => onlocate(span)}>
        <strong>{name}</strong>
        <span class="muted">{text.slice(span.start, span.end)}</span>
      </button>
      <button
        class="subtle small add"
        aria-label="Comment on this {name.toLowerCase()}"
        title="Comment"
        onclick={() => oncomment(span, '')}
      >
        <MessageSquare size={15} />
      </button>
    </li>
  {/each}
</ol>
{#if missingParts.value}
  {const { types, questions } = $derived(missingParts.value)}
  <div class="absences" hidden={types.length + questions.length === 0}>
    {#if types.length > 0}
      <p class="missing">
        <strong>Not found:</strong>
        {types.map((type) => SPAN_TYPE_STYLES[type].name.toLowerCase()).join(', ')}
      </p>
    {/if}
    <AbsenceQuestions essayId={grade.id} {questions} />
  </div>
{/if}

<style>
  /* After the list, so that its arrival moves nothing. */
  .absences:not([hidden]) {
    position: sticky;
    bottom: -0.8rem;
    display: grid;
    gap: 0.4rem;
    padding-block: 0.4rem 0.8rem;
    background: var(--background);
  }

  .missing {
    padding: 0.4rem 0.6rem;
    border: 1px dashed var(--warning);
    border-radius: 7px;
    color: var(--warning);
  }

  strong {
    font-weight: 600;
  }

  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: start;
    border-left: 3px solid oklch(0.72 0.1 var(--hue));
  }

  .nested {
    margin-left: 0.9rem;
  }

  li:not(:hover, :focus-within) .add {
    opacity: 0;
  }
</style>
