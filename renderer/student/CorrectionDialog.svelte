<script lang="ts">
  import type { Snippet } from 'svelte';
  import Modal from '../components/Modal.svelte';
  import { describeError } from '../errors.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';

  interface Props {
    title: string;
    actionLabel: string;
    isComplete: boolean;
    /** Stores the correction, and returns the notice to show. */
    onsubmit: () => Promise<string>;
    ondone: () => Promise<void>;
    onclose: () => void;
    children: Snippet;
  }
  const { title, actionLabel, isComplete, onsubmit, ondone, onclose, children }: Props = $props();

  const formId = $props.id();
  let isSubmitting = $state(false);
  let errorMessage = $state<string>();

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isSubmitting || !isComplete) return;
    isSubmitting = true;
    try {
      showNotice(await onsubmit(), { undo: undoLastStep });
    } catch (error) {
      [errorMessage, isSubmitting] = [describeError(error), false];
      return;
    }
    await ondone();
  }
</script>

<Modal {title} {onclose}>
  <form id={formId} class="stack" onsubmit={handleSubmit}>
    {@render children()}
    {#if errorMessage}<p class="error" role="alert">{errorMessage}</p>{/if}
  </form>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" form={formId} disabled={isSubmitting || !isComplete}>{actionLabel}</button>
  {/snippet}
</Modal>

<style>
  form {
    grid-template-columns: minmax(0, 1fr);
    padding: 3px;
    overflow-wrap: anywhere;
  }

  form :global(fieldset) {
    display: grid;
    gap: 0.3rem;
    margin: 0;
    padding: 0;
    border: 0;
  }

  form :global(legend) {
    margin-bottom: 0.3rem;
    padding: 0;
    font-weight: 600;
  }

  form :global(select) {
    width: 100%;
  }

  .error {
    padding: 0.5rem 0.8rem;
    border-radius: 7px;
    background: var(--warning-background);
  }
</style>
