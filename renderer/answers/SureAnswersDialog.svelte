<script lang="ts">
  import type { AnswerGroupView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import type { Criterion } from '../../main/domain/rubrics/rubric.ts';
  import Modal from '../components/Modal.svelte';
  import { formatCount } from '../wording.ts';
  import { describeScore, maskAnswer } from './answer-wording.ts';
  import { countAnswers } from './groups.ts';

  interface Props {
    groups: AnswerGroupView[];
    criterion: Criterion;
    gradesById: Map<number, Grade>;
    onapprove: (groups: AnswerGroupView[]) => Promise<void>;
    onclose: () => void;
  }
  const { groups, criterion, gradesById, onapprove, onclose }: Props = $props();

  let excluded = $state.raw<AnswerGroupView[]>([]);
  const selected = $derived(groups.filter((group) => !excluded.includes(group)));
  const errorCount = $derived(selected.reduce((sum, { expectedErrorCount }) => sum + expectedErrorCount, 0));
  const groupsByScore = $derived([...Map.groupBy(groups, ({ score }) => score!)].sort(([a], [b]) => b - a));

  function approve(): void {
    void onapprove(selected);
    onclose();
  }

  function approveOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.repeat || selected.length === 0) return;
    // Once the dialog has closed, the question's shortcuts would handle the same key.
    event.stopPropagation();
    approve();
  }
</script>

<Modal title="Approve the answers that the app is sure of" {onclose}>
  <p class="muted">
    You would probably mark {errorCount < 0.5 ? 'none' : `about ${Math.round(errorCount)}`} of these differently. Untick any
    that you doubt.
  </p>
  {#each groupsByScore as [score, scoreGroups] (score)}
    <section aria-label={describeScore(criterion, score)}>
      <h3>{describeScore(criterion, score)}</h3>
      {#each scoreGroups as group (group)}
        <label>
          <input
            type="checkbox"
            onkeydown={approveOnEnter}
            bind:checked={
              () => !excluded.includes(group),
              (isChecked) => (excluded = isChecked ? excluded.filter((each) => each !== group) : [...excluded, group])
            }
          />
          <span class="grow">
            {#each group.variants as { text, essayIds } (essayIds[0])}
              <span class="answer">
                {#if group.isBlank}<em>Blank</em>{:else}{maskAnswer(text, essayIds, gradesById)}{/if}
                {#if essayIds.length > 1}<span class="muted">×{essayIds.length}</span>{/if}
              </span>
            {/each}
          </span>
        </label>
      {/each}
    </section>
  {/each}
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" disabled={selected.length === 0} onclick={approve}>
      Approve {formatCount(countAnswers(selected), 'answer')}
    </button>
  {/snippet}
</Modal>

<style>
  label {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    padding-block: 0.25rem;
    border-bottom: 1px solid var(--border);
  }

  .answer {
    display: block;
    overflow-wrap: anywhere;
  }
</style>
