<script lang="ts">
  import type { AssignmentDetails } from '../../main/domain/assignments/assignment.ts';
  import { callApi } from '../api.ts';
  import TextsField from './TextsField.svelte';

  interface Props {
    details: AssignmentDetails;
    /** A stored assignment's further classes are edited in `AssignmentClasses`. */
    isStored?: boolean;
  }
  let { details = $bindable(), isStored = false }: Props = $props();

  let classNames = $state.raw<string[]>([]);
  void callApi('listClasses').then((classes) => (classNames = classes.map(({ name }) => name)));
  const otherNames = $derived(
    [...new Set([...classNames, ...details.classes])].filter((name) => name !== details.classes[0]),
  );

  function toggleClass(name: string): void {
    const [first, ...others] = details.classes;
    details.classes = [
      first,
      ...(others.includes(name) ? others.filter((other) => other !== name) : [...others, name]),
    ];
  }
</script>

<div class="pair">
  {#if !isStored || details.classes.length === 1}
    <label class="field">
      Class
      <input bind:value={details.classes[0]} list="classes" placeholder="English 10, period 3" required />
    </label>
  {/if}
  <label class="field">Assignment <input bind:value={details.title} placeholder="Persuasive essay" required /></label>
</div>
<datalist id="classes">
  {#each classNames as name (name)}<option value={name}></option>{/each}
</datalist>
{#if !isStored && details.classes[0].trim() && otherNames.length > 0}
  <div class="row others" role="group" aria-label="Also set for">
    <span class="muted">Also set for</span>
    {#each otherNames as name (name)}
      <label>
        <input type="checkbox" checked={details.classes.includes(name)} onchange={() => toggleClass(name)} />
        {name}
      </label>
    {/each}
  </div>
{/if}
<TextsField name="Prompt" hint="The task that you set." bind:texts={details.prompts} />
<TextsField name="Source text" hint="Optional: a passage that the essays draw on." bind:texts={details.sources} />

<style>
  .others {
    flex-wrap: wrap;
    gap: 0.2rem 1rem;
  }

  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 1rem;
  }
</style>
