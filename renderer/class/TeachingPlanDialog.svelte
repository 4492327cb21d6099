<script lang="ts">
  import { onMount } from 'svelte';
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import Modal from '../components/Modal.svelte';
  import { Loader } from '../loader.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';

  interface Props {
    id: number;
    classId: number | undefined;
    onclose: () => void;
  }
  const { id, classId, onclose }: Props = $props();

  const loader = new Loader(() => callApi('getTeachingPlan', { id, classId }));
  onMount(() => void loader.load());

  async function savePage(): Promise<void> {
    const file = await callApi('exportTeachingPlan', { id, classId });
    if (!file) return;
    onclose();
    showNotice(`Saved ${file}.`);
  }
</script>

{#snippet example(caption: string, text: string | undefined, isWeak: boolean)}
  <figure class={{ weak: isWeak }}>
    <figcaption>{caption}</figcaption>
    {#if text}<blockquote>{text}</blockquote>{:else}<p class="muted">The class has no suitable example.</p>{/if}
  </figure>
{/snippet}

<Modal title="What to teach next" wide {onclose}>
  <LoadingStatus {loader} />
  {#each loader.value?.topics ?? [] as { title, summary, advice, strongExample, weakExample }, index (index)}
    <section aria-label={title}>
      <h3>{index + 1}. {title}</h3>
      <p><span class="muted">{summary}.</span> {advice}</p>
      {#if strongExample || weakExample}
        <div class="examples">
          {@render example('Does it well', strongExample, false)}
          {@render example('To improve', weakExample, true)}
        </div>
      {/if}
    </section>
  {/each}
  {#snippet actions()}
    <span class="muted grow">The examples name no one, but a writer will know their own words.</span>
    <button onclick={onclose}>Close</button>
    <button class="primary" disabled={!loader.value} onclick={savePage}>Save as a one-page PDF…</button>
  {/snippet}
</Modal>

<style>
  section {
    overflow-wrap: anywhere;
  }

  h3 {
    margin: 0;
    font-size: 1rem;
  }

  .examples {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 1.2rem;
    margin-top: 0.4rem;
  }

  figure {
    margin: 0;
    padding-left: 0.7rem;
    border-left: 3px solid var(--accent);
  }

  .weak {
    border-left: 3px dotted var(--warning);
  }

  figcaption {
    font-size: 0.82rem;
    font-weight: 600;
  }

  blockquote {
    margin: 0;
  }
</style>
