<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { PassageComment } from '../../main/domain/feedback/comments.ts';
  import { callApi } from '../api.ts';
  import CommentField from '../feedback/CommentField.svelte';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import type { LoadedEssay } from './essay-cursor.svelte.ts';
  import type { Passage } from './highlight-edits.ts';
  import { getPassageText } from './paper-text.ts';

  interface Props {
    essay: LoadedEssay;
    text: string;
    /** The id of the comment whose field takes the focus. */
    focusedId: number | undefined;
    onlocate: (passage: Passage) => void;
    onchanged: () => Promise<void>;
  }

  const { essay, text, focusedId, onlocate, onchanged }: Props = $props();

  async function saveComment({ id }: PassageComment, body: string): Promise<void> {
    await callApi('editComment', { commentId: id, body });
  }

  async function deleteComment({ id }: PassageComment): Promise<void> {
    await callApi('editComment', { commentId: id, body: null });
    await onchanged();
    showNotice('Comment deleted.', { undo: undoLastStep });
  }
</script>

{#each essay.comments as comment (comment.id)}
  <div>
    <button class="subtle passage" onclick={() => onlocate(comment)}>
      <q class="muted">{getPassageText({ ...essay, text }, comment)}</q>
    </button>
    <CommentField
      label="Comment on the passage"
      initialBody={comment.body}
      autofocus={comment.id === focusedId}
      onedit={(body) => saveComment(comment, body)}
    >
      <button
        class="subtle small"
        aria-label="Delete this comment"
        title="Delete"
        onclick={() => deleteComment(comment)}
      >
        <Trash size={15} />
      </button>
    </CommentField>
  </div>
{:else}
  <p class="muted">No comments on passages yet. Select some words in the text, then choose Comment.</p>
{/each}
