<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Assignment } from '../../main/domain/assignments/assignment.ts';

  interface Props {
    assignment: Assignment;
    /** The panel stays mounted while it is closed, which preserves its scroll position. */
    isOpen: boolean;
    onclose: () => void;
  }
  const { assignment, isOpen, onclose }: Props = $props();

  const labelTexts = (label: string, texts: string[]): [title: string, text: string][] =>
    texts.filter(Boolean).map((text, index, { length }) => [length > 1 ? `${label} ${index + 1}` : label, text]);

  const questions = $derived(
    new Map(
      assignment.rubric.criteria.flatMap(({ question, questionText }) =>
        question && questionText ? [[question, questionText] as const] : [],
      ),
    ),
  );
  const sections = $derived([
    ...labelTexts('Prompt', assignment.prompts),
    ...questions,
    ...labelTexts('Source', assignment.sources),
  ]);
  let scroller: HTMLElement;

  $effect(() => {
    if (isOpen) scroller.focus({ preventScroll: true });
  });
</script>

<aside aria-label="Task" hidden={!isOpen}>
  <header class="row">
    <h2 class="grow">{assignment.title}</h2>
    <button class="subtle" aria-label="Close the task" onclick={onclose}><X size={16} /></button>
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroller stack" tabindex="0" bind:this={scroller}>
    {#each sections as [title, text], index (index)}
      <section>
        <h3 class="muted">{title}</h3>
        <p>{text}</p>
      </section>
    {:else}
      <p class="muted">This assignment has no prompt or source text. You can add them under Details.</p>
    {/each}
  </div>
</aside>

<style>
  aside:not([hidden]) {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(16rem, 29vw, 36rem);
    border-right: 1px solid var(--border);
    background: var(--background);
  }

  header {
    min-height: 2.7rem;
    padding: 0 0.3rem 0 1rem;
    border-bottom: 1px solid var(--border);
  }

  h2 {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .scroller {
    grid-auto-rows: max-content;
    padding: 0.8rem 0.4rem 2rem 1rem;
    outline: none;
    overflow-wrap: anywhere;
  }

  section p {
    font: 1.08rem/1.55 var(--serif);
    white-space: pre-wrap;
  }
</style>
