<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import X from '@lucide/svelte/icons/x';
  import { untrack, type Snippet } from 'svelte';
  import { callApi } from '../api.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import MaskedTextarea from './MaskedTextarea.svelte';

  interface Props {
    label: string;
    /** Read only at mount, so that a stale response cannot overwrite later input. */
    initialBody: string;
    autofocus?: boolean;
    /** Called on every edit, so that no navigation can lose the comment. */
    onedit: (body: string) => unknown;
    children?: Snippet;
  }
  const { label, initialBody, autofocus = false, onedit, children }: Props = $props();

  let body = $state(untrack(() => initialBody));
  let bankComments = $state.raw<string[]>();

  const setBody = (text: string): unknown => onedit((body = text));
  const toggleBank = async (): Promise<void> =>
    void (bankComments = bankComments ? undefined : await callApi('listBankComments'));

  function appendComment(savedComment: string): void {
    setBody(`${body.trimEnd()} ${savedComment}`.trimStart());
    bankComments = undefined;
  }

  async function setInBank(text: string, isInBank: boolean): Promise<void> {
    await callApi('setCommentInBank', { body: text, isInBank });
    if (bankComments) bankComments = await callApi('listBankComments');
    if (isInBank) showNotice('Kept with your saved comments.');
    else showNotice('Saved comment deleted.', { undo: undoLastStep });
  }
</script>

<div class="comment">
  <MaskedTextarea
    aria-label={label}
    placeholder="A comment for the student"
    maxlength={20_000}
    value={body}
    onedit={setBody}
    {@attach (field: HTMLElement) => void (autofocus && field.focus())}
  />
  <div class="actions">
    <button class="subtle small" aria-expanded={bankComments !== undefined} onclick={toggleBank}>Saved comments</button>
    <span class="grow"></span>
    <button
      class="subtle small"
      aria-label="Keep for reuse"
      title="Keep for reuse"
      disabled={!body.trim()}
      onclick={() => setInBank(body, true)}
    >
      <Bookmark size={15} />
    </button>
    {@render children?.()}
  </div>
  {#if bankComments}
    <ul aria-label="Saved comments">
      {#each bankComments as savedComment (savedComment)}
        <li class="actions">
          <button class="subtle small grow saved" onclick={() => appendComment(savedComment)}>{savedComment}</button>
          <button
            class="subtle small"
            aria-label="Delete “{savedComment}”"
            title="Delete"
            onclick={() => setInBank(savedComment, false)}
          >
            <X size={14} />
          </button>
        </li>
      {:else}
        <li class="muted">None yet. Write a comment and press the bookmark to keep it for other essays.</li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  .comment {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.15rem;
  }

  .comment :global(textarea) {
    min-height: 3.6rem;
  }

  .actions {
    display: flex;
    align-items: center;
  }

  ul {
    max-height: 14rem;
    padding: 0.3rem;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--surface);
    font-size: 0.88rem;
    list-style: none;
  }

  button.saved {
    color: var(--text);
    font-weight: 400;
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }
</style>
