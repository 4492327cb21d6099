<script lang="ts">
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import Modal from '../components/Modal.svelte';
  import { formatFinalGrade } from '../grade-wording.ts';
  import { Loader } from '../loader.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import MergeStudents from './MergeStudents.svelte';
  import ReassignEssay from './ReassignEssay.svelte';
  import RenameStudent from './RenameStudent.svelte';
  import SplitStudent from './SplitStudent.svelte';
  import TextChanges from './TextChanges.svelte';
  import { buildTraitRows } from './traits.ts';

  interface Props {
    grade: Grade;
    onchanged: () => Promise<void>;
    onclose: () => void;
  }
  const { grade, onchanged, onclose }: Props = $props();

  const page = new Loader(() => callApi('getStudentPage', { essayId: grade.id }));
  const record = new Loader(() => callApi('getStudentRecord', { essayId: grade.id }));
  void page.load();
  void record.load();

  const CORRECTIONS = [
    { label: 'This is someone else’s essay', Dialog: ReassignEssay },
    { label: 'Correct this student’s name', Dialog: RenameStudent },
    { label: 'These two are one student', Dialog: MergeStudents },
    { label: 'These are two students', Dialog: SplitStudent },
  ];
  const corrections = $derived(
    record.value?.author ? CORRECTIONS : [{ label: 'Say who wrote this', Dialog: ReassignEssay }],
  );
  let openCorrection = $state.raw<(typeof CORRECTIONS)[number]>();

  // The page shows names throughout, and the menu can hide names while it is open.
  $effect(() => {
    if (preferences.hideNames) onclose();
  });

  async function finishCorrection(): Promise<void> {
    await onchanged();
    onclose();
  }
</script>

<Modal title={grade.label} wide {onclose}>
  <LoadingStatus loader={page} />
  {#if page.value}
    {const { versions, changes, comments } = $derived(page.value)}
    <div>
      <h3>Over the year</h3>
      <p class="muted">Your marks and the scores that you approved, oldest first.</p>
    </div>
    <table class="list" aria-label="Traits over the year">
      <thead>
        <tr>
          <th>Trait</th>
          {#each versions as { essayId, title, draftNumber } (essayId)}<th>
              {title}{draftNumber > 1 ? `, revision ${draftNumber - 1}` : ''}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each buildTraitRows(versions) as { name, scores } (name)}
          <tr>
            <th scope="row">{name}</th>
            {#each scores as trait, index (index)}
              <td>
                {#if trait && trait.score !== null}
                  <progress aria-hidden="true" max={trait.max} value={trait.orientedScore}></progress>
                  {trait.score}
                  <span class="muted">{trait.isReversed ? `(${trait.min} is best)` : `/ ${trait.max}`}</span>
                {:else if trait}<span class="muted">Not marked</span>{/if}
              </td>
            {/each}
          </tr>
        {/each}
        <tr>
          <th scope="row">Total</th>
          {#each versions as version (version.essayId)}
            <td>
              {#if version.excused}Excused{:else if version.total !== null}
                <strong>{version.total}</strong> <span class="muted">/ {version.maxTotal}</span> · {formatFinalGrade(
                  version,
                )}
              {:else}<span class="muted">Not graded</span>{/if}
            </td>
          {/each}
        </tr>
      </tbody>
    </table>
    {#if comments.length > 0}
      <h3>What you wrote on the earlier draft</h3>
      {#each comments as comment (comment)}
        <p class="comment">
          {#if comment.passage}<q class="muted">{comment.passage}</q>{/if}{comment.body}
        </p>
      {/each}
    {/if}
    <h3>From draft to revision</h3>
    {#if changes}
      <TextChanges {changes} />
    {:else}
      <p class="muted">There is no earlier draft to compare. The changes of a revision or a final show here.</p>
    {/if}
  {/if}
  {#snippet actions()}
    <div class="row grow corrections" role="group" aria-label="Corrections">
      {#each record.value ? corrections : [] as correction (correction.label)}
        <button class="small" onclick={() => (openCorrection = correction)}>{correction.label}…</button>
      {/each}
    </div>
    <button class="primary" onclick={onclose}>Close</button>
  {/snippet}
</Modal>
{#if openCorrection && record.value}
  <openCorrection.Dialog
    essayId={grade.id}
    record={record.value}
    ondone={finishCorrection}
    onclose={() => (openCorrection = undefined)}
  />
{/if}

<style>
  .corrections {
    flex-wrap: wrap;
  }

  progress {
    width: 5rem;
    margin-right: 0.4rem;
  }

  tbody th {
    width: 14rem;
  }

  .comment {
    padding-left: 0.7rem;
    border-left: 3px solid var(--border);
    white-space: pre-line;
  }

  q {
    display: block;
  }

  td {
    white-space: nowrap;
  }
</style>
