<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';

  interface Props {
    message: string;
    /** Set while there are hidden scores. */
    onreveal?: () => void;
    /** Set while there is an approval. */
    onwithdraw?: () => void;
  }

  const { message, onreveal, onwithdraw }: Props = $props();
</script>

<div class="row muted">
  <span class="grow">{message}</span>
  {#if onreveal}
    <button
      class="subtle"
      title="Marks that you give after seeing them do not count towards agreement."
      onclick={onreveal}
    >
      <Eye size={15} /> Show
    </button>
  {:else if onwithdraw}<button class="subtle" onclick={onwithdraw}>Withdraw</button>{/if}
</div>

<style>
  div {
    min-height: 2.7rem;
    padding: 0.2rem 0.6rem 0.2rem 1.3rem;
    border-bottom: 1px solid var(--border);
    font-size: 0.88rem;
    line-height: 1.25;
  }
</style>
