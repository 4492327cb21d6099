<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Assignment, AssignmentDetails } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import { addHistoryListener } from '../history/history.svelte.ts';
  import AssignmentClasses from '../roster/AssignmentClasses.svelte';
  import { GENRE_NAMES } from '../wording.ts';
  import DetailsFields from './DetailsFields.svelte';

  interface Props {
    assignment: Assignment;
    onchanged: () => Promise<void>;
  }
  const { assignment, onchanged }: Props = $props();

  /** Each save flags and scores the class again, so keystrokes are batched. */
  const DEBOUNCE_MS = 400;

  const { id, title, classes, genre, prompts, sources } = untrack(() => assignment);
  let saved: AssignmentDetails = { title, classes, genre, prompts, sources };
  let details = $state(structuredClone(saved));
  let lastSave = Promise.resolve();

  const emptyField = $derived(!details.title.trim() ? 'assignment' : !details.classes[0].trim() ? 'class' : undefined);

  /** An empty title or class keeps its stored value. A half-typed class name would create a class, hence the flag. */
  function saveDetails({ includeClass = true } = {}): Promise<void> {
    const edited = $state.snapshot(details);
    if (!edited.title.trim()) edited.title = saved.title;
    if (!includeClass || !edited.classes[0].trim()) edited.classes = saved.classes;
    if (JSON.stringify(edited) === JSON.stringify(saved)) return lastSave;
    const previous = saved;
    saved = edited;
    const request = callApi('editAssignment', { id, details: edited });
    lastSave = request.then(onchanged, () => void (saved = previous));
    return request.then(() => lastSave);
  }

  // `AssignmentClasses` changes the stored classes, which a later save must not revert.
  $effect.pre(() => {
    const storedClasses = assignment.classes;
    if (storedClasses.length === saved.classes.length) return;
    saved = { ...saved, classes: storedClasses };
    untrack(() => (details.classes = [...storedClasses]));
  });

  $effect(() => {
    $state.snapshot(details);
    const timer = setTimeout(() => saveDetails({ includeClass: false }), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });

  onMount(() => addHistoryListener({ flush: saveDetails }));
  onMount(() => () => void saveDetails());
</script>

<svelte:window onbeforeunload={() => void saveDetails()} />

<div class="stack" onchange={() => saveDetails()}>
  <DetailsFields bind:details isStored />
  <label class="field">
    Kind of writing
    <select bind:value={details.genre}>
      {#each Object.entries(GENRE_NAMES) as [genre, name] (genre)}<option value={genre}>{name}</option>{/each}
    </select>
  </label>
  <AssignmentClasses {assignment} {onchanged} />
  <p class="muted" aria-live="polite">
    {#if emptyField}The {emptyField} needs a name, so it keeps its last one. Your other changes are saved.
    {:else}Changes are saved as you make them.{/if}
  </p>
</div>

<style>
  div {
    max-width: 50rem;
  }
</style>
