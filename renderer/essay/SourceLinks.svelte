<script lang="ts">
  import { callApi } from '../api.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import { Loader } from '../loader.svelte.ts';
  import type { Passage } from './highlight-edits.ts';

  interface Props {
    essayId: number;
    text: string;
    onlocate: (passage: Passage) => void;
  }
  const { essayId, text, onlocate }: Props = $props();

  const links = new Loader(() => callApi('getSourceLinks', { essayId }));
  void links.load();
</script>

<LoadingStatus loader={links} />
{#if links.value}
  {#each links.value as link (link.start)}
    <div>
      <button class="subtle passage" onclick={() => onlocate(link)}><q>{text.slice(link.start, link.end)}</q></button>
      <blockquote class="muted">Source: {link.source}</blockquote>
    </div>
  {:else}
    <p class="muted">No sentence draws closely on the source.</p>
  {/each}
{/if}

<style>
  blockquote {
    margin: 0.2rem 0 0.3rem 0.55rem;
    padding-left: 0.6rem;
    border-left: 2px solid var(--border-strong);
    overflow-wrap: anywhere;
    line-height: 1.35;
  }
</style>
