<script lang="ts">
  import type { PreviewRow } from '../../main/domain/submissions/preview.ts';

  interface Props {
    question: NonNullable<PreviewRow['question']>;
    label: string;
    /** Undefined until the teacher has answered. */
    makeCurrent: boolean | undefined;
    onchoose: (makeCurrent: boolean) => void;
  }
  const { question, label, makeCurrent, onchoose }: Props = $props();

  const displacesMarked = $derived(question === 'displaces-marked');
</script>

<select
  class={{ 'needs-input': displacesMarked && makeCurrent === undefined }}
  aria-label="Which version counts for {label}"
  value={String(makeCurrent ?? (displacesMarked ? '' : false))}
  onchange={({ currentTarget }) => onchoose(currentTarget.value === 'true')}
>
  {#if displacesMarked}
    <option value="" disabled>Already marked: choose…</option>
    <option value="false">Keep the marked version</option>
    <option value="true">Use this new version</option>
  {:else}
    <option value="false">Stored before: leave it</option>
    <option value="true">Make it current again</option>
  {/if}
</select>

<style>
  select {
    padding-block: 0.2rem;
  }

  .needs-input {
    border-color: var(--warning);
    background: var(--warning-background);
  }
</style>
