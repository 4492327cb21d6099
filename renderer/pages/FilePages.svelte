<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { onDestroy, untrack } from 'svelte';
  import { callApi } from '../api.ts';
  import { preferences } from '../preferences.svelte.ts';
  import type { PageRenderer } from './page-renderer.ts';
  import { addRotation, getRotation } from './page-settings.svelte.ts';
  import PageCanvas from './PageCanvas.svelte';
  import { createPictureRenderer } from './picture-renderer.ts';

  interface Props {
    essayId: number;
    /** Empty for an essay's only file. */
    name: string;
    /** In CSS pixels. */
    width: number;
  }
  const { essayId, name, width }: Props = $props();

  let isUncovered = $state(false);
  let isEmbedded = $state(false);

  async function openRenderer(id: number): Promise<PageRenderer> {
    const file = await callApi('getPageDocument', { essayId: id });
    if (file.format === 'pdf') return (await import('./pdf-renderer.ts')).openPdfRenderer(file.bytes);
    ({ isEmbedded } = file);
    return createPictureRenderer(id, file.pageCount);
  }
  const opening = openRenderer(untrack(() => essayId));
  onDestroy(() => void Promise.allSettled([opening.then((renderer) => renderer.close())]));
</script>

{#snippet problem(reason: string)}
  <div class="card row" role="alert">
    <p class="grow">{name || 'This file'} cannot be shown here. {reason}</p>
    <button onclick={() => callApi('openOriginal', { essayId })}>Open in another program</button>
  </div>
{/snippet}

{#await opening}
  <p class="muted" role="status">Opening {name || 'the pages'}…</p>
{:then renderer}
  {#if isEmbedded && renderer.pageCount > 0}
    <p class="muted">These are the pictures in {name || 'the file'}. Open the original for any typed text.</p>
  {/if}
  {#each { length: renderer.pageCount }, pageIndex (pageIndex)}
    {const pageName = `page ${pageIndex + 1} of ${renderer.pageCount}`}
    {const label = $derived(name ? name + (renderer.pageCount > 1 ? `, ${pageName}` : '') : `P${pageName.slice(1)}`)}
    <div class="page" style:width="{width}px" data-essay-id={essayId}>
      <div class="row muted caption">
        <span>{label}</span>
        <button
          class="subtle small"
          aria-label="Rotate only this page: {label}"
          title="Rotate only this page"
          data-repeatable
          onclick={() => addRotation(90, essayId, pageIndex)}
        >
          <RotateCw size={13} />
        </button>
      </div>
      <div class="sheet">
        <PageCanvas {renderer} {pageIndex} {label} {width} rotation={getRotation(essayId, pageIndex)} />
        {#if preferences.hideNames && pageIndex === 0 && !isUncovered}
          <div class="cover row">
            <span class="muted">Covered, because a name is usually here.</span>
            <button class="small" onclick={() => (isUncovered = true)}>Uncover</button>
          </div>
        {/if}
      </div>
    </div>
  {:else}
    {@render problem('It is not a PDF, a photo, or a .docx or .odt file with pictures in it.')}
  {/each}
{:catch}
  {@render problem('It may be damaged, or need a password.')}
{/await}

<style>
  .page {
    margin-inline: auto;
  }

  .caption {
    gap: 0.2rem;
    font-size: 0.85rem;
  }

  .sheet {
    position: relative;
  }

  .cover {
    position: absolute;
    inset: 0 0 76%;
    justify-content: center;
    background: var(--surface-muted);
  }
</style>
