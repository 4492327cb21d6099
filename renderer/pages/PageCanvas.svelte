<script lang="ts" module>
  import PQueue from 'p-queue';

  /** A page that is scrolled past before its turn is never decoded. */
  const drawQueue = new PQueue({ concurrency: 2 });
</script>

<script lang="ts">
  import type { PageRenderer } from './page-renderer.ts';

  interface Props {
    renderer: PageRenderer;
    pageIndex: number;
    label: string;
    /** In CSS pixels. */
    width: number;
    rotation: number;
  }
  const { renderer, pageIndex, label, width, rotation }: Props = $props();

  let container: HTMLElement;
  let isNearViewport = $state(false);
  let hasFailed = $state(false);
  /** Width over height before `rotation`: that of US Letter until the page has been drawn. */
  let aspectRatio = $state(8.5 / 11);
  const applyRotation = (ratio: number): number => (rotation % 180 === 0 ? ratio : 1 / ratio);

  $effect(() => {
    const observer = new IntersectionObserver((entries) => (isNearViewport = entries.at(-1)!.isIntersecting), {
      root: container.closest('.pages'),
      rootMargin: '100%',
    });
    observer.observe(container);
    return () => observer.disconnect();
  });

  $effect(() => {
    // Only the pages near the viewport hold a canvas. The previous canvas stays until its replacement is ready.
    /* eslint-disable svelte/no-dom-manipulating -- Svelte renders nothing into `container`. */
    if (!isNearViewport || width <= 0) return container.replaceChildren();
    const controller = new AbortController();
    const { signal } = controller;
    const parameters = [pageIndex, width * devicePixelRatio, rotation, signal] as const;
    void drawQueue.add(async () => {
      const canvas = signal.aborted ? undefined : await renderer.drawPage(...parameters).catch(() => undefined);
      if (signal.aborted) return;
      hasFailed = !canvas;
      if (!canvas) return;
      aspectRatio = applyRotation(canvas.width / canvas.height);
      container.replaceChildren(canvas);
    });
    /* eslint-enable svelte/no-dom-manipulating */
    return () => controller.abort();
  });
</script>

{#if hasFailed}<p class="card" role="alert">{label} cannot be shown. The file may be damaged, or too large.</p>{/if}
<div
  bind:this={container}
  role="img"
  aria-label={label}
  hidden={hasFailed}
  style:aspect-ratio={applyRotation(aspectRatio)}
></div>

<style>
  div {
    position: relative;
    background: white;
    box-shadow: 0 0 0 1px var(--border-strong);
  }

  div :global(canvas) {
    position: absolute;
    width: 100%;
    height: 100%;
  }
</style>
