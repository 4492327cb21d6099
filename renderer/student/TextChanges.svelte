<script lang="ts">
  import type { TextChange } from '../../main/domain/insight/text-changes.ts';

  interface Props {
    changes: TextChange[];
    maskNames?: (text: string) => string;
  }
  const { changes, maskNames = (text) => text }: Props = $props();
</script>

<p class="muted">New words are <ins>underlined</ins>, and those taken out are <del>struck through</del>.</p>
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<article aria-label="Changes" tabindex="0">
  {#each changes as { kind, text }, index (index)}{#if kind === 'kept'}{maskNames(text)}{:else}<svelte:element
        this={kind === 'added' ? 'ins' : 'del'}
      >
        {maskNames(text)}
      </svelte:element>{/if}{/each}
</article>

<style>
  article {
    max-width: 52rem;
    outline-offset: -2px;
    font: 1.12rem/1.7 var(--serif);
    white-space: pre-wrap;
  }

  ins {
    background: var(--accent-background);
    color: var(--accent);
  }

  del + ins {
    margin-left: 0.2em;
  }

  del {
    color: var(--text-muted);
  }
</style>
