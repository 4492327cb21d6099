<script lang="ts">
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import { formatCount } from '../wording.ts';
  import { getWorkNoun } from './work-noun.ts';

  interface Props {
    id: number;
    /** The essays that have no percentage until their days late are entered. */
    grades: Grade[];
    onshow: () => void;
    onchanged: () => void;
  }
  const { id, grades, onshow, onchanged }: Props = $props();
  const noun = getWorkNoun();

  let daysLate = $state<number | null>(null);

  async function saveDaysLate(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const notice = `${formatCount(grades.length, noun.current)} counted as ${formatCount(daysLate!, 'day')} late.`;
    await callApi('setDaysLate', { id, essayIds: grades.map((grade) => grade.id), daysLate: daysLate! });
    showNotice(notice, { undo: undoLastStep });
    onchanged();
  }
</script>

<form class="row" onsubmit={saveDaysLate}>
  <p class="warning grow" role="status">
    {formatCount(grades.length, `late ${noun.current} has`, `late ${noun.current}s have`)} no grade until you say how many
    days count.
  </p>
  <button type="button" class="subtle small" onclick={onshow}>Show late work</button>
  <label class="muted">
    Days for {grades.length === 1 ? 'it' : 'all'}
    <input type="number" min="0" required bind:value={daysLate} />
  </label>
  <button class="small">Set</button>
</form>

<style>
  input[type='number'] {
    width: 3.6rem;
    padding-block: 0.15rem;
  }
</style>
