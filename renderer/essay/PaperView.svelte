<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import type { EssayView } from '../../main/api/views.ts';
  import { isPlainKey } from '../keys.ts';
  import { pageSettings } from '../pages/page-settings.svelte.ts';
  import PageViewer from '../pages/PageViewer.svelte';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    essay: EssayView;
    /** Shown above the text, or above the pages of an essay that has none. */
    notes: Snippet;
    /** The text. */
    children: Snippet;
  }
  const { essay, notes, children }: Props = $props();

  const hasText = $derived(essay.text !== null);
  const hasOwnPages = $derived(essay.pageSources.some(({ isAttachment }) => !isAttachment));
  const attachmentCount = $derived(essay.pageSources.length - Number(hasOwnPages));
  const pagesLabel = $derived.by(() => {
    const attachments = formatCount(attachmentCount, 'attachment');
    return attachmentCount === 0 ? 'Pages' : hasOwnPages ? `Pages and ${attachments}` : attachments;
  });

  // A name in a picture cannot be masked. While names are hidden, pages are shown only on request, for each essay.
  let isShowingPages = $derived(
    !preferences.hideNames && untrack(() => !hasText || (hasOwnPages && pageSettings.prefersPages)),
  );
  let textPane = $state<HTMLElement>();

  export function showText(): void {
    if (hasText) isShowingPages = false;
  }

  async function selectView(isPages: boolean): Promise<void> {
    isShowingPages = isPages;
    if (hasText && hasOwnPages) pageSettings.prefersPages = isPages;
    await tick();
    textPane?.closest<HTMLElement>('.scroller')?.focus({ preventScroll: true });
  }

  function handleKeydown(event: KeyboardEvent): void {
    if (isPlainKey(event, 'v') && !event.repeat && essay.pageSources.length > 0)
      void selectView(!isShowingPages || !hasText);
  }
</script>

<svelte:window onkeydown={handleKeydown} />

{#snippet viewSwitch()}
  <div class="row switch" role="group" aria-label="View">
    <button class="subtle small" aria-pressed={!isShowingPages} onclick={() => selectView(false)}>Text</button>
    <button class="subtle small" aria-pressed={isShowingPages} aria-keyshortcuts="V" onclick={() => selectView(true)}>
      {pagesLabel} <kbd aria-hidden="true">V</kbd>
    </button>
    {#if preferences.hideNames}<span class="muted">Pages may show the name.</span>{/if}
  </div>
{/snippet}

{#if isShowingPages}
  <div class="pages">
    {#if !hasText}<div class="notes stack">{@render notes()}</div>{/if}
    <PageViewer sources={essay.pageSources}>
      {#if hasText}{@render viewSwitch()}
      {:else}<span class="muted">The model cannot read this. Mark it by hand.</span>{/if}
    </PageViewer>
  </div>
{:else}
  {#if hasText && essay.pageSources.length > 0}<div class="bar">{@render viewSwitch()}</div>{/if}
  <div class="content stack" bind:this={textPane}>
    {@render notes()}
    {#if hasText}{@render children()}
    {:else}
      <div class="card row">
        <p class="grow">
          This work is in pictures, where a name cannot be hidden. The top of the first page will be covered, but a name
          anywhere else will show.
        </p>
        <button aria-keyshortcuts="V" onclick={() => selectView(true)}>
          Show the pages <kbd aria-hidden="true">V</kbd>
        </button>
      </div>
    {/if}
  </div>
{/if}

<style>
  .content {
    max-width: 54rem;
    margin: 0 auto;
    padding: 1.4rem clamp(1rem, 2.2vw, 2.5rem) 4rem;
  }

  .pages {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .notes:has(:global(*)) {
    flex: none;
    max-height: 30%;
    padding: 0.6rem 1rem;
    overflow: auto;
  }

  .bar {
    padding: 0.3rem 0.6rem 0;
  }

  .switch {
    gap: 0.2rem;
  }

  [aria-pressed='true'] {
    background: var(--accent-background);
    color: var(--accent);
  }
</style>
