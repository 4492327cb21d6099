<script lang="ts">
  import type { AssignmentDetails } from '../../main/domain/assignments/assignment.ts';
  import type { Rubric } from '../../main/domain/rubrics/rubric.ts';
  import type { Genre } from '../../models/scorer/genre.ts';
  import { callApi } from '../api.ts';
  import { pendingInputs } from '../pending-inputs.svelte.ts';
  import DetailsFields from '../class/DetailsFields.svelte';
  import RubricPicker, { type RubricSelection } from '../rubric/RubricPicker.svelte';

  interface Props {
    /** `shouldCheckRubric` is true for a rubric without a genre, such as one parsed from a file. */
    oncreated: (id: number, shouldCheckRubric: boolean) => void;
    oncancel: () => void;
  }
  const { oncreated, oncancel }: Props = $props();

  let details = $state<AssignmentDetails>({
    title: '',
    classes: [''],
    genre: 'argumentative',
    prompts: [],
    sources: [],
  });
  /** The selected rubric's genre. A rubric from a file has none. */
  let genre: Genre | undefined = 'argumentative';
  let rubric = $state.raw<Rubric>();
  void callApi('listStarterRubrics').then(([first]) => (rubric ??= first.rubric));
  void callApi('warmUpWorkers');

  function selectRubric(selection: RubricSelection): void {
    rubric = selection.rubric;
    genre = selection.genre;
  }

  async function createAssignment(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (rubric) oncreated(await callApi('createAssignment', { details: { ...details, genre }, rubric }), !genre);
  }
</script>

<main class="scroller">
  <form class="page narrow stack" onsubmit={createAssignment}>
    <h1>New assignment</h1>
    <DetailsFields bind:details />
    <div class="field">
      <div>Rubric <span class="muted hint">You can edit it, or write your own, at any time.</span></div>
      <div class="card row">
        <div class="grow">
          {rubric?.name}
          <p class="muted">{rubric?.criteria.map(({ name }) => name).join(' · ')}</p>
        </div>
        <RubricPicker onpick={selectRubric} />
      </div>
    </div>
    <div class="row">
      <button class="primary" disabled={!rubric || pendingInputs.count > 0}>Create assignment</button>
      <button type="button" onclick={oncancel}>Cancel</button>
    </div>
  </form>
</main>

<style>
  .hint {
    margin-left: 0.4rem;
  }
</style>
