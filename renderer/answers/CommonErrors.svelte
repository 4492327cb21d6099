<script lang="ts">
  import type { ClassView } from '../../main/api/views.ts';
  import { callApi } from '../api.ts';
  import type { EssaySelection } from '../class/filters.ts';
  import TeachingTopics from '../class/TeachingTopics.svelte';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { maskAnswer } from './answer-wording.ts';

  interface Props {
    view: ClassView;
    classId: number | undefined;
    onselect: (selection: EssaySelection) => void;
  }
  const { view, classId, onselect }: Props = $props();

  const grades = $derived(view.grades);
  const id = $derived(view.assignment.id);
  const gradesById = $derived(new Map(grades.map((grade) => [grade.id, grade])));
  const loader = new Loader(() => callApi('listCommonErrors', { id, classId }));
  const rows = $derived(loader.value?.filter(({ scoredCount, blankIds }) => scoredCount > blankIds.length));

  $effect(() => {
    if (preferences.showInsight && grades) void loader.load();
  });
</script>

<details bind:open={preferences.showInsight}>
  <summary class="muted">The class at a glance</summary>
  {#if rows?.length}
    <div class="card">
      {#if preferences.showInsight}<TeachingTopics {view} {classId} {onselect} isWide />{/if}
      <table class="list" aria-label="Commonest wrong answers">
        <thead><tr><th>Question</th><th>Full marks</th><th>Commonest wrong answers</th></tr></thead>
        <tbody>
          {#each rows as { name, question, scoredCount, bestCount, blankIds, wrongAnswers } (name)}
            <tr>
              <th scope="row" title={question}><strong>{name}</strong> {question === name ? '' : question}</th>
              <td class="share">{bestCount} of {scoredCount}</td>
              <td>
                {#each wrongAnswers as { text, essayIds, isEstimate } (essayIds[0])}
                  {const answer = $derived(maskAnswer(text, essayIds, gradesById))}
                  <button
                    class="subtle small"
                    title={answer}
                    onclick={() => onselect({ name: `${name}: one wrong answer`, essayIds })}
                  >
                    <span>“{answer}”</span> <strong>×{essayIds.length}</strong>{#if isEstimate}<em>
                        (not approved)
                      </em>{/if}
                  </button>
                {/each}
                {#if blankIds.length > 0}
                  <button class="subtle small" onclick={() => onselect({ name: `${name}: blank`, essayIds: blankIds })}>
                    <em>blank</em> <strong>×{blankIds.length}</strong>
                  </button>
                {/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {:else if rows}<p class="muted">Each question’s commonest wrong answers show here once you have marked it.</p>{/if}
  {#if preferences.showInsight}<LoadingStatus {loader} />{/if}
</details>

<style>
  .card {
    max-height: 19rem;
    margin-top: 0.4rem;
    padding-block: 0.4rem;
    overflow-y: auto;
  }

  tbody tr:last-child > * {
    border-bottom: 0;
  }

  th[scope='row'],
  button span {
    max-width: 19rem;
    overflow: hidden;
    font-weight: 400;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  th strong,
  button span {
    color: var(--text);
  }

  .share,
  thead th {
    white-space: nowrap;
  }

  td:last-child {
    width: 100%;
  }

  button {
    font-weight: 400;
  }

  button strong {
    color: var(--accent);
  }
</style>
