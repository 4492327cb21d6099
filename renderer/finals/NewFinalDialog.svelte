<script lang="ts">
  import { untrack } from 'svelte';
  import { callApi } from '../api.ts';
  import Modal from '../components/Modal.svelte';
  import { getAssignmentOpener } from '../navigation.ts';

  interface Props {
    draftId: number;
    onclose: () => void;
  }
  const { draftId, onclose }: Props = $props();

  const openAssignment = getAssignmentOpener();
  let title = $state('');
  let isBusy = $state(false);
  void callApi('proposeFinalTitle', { id: untrack(() => draftId) }).then((proposed) => (title ||= proposed));

  async function createFinal(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isBusy = true;
    openAssignment({ id: await callApi('createFinal', { id: draftId, title }).finally(() => (isBusy = false)) });
  }
</script>

<Modal title="Set a final" {onclose}>
  <p>
    The final is an assignment with grades of its own. It starts from this one’s classes, task and rubric, and from what
    your marks here teach. Nothing here changes.
  </p>
  <form id="new-final" onsubmit={createFinal}>
    <label class="field">Title of the final <input bind:value={title} required /></label>
  </form>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" form="new-final" disabled={isBusy}>Create the final</button>
  {/snippet}
</Modal>

<style>
  form {
    padding: 3px;
  }
</style>
