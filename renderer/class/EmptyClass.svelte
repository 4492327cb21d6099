<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';

  interface Props {
    /** Leaves room for the roster below. */
    isCompact: boolean;
    onadd: (from: 'essay-directory' | 'essay-files') => void;
  }

  const { isCompact, onadd }: Props = $props();
</script>

<section class={['stack', { compact: isCompact }]}>
  {#if !isCompact}<FolderOpen size={40} strokeWidth={1.25} />{/if}
  <h2>Drop the class’s essays here</h2>
  <p class="muted">
    A folder of Word, PDF or text files, a zip from your LMS, or a sheet with a column for the essay or for each
    question. You can also paste one essay.
  </p>
  <div class="row">
    <button class="primary" onclick={() => onadd('essay-directory')}>Choose a folder…</button>
    <button onclick={() => onadd('essay-files')}>Choose files…</button>
  </div>
</section>

<style>
  section {
    justify-items: center;
    padding: 14vh 2rem;
    border: 1.5px dashed var(--border-strong);
    border-radius: 14px;
  }

  .compact {
    gap: 0.5rem;
    padding-block: 1.2rem;
  }
</style>
