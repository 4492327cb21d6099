<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { notices } from '../notice.svelte.ts';

  async function runAction(name: 'undo' | 'redo'): Promise<void> {
    const action = notices.current?.[name];
    notices.current = null;
    await action?.();
  }
</script>

<div role="status">
  {#if notices.current}
    <div
      popover="manual"
      {@attach (notice) => notice.showPopover()}
      class={['notice row', { error: notices.current.isError }]}
    >
      <span>{notices.current.text}</span>
      {#if notices.current.undo}<button onclick={() => runAction('undo')}>Undo</button>{/if}
      {#if notices.current.redo}<button onclick={() => runAction('redo')}>Redo</button>{/if}
      <button class="subtle" aria-label="Dismiss" onclick={() => (notices.current = null)}><X size={16} /></button>
    </div>
  {/if}
</div>

<style>
  .notice {
    inset: auto 0 1.25rem;
    margin-inline: auto;
    color: inherit;
    max-width: 34rem;
    padding: 0.35rem 0.4rem 0.35rem 1rem;
    border: 1px solid var(--border-strong);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: 0 6px 24px #0003;
  }

  .error {
    border-color: var(--warning);
    background: var(--warning-background);
  }
</style>
