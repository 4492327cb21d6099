<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import Modal from '../components/Modal.svelte';
  import { saveMarkOnChange } from '../mark-input.ts';

  interface Props {
    view: ClassView;
    name: string;
    onclose: () => void;
  }
  const { view, name, onclose }: Props = $props();

  /** Essays that the teacher marked are listed first, since only those can be compared. */
  const MAX_ROWS = 200;
  const { id, rubric } = $derived(view.assignment);
  const grades = $derived(
    view.grades.toSorted((a, b) => Number(b.status === 'marked') - Number(a.status === 'marked')).slice(0, MAX_ROWS),
  );
</script>

<Modal title="{name}’s marks" wide {onclose}>
  {#await callApi('getColleagueMarks', { id, name }) then marks}
    <table class="list">
      <thead>
        <tr>
          <th>Student</th>{#each rubric.criteria as criterion (criterion.id)}<th>{criterion.name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each grades as grade (grade.id)}
          <tr>
            <td>
              {grade.label}
              {#if grade.status === 'marked'}<span class="muted">· you marked it</span>{/if}
            </td>
            {#each rubric.criteria as { id: criterionId, name: criterion, levels } (criterionId)}
              <td>
                <input
                  type="number"
                  step="any"
                  min={levels[0].minPoints ?? levels[0].points}
                  max={levels.at(-1)!.points}
                  aria-label="{grade.label}: {criterion}"
                  value={marks[`${grade.id}:${criterionId}`]}
                  {@attach saveMarkOnChange((value) =>
                    callApi('saveColleagueMark', { name, essayId: grade.id, criterionId, value }),
                  )}
                />
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/await}
  {#snippet actions()}
    <span class="muted grow">
      Each is saved as you leave its box. They change no grade, and the model does not learn from them.
    </span>
    <button class="primary" onclick={onclose}>Done</button>
  {/snippet}
</Modal>

<style>
  td input[type='number'] {
    width: 4.5rem;
    padding-block: 0.15rem;
  }
</style>
