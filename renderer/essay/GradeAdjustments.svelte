<script lang="ts">
  import { untrack } from 'svelte';
  import type { AdjustmentEdit } from '../../main/domain/grades/final-grade.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import CommentField from '../feedback/CommentField.svelte';
  import { describeLatenessSource } from '../roster/class-wording.ts';
  import AdjustmentField from './AdjustmentField.svelte';

  interface Props {
    grade: Grade;
    onchanged: () => Promise<void>;
  }
  const { grade, onchanged }: Props = $props();

  const essayId = untrack(() => grade.id);
  const hasContent = $derived(
    grade.daysLate > 0 ||
      grade.lateQuestion !== null ||
      grade.excused ||
      grade.totalOverride !== null ||
      grade.inactiveOverride !== null ||
      grade.comment !== '',
  );
  const latenessNote = $derived(describeLatenessSource(grade));
  let isOpen = $state(false);
  let errorMessage = $state<string>();
  const showError = (message?: string): void => void (errorMessage = message);

  $effect.pre(() => {
    if (hasContent) isOpen = true;
  });

  async function saveAdjustment(adjustment: AdjustmentEdit): Promise<void> {
    await callApi('saveAdjustment', { essayId, adjustment });
    await onchanged();
  }

  /** A rejected edit reverts to the previous value, which must not delete an override that is only inactive. */
  async function saveTotalOverride(totalOverride: number | null): Promise<void> {
    if (totalOverride !== storedOverride) await saveAdjustment({ totalOverride });
  }

  async function saveExcusal(checkbox: HTMLInputElement): Promise<void> {
    await saveAdjustment({ excused: checkbox.checked }).finally(() => (checkbox.checked = grade.excused));
  }

  const DEBOUNCE_MS = 250;
  let timer: number | undefined;
  const storedOverride = $derived(grade.totalOverride);
  const storedComment = $derived(grade.comment);
  /** The text in the comment field. */
  let fieldComment = untrack(() => grade.comment);
  /** `storedComment` may lag behind the field. */
  let hasUnreloadedEdit = false;
  /** Incremented to remount the field with a comment that was changed elsewhere. */
  let commentRevision = $state(0);

  $effect(() => {
    if (storedComment === fieldComment.trim() || hasUnreloadedEdit) return;
    fieldComment = storedComment;
    untrack(() => commentRevision++);
  });

  async function reloadComment(): Promise<void> {
    const body = fieldComment;
    await onchanged();
    if (body === fieldComment) hasUnreloadedEdit = false;
  }

  /** Saves immediately, and debounces the reload. */
  async function saveComment(body: string): Promise<void> {
    [fieldComment, hasUnreloadedEdit] = [body, true];
    clearTimeout(timer);
    timer = window.setTimeout(reloadComment, DEBOUNCE_MS);
    await callApi('saveEssayComment', { essayId, body });
  }
</script>

<details onfocusout={reloadComment} bind:open={isOpen}>
  <summary class="muted">Comment, lateness and overrides</summary>
  {#key commentRevision}<CommentField label="Comment" initialBody={storedComment} onedit={saveComment} />{/key}
  <div class="row muted">
    <AdjustmentField
      label="Days late"
      value={grade.lateSource === 'teacher' ? grade.daysLate : null}
      placeholder={grade.lateQuestion ? '?' : String(grade.daysLate)}
      onsave={(daysLate) => saveAdjustment({ daysLate })}
      onerror={showError}
    />
    <AdjustmentField
      label="My total"
      value={storedOverride}
      isDeferred={grade.inactiveOverride !== null}
      onsave={saveTotalOverride}
      onerror={showError}
    />
    <label>
      <input type="checkbox" checked={grade.excused} onchange={({ currentTarget }) => saveExcusal(currentTarget)} /> Excused
    </label>
  </div>
  {#if latenessNote}<div class="muted">{latenessNote}</div>{/if}
  {#if errorMessage}
    <p role="alert" {@attach (alert) => alert.scrollIntoView({ block: 'nearest' })}>{errorMessage}</p>
  {/if}
</details>

<style>
  details {
    padding: 0.4rem 1.1rem 0.8rem 1.3rem;
  }

  summary,
  .row {
    margin-block: 0.3rem;
  }

  .row {
    flex-wrap: wrap;
    justify-content: space-between;
  }

  p {
    color: var(--warning);
  }
</style>
