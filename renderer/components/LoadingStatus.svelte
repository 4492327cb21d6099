<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Loader } from '../loader.svelte.ts';

  interface Props {
    loader: Loader<unknown>;
    text?: string;
    /** Additional buttons for the error state. */
    children?: Snippet;
  }
  const { loader, text = 'Loading…', children }: Props = $props();
</script>

{#if loader.errorMessage}
  <div class="stack" role="alert">
    <p>{loader.errorMessage}</p>
    <p class="row"><button onclick={loader.load}>Try again</button>{@render children?.()}</p>
  </div>
{:else if loader.value === undefined}
  <div class="stack muted loading" role="status">{text}</div>
{/if}

<style>
  div {
    justify-items: center;
    padding: 2rem 1rem;
    text-align: center;
  }

  /* Most responses arrive within this delay, which prevents a flash of loading text. */
  .loading {
    animation: appear 0s 0.3s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
