<script lang="ts">
  import { untrack } from 'svelte';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import Modal from '../components/Modal.svelte';
  import { Loader } from '../loader.svelte.ts';
  import AbsenceQuestions from './AbsenceQuestions.svelte';
  import { correctionState } from './corrections.svelte.ts';
  import MaskedTextarea from './MaskedTextarea.svelte';

  interface Props {
    grade: Grade;
    /** True if the model's scores are already revealed, so the draft may use them. */
    includeModelScores: boolean;
    onclose: () => void;
  }
  const { grade, includeModelScores, onclose }: Props = $props();

  const feedback = new Loader(() => callApi('getFeedback', { essayId: grade.id, includeModelScores }));
  $effect(() => {
    void correctionState.revision;
    void untrack(feedback.load);
  });
  /** The edited text that `regenerateDraft` replaced, retained for undo. */
  let discardedBody = $state<string>();

  async function saveFeedback(body: string): Promise<void> {
    feedback.value = { ...feedback.value!, body, isEdited: true, changedScores: [], questions: [] };
    discardedBody = undefined;
    await callApi('editFeedback', { essayId: grade.id, body, includeModelScores });
  }

  async function regenerateDraft(): Promise<void> {
    discardedBody = feedback.value!.body;
    await callApi('editFeedback', { essayId: grade.id, body: null });
    await feedback.load();
  }
</script>

<Modal title="Feedback for {grade.label}" medium {onclose}>
  <LoadingStatus loader={feedback} />
  {#if feedback.value}
    <p class="muted">
      {#if feedback.value.isEdited}Your wording, saved as you type. It stays as it is when marks change.
      {:else}A draft from {includeModelScores ? 'the scores' : 'your own marks'}. Check it, and change what you like.{/if}
    </p>
    {const { body, changedScores, questions, levelComments } = $derived(feedback.value)}
    {#if changedScores.length > 0}
      <div class="row" role="alert">
        <p class="warning grow">
          Scores changed after you edited this: {changedScores.join(', ')}. Check that your wording still fits.
        </p>
        <button class="small" onclick={() => saveFeedback(body)}>It still fits</button>
      </div>
    {/if}
    <div class="text">
      <MaskedTextarea
        aria-label="Feedback"
        placeholder="There is nothing to draft from yet. Give it marks, or write your own."
        maxlength={20_000}
        value={body}
        onedit={saveFeedback}
        {@attach (field: HTMLElement) => field.focus()}
      />
    </div>
    {#if levelComments.length > 0}
      <section aria-labelledby="level-comments-heading">
        <h3 id="level-comments-heading">Followed by your comments from the rubric</h3>
        {#each levelComments as comment, index (index)}<p class="comment">{comment}</p>{/each}
      </section>
    {/if}
    {#if questions.length > 0}
      <section aria-labelledby="absence-questions-heading">
        <h3 id="absence-questions-heading">Left out unless you say yes</h3>
        <AbsenceQuestions essayId={grade.id} {questions} />
      </section>
    {/if}
  {/if}
  {#snippet actions()}
    {#if discardedBody !== undefined}<button onclick={() => saveFeedback(discardedBody!)}>Bring back my wording</button>
    {:else if feedback.value?.isEdited}<button onclick={regenerateDraft}>Draft it again</button>{/if}
    <button class="primary" onclick={onclose}>Close</button>
  {/snippet}
</Modal>

<style>
  .text {
    display: grid;
  }

  section {
    display: grid;
    gap: 0.4rem;
  }

  h3 {
    margin: 0;
    color: var(--text-muted);
    font-size: 0.9rem;
  }

  .comment {
    font-family: var(--serif);
    white-space: pre-line;
  }

  .text :global(textarea) {
    min-height: 14rem;
    margin: 3px;
    padding: 0.8rem 1rem;
    font: 1.12rem/1.6 var(--serif);
  }
</style>
