<script lang="ts">
  import { callApi } from '../api.ts';
  import { trackPendingInput } from '../pending-inputs.svelte.ts';

  interface Props {
    name: string;
    hint: string;
    texts: string[];
  }
  let { name, hint, texts = $bindable() }: Props = $props();

  async function addFromFile(): Promise<void> {
    const text = await trackPendingInput(callApi('chooseText'));
    if (text !== null) texts = [...texts.filter(Boolean), text];
  }
</script>

<div class="field">
  <div class="row">
    {name} <span class="muted grow">{hint}</span>
    {#if texts.at(-1)}<button type="button" class="subtle" onclick={() => texts.push('')}>Add another</button>{/if}
    <button type="button" class="subtle" aria-label="{name} from a file" onclick={addFromFile}>From a file…</button>
  </div>
  {#each { length: Math.max(1, texts.length) }, index (index)}
    <textarea aria-label={index === 0 ? name : `${name} ${index + 1}`} bind:value={texts[index]}></textarea>
  {/each}
</div>

<style>
  textarea {
    min-height: 4rem;
    max-height: 14rem;
  }
</style>
