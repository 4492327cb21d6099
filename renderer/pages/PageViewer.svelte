<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { tick, type Snippet } from 'svelte';
  import { on } from 'svelte/events';
  import type { PageSource } from '../../main/domain/submissions/pages.ts';
  import { isPlainKey } from '../keys.ts';
  import { preferences } from '../preferences.svelte.ts';
  import FilePages from './FilePages.svelte';
  import { addRotation, pageSettings, stepZoom, ZOOM_STEPS } from './page-settings.svelte.ts';

  interface Props {
    sources: PageSource[];
    /** The start of the toolbar. */
    children?: Snippet;
  }
  const { sources, children }: Props = $props();

  /** In CSS pixels, around the pages. */
  const PADDING = 16;

  let pane: HTMLElement;
  let paneWidth = $state(0);
  const pageWidth = $derived(Math.floor(Math.max(0, paneWidth - 2 * PADDING) * pageSettings.zoom));

  /** A file's name may be its author's. */
  function getSourceName({ file, isAttachment }: PageSource, index: number): string {
    if (sources.length === 1 && !isAttachment) return '';
    return preferences.hideNames ? `File ${index + 1}` : file;
  }

  /** Applies `change` to the page in the middle of the pane, and keeps that point of it there. */
  async function changeView(change: (page: HTMLElement) => void): Promise<void> {
    const middle = pane.getBoundingClientRect().top + pane.clientHeight / 2;
    const pages = [...pane.querySelectorAll<HTMLElement>('[data-essay-id]')];
    const page = pages.findLast((each) => each.getBoundingClientRect().top <= middle) ?? pages.at(0);
    if (!page) return;
    const [before, wasAtTop] = [page.getBoundingClientRect(), pane.scrollTop === 0];
    const centre = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    change(page);
    await tick();
    const after = page.getBoundingClientRect();
    if (!wasAtTop) pane.scrollTop += after.top + ((middle - before.top) / before.height) * after.height - middle;
    pane.scrollLeft = centre * pane.scrollWidth - pane.clientWidth / 2;
  }

  const zoomPages = (offset: 1 | -1): Promise<void> => changeView(() => stepZoom(offset));
  const rotateFile = (degrees: 90 | -90): Promise<void> =>
    changeView(({ dataset }) => addRotation(degrees, Number(dataset.essayId)));

  function handleKeydown(event: KeyboardEvent): void {
    if (isPlainKey(event, '+') || isPlainKey(event, '=')) void zoomPages(1);
    else if (isPlainKey(event, '-')) void zoomPages(-1);
    else if (isPlainKey(event, ']')) void rotateFile(90);
    else if (isPlainKey(event, '[')) void rotateFile(-90);
  }

  /** Page Down and Space scroll the element that has the focus, so the pages take it from the pane around them. */
  function takeFocus(element: HTMLElement): (() => void) | undefined {
    const host = element.closest('main');
    if (!host) return undefined;
    if (!document.activeElement?.matches('input, textarea')) element.focus({ preventScroll: true });
    // Shift+Tab from the toolbar passes through the host.
    return on(host, 'focus', ({ relatedTarget }) => {
      if (!(relatedTarget instanceof HTMLButtonElement && host.contains(relatedTarget)))
        element.focus({ preventScroll: true });
    });
  }
</script>

<svelte:window onkeydown={handleKeydown} />

{#snippet tool(label: string, key: string, Icon: typeof ZoomIn, onclick: () => unknown, disabled = false)}
  <button class="subtle small" aria-label={label} title="{label} ({key})" data-repeatable {disabled} {onclick}>
    <Icon size={16} />
  </button>
{/snippet}

<div class="viewer">
  <div class="row toolbar">
    <div class="grow">{@render children?.()}</div>
    {@render tool('Zoom out', '-', ZoomOut, () => zoomPages(-1), pageSettings.zoom === ZOOM_STEPS[0])}
    <button class="subtle small zoom" title="Fit the width" onclick={() => changeView(() => (pageSettings.zoom = 1))}>
      {pageSettings.zoom * 100}%
    </button>
    {@render tool('Zoom in', '+', ZoomIn, () => zoomPages(1), pageSettings.zoom === ZOOM_STEPS.at(-1))}
    {@render tool('Rotate left', '[', RotateCcw, () => rotateFile(-90))}
    {@render tool('Rotate right', ']', RotateCw, () => rotateFile(90))}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section
    class="pages"
    aria-label="Pages"
    tabindex="0"
    style:padding="0.3rem {PADDING}px 2rem"
    bind:this={pane}
    bind:clientWidth={paneWidth}
    {@attach takeFocus}
  >
    {#each sources as source, index (source.essayId)}
      <FilePages essayId={source.essayId} name={getSourceName(source, index)} width={pageWidth} />
    {/each}
  </section>
</div>

<style>
  .viewer {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .toolbar {
    gap: 0.1rem;
    padding: 0.3rem 0.6rem;
    border-bottom: 1px solid var(--border);
  }

  .zoom {
    justify-content: center;
    min-width: 3.8rem;
  }

  .pages {
    flex: 1;
    min-height: 0;
    /* A scroll bar that came and went would change the width of the pages, and so their height. */
    overflow: auto scroll;
    outline: none;
    background: var(--background);
  }

  .pages > :global(*) {
    margin-block: 0.5rem;
  }
</style>
