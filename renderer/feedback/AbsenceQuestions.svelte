<script lang="ts">
  import type { AbsenceQuestion } from '../../main/domain/feedback/absence-wording.ts';
  import { callApi } from '../api.ts';
  import { correctionState } from './corrections.svelte.ts';

  interface Props {
    essayId: number;
    questions: AbsenceQuestion[];
  }
  const { essayId, questions }: Props = $props();

  async function saveAnswer({ question, key }: AbsenceQuestion, value: number): Promise<void> {
    await callApi('correctCheck', { essayId, question, key, value });
    correctionState.revision++;
  }
</script>

{#each questions as question, index (index)}
  {const { text, missingValue, presentValue } = $derived(question)}
  <div class="row" role="group" aria-label={text}>
    <span class="grow">{text}</span>
    <button class="small" onclick={() => saveAnswer(question, missingValue)}>Yes</button>
    {#if presentValue !== null}<button class="small" onclick={() => saveAnswer(question, presentValue)}>No</button>{/if}
  </div>
{/each}

<style>
  div {
    gap: 0.3rem;
  }

  span {
    overflow-wrap: anywhere;
  }
</style>
